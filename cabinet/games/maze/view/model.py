"""Gathers painted, jointed parts into the vertices that `figure.vert` takes."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cabinet.graphics.geometry import rgb
from cabinet.graphics.matrices import Point
from cabinet.graphics.meshes import Mesh, Triangles, ball

VERTEX_FORMAT = "3f 3f 4f 4f 4f"
SEAT_COLOUR = -1
"""In place of a colour: that of whoever plays this actor."""
GLOWING = -1.0
"""In place of a gloss."""


class Actor(IntEnum):
    """Whose pose moves a part. The four cats follow the last of these."""

    SCENERY = 0
    CHEESE = 1
    MOUSE = 2
    FIRST_CAT = 3


class Joint(IntEnum):
    """How a part moves. Those from `HEAD` on also move with the head."""

    BODY = 0
    LEG = 1
    ARM = 2
    TAIL = 3
    DUST = 4
    STAR = 5
    HEAD = 6
    EAR = 7
    EYE = 8


@dataclass(frozen=True, slots=True)
class Hinge:
    joint: Joint = Joint.BODY
    pivot: Point = (0.0, 0.0, 0.0)


BODY, HEAD = Hinge(), Hinge(Joint.HEAD)


def blob(at: Point, size: Point | float, sides: int = 10) -> Mesh:
    return ball(sides).scaled(*(size if isinstance(size, tuple) else (size, size, size))).moved(*at)


class Model:
    """Each animal is built facing +x, standing on the origin."""

    def __init__(self) -> None:
        self.actor: int = Actor.SCENERY
        self._vertices: list[NDArray[np.float32]] = []
        self._triangles: list[Triangles] = []
        self._casters: list[Triangles] = []
        self._count = 0

    def add(
        self,
        mesh: Mesh,
        colour: int,
        hinge: Hinge = BODY,
        *,
        gloss: float = 0.1,
        casts: bool = True,
        marks: tuple[ArrayLike, ArrayLike] = (0.0, 0.0),
    ) -> None:
        """`marks` are two numbers a point, to which each fragment shader gives its own meaning."""
        vertices = np.empty((len(mesh.points), 18), np.float32)
        vertices[:, :3], vertices[:, 3:6] = mesh.points, mesh.normals
        linear = [part**2.2 for part in rgb(max(colour, 0))[:3]]
        vertices[:, 6:16] = (*linear, gloss, *hinge.pivot, hinge.joint, self.actor, colour == SEAT_COLOUR)
        vertices[:, 16], vertices[:, 17] = marks
        self._vertices.append(vertices)
        self._triangles.append(mesh.triangles + self._count)
        if casts:
            self._casters.append(mesh.rough + self._count)
        self._count += len(vertices)

    def pair(
        self, mesh: Mesh, colour: int, hinge: Hinge = BODY, *, gloss: float = 0.1, casts: bool = True
    ) -> None:
        """A part on the right, and its mirror image on the left."""
        x, y, z = hinge.pivot
        for side in (1, -1):
            self.add(
                mesh.scaled(1, 1, side),
                colour,
                Hinge(hinge.joint, (x, y, z * side)),
                gloss=gloss,
                casts=casts,
            )

    def vertices(self) -> NDArray[np.float32]:
        return np.concatenate(self._vertices)

    def triangles(self) -> NDArray[np.uint32]:
        return self._solid(self._triangles)

    def casters(self) -> NDArray[np.uint32]:
        """The rough triangles of the parts that cast shadows."""
        return self._solid(self._casters)

    def _solid(self, parts: list[Triangles]) -> NDArray[np.uint32]:
        """Without the triangles of no area that gather at every pole."""
        triangles = np.concatenate(parts or [np.empty((0, 3), np.int64)])
        a, b, c = self.vertices()[:, :3][triangles.T]
        solid: NDArray[np.uint32] = triangles[np.abs(np.cross(b - a, c - a)).sum(axis=1) > 1e-9].astype(
            np.uint32
        )
        return solid
