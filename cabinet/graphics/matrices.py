"""A perspective camera. Space is right-handed, with y up."""

import math
from typing import NamedTuple

Point = tuple[float, float, float]


class Lens(NamedTuple):
    zoom_x: float
    zoom_y: float
    """How far across half the screen a slope of 1 reaches."""
    centre_x: float = 0.0
    centre_y: float = 0.0
    """Where straight ahead lies on the screen, from -1 to 1, with y up."""
    near: float = 0.1
    far: float = 400.0


class Viewpoint(NamedTuple):
    eye: Point
    right: Point
    up: Point
    ahead: Point

    @classmethod
    def facing(cls, eye: Point, yaw: float, dip: float) -> "Viewpoint":
        """`yaw` turns from +x towards +z, and `dip` lowers the gaze."""
        cos, sin, level, fall = math.cos(yaw), math.sin(yaw), math.cos(dip), math.sin(dip)
        return cls(eye, (-sin, 0.0, cos), (cos * fall, level, sin * fall), (cos * level, -fall, sin * level))

    def relative(self, point: Point) -> Point:
        """How far a point is to the right, above and ahead."""
        x, y, z = point[0] - self.eye[0], point[1] - self.eye[1], point[2] - self.eye[2]
        right, up, ahead = [a * x + b * y + c * z for a, b, c in (self.right, self.up, self.ahead)]
        return (right, up, ahead)


def to_clip_space(viewpoint: Viewpoint, lens: Lens) -> list[float]:
    """The view and projection as one matrix, column by column, as GLSL takes it."""
    zoom_x, zoom_y, centre_x, centre_y, near, far = lens
    depth = (far + near) / (far - near)
    axes = zip(viewpoint.right, viewpoint.up, viewpoint.ahead, strict=True)
    matrix: list[float] = []
    for right, up, ahead in (*axes, viewpoint.relative((0.0, 0.0, 0.0))):
        matrix += right * zoom_x + ahead * centre_x, up * zoom_y + ahead * centre_y, ahead * depth, ahead
    matrix[14] -= near * (depth + 1)
    return matrix
