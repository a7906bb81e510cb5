"""Gathers painted, jointed parts into the vertices that Maze's shaders take."""

from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cabinet.kit.draw import rgb
from cabinet.kit.solids import Mesh, Point, Triangles, ball

VERTEX_FORMAT = "3f 4h 4h 4h 4h"
"""A point, a normal, paint, a hinge and tags."""
_VERTEX = np.dtype([("point", np.float32, 3), ("rest", np.float16, 16)])
SEAT_COLOUR = -1
"""In place of a colour: that of whoever plays this actor."""
GLOWING = -1.0
"""In place of a gloss."""


class Actor(IntEnum):
    """Whose pose moves a part. The four cats follow the last of these."""

    CHEESE = 0
    MOUSE = 1
    FIRST_CAT = 2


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


class _Part(NamedTuple):
    actor: int
    fine: Triangles
    rough: Triangles
    casts: bool


class Model:
    """Each animal is built facing +x, standing on the origin."""

    def __init__(self) -> None:
        self.actor: int = Actor.CHEESE
        """What stands still has no use for it."""
        self._vertices: list[NDArray[np.void]] = []
        self._parts: list[_Part] = []
        self._count = 0

    def add(
        self,
        mesh: Mesh,
        colour: int,
        hinge: Hinge = BODY,
        *,
        gloss: ArrayLike = 0.1,
        casts: bool = True,
        marks: tuple[ArrayLike, ArrayLike] = (0.0, 0.0),
    ) -> None:
        """`marks` are two numbers a point, to which each shader gives its own meaning."""
        vertices = np.zeros(len(mesh.points), _VERTEX)
        vertices["point"], rest = mesh.points, vertices["rest"]
        rest[:, :3], rest[:, 4:7] = mesh.normals, [part**2.2 for part in rgb(max(colour, 0))[:3]]
        rest[:, 8:14] = (*hinge.pivot, hinge.joint, self.actor, colour == SEAT_COLOUR)
        rest[:, 7], rest[:, 14], rest[:, 15] = gloss, *marks
        self._vertices.append(vertices)
        self._parts.append(_Part(self.actor, mesh.triangles + self._count, mesh.rough + self._count, casts))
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

    def vertices(self) -> NDArray[np.void]:
        if len(self._vertices) > 1:
            self._vertices = [np.concatenate(self._vertices)]
        return self._vertices[0]

    def triangles(self) -> NDArray[np.uint32]:
        return self._solid([part.fine for part in self._parts])

    def casters(self) -> NDArray[np.uint32]:
        """The rough triangles of the parts that cast shadows."""
        return self._solid([part.rough for part in self._parts if part.casts])

    def levels_of_detail(self) -> list[NDArray[np.uint32]]:
        """Each actor's fine triangles, then its rough ones."""
        return [
            self._solid([part.rough if rough else part.fine for part in self._parts if part.actor == actor])
            for actor in sorted({part.actor for part in self._parts})
            for rough in (False, True)
        ]

    def nearest_first(self, x: float, z: float) -> NDArray[np.uint32]:
        """The triangles, with the parts in order along a direction."""
        along = self.vertices()["point"] @ (x, 0, z)
        return self._solid(sorted((part.fine for part in self._parts), key=lambda fine: along[fine].mean()))

    def _solid(self, parts: list[Triangles]) -> NDArray[np.uint32]:
        """Without the triangles of no area that gather at every pole."""
        triangles = np.concatenate(parts)
        a, b, c = self.vertices()["point"][triangles.T]
        solid: NDArray[np.uint32] = triangles[np.abs(np.cross(b - a, c - a)).sum(axis=1) > 1e-9]
        return solid.astype(np.uint32)
