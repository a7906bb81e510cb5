"""Meshes, a camera and shaders, for a game that draws in 3D."""

from cabinet.graphics.matrices import Lens, Point, Viewpoint, to_clip_space
from cabinet.graphics.meshes import (
    Floats,
    Mesh,
    Triangles,
    X,
    Y,
    Z,
    ball,
    curve,
    hoop,
    lathe,
    rounded_face,
    sheet,
    slab,
    tube,
)
from cabinet.graphics.shaders import source
from cabinet.graphics.tiles import Tiles

__all__ = [
    "Floats", "Lens", "Mesh", "Point", "Tiles", "Triangles", "Viewpoint", "X", "Y", "Z", "ball", "curve",
    "hoop", "lathe", "rounded_face", "sheet", "slab", "source", "to_clip_space", "tube",
]  # fmt: skip
