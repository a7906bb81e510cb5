"""Reads shader source from the assets."""

from functools import cache
from importlib.resources import files


@cache
def source(name: str) -> str:
    """`name` is a path under `assets/shaders`."""
    return files("cabinet.assets").joinpath("shaders", *name.split("/")).read_text(encoding="utf-8")
