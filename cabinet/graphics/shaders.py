"""Reads shader source."""

from functools import cache
from importlib.resources import files


@cache
def source(name: str, package: str = "cabinet.assets") -> str:
    """A file in the package's folder `shaders`."""
    return files(package).joinpath("shaders", name).read_text(encoding="utf-8")
