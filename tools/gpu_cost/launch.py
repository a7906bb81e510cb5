"""Sets up the checkout's environment, and runs the tool in it."""

import os
from collections.abc import Sequence

from tools.host import checkout
from tools.host.machine import CHECKOUT, Machine


def main(arguments: Sequence[str]) -> None:
    python = str(checkout.prepare(Machine(), CHECKOUT, for_tests=False) / "bin/python")
    os.execve(
        python, [python, "-Pm", "tools.gpu_cost", *arguments], os.environ | {"PYTHONPATH": str(CHECKOUT)}
    )
