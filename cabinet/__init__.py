"""Facecade, an arcade cabinet that people play with their faces.

Every module in this package but `kit` is private. See `docs/interfaces.md`.
"""

import os

__all__: list[str] = []

# pygame greets on standard output when it is imported, which would spoil `--json`.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
# numpy's BLAS would keep a thread pool in each of our processes, for matrices too small to gain.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
