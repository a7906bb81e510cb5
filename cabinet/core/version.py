"""Which release this is."""

from functools import cache
from importlib import metadata

from cabinet.core.paths import APP


@cache
def version() -> str:
    return metadata.version(APP)
