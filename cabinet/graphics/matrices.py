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
    (x, y, z), (right_x, right_y, right_z), (up_x, up_y, up_z), (ahead_x, ahead_y, ahead_z) = viewpoint
    zoom_x, zoom_y, centre_x, centre_y, near, far = lens
    depth = (far + near) / (far - near)
    origin = (
        -right_x * x - right_y * y - right_z * z,
        -up_x * x - up_y * y - up_z * z,
        -ahead_x * x - ahead_y * y - ahead_z * z,
    )
    matrix: list[float] = []
    for right, up, ahead in (
        (right_x, up_x, ahead_x),
        (right_y, up_y, ahead_y),
        (right_z, up_z, ahead_z),
        origin,
    ):
        matrix += right * zoom_x + ahead * centre_x, up * zoom_y + ahead * centre_y, ahead * depth, ahead
    matrix[14] -= near * (depth + 1)
    return matrix
