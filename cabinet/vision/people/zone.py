"""Whether somebody stands where the installer lets people play."""

from cabinet.play.command import ZERO, Vector
from cabinet.vision.settings import FaceSettings

_EDGE_SLACK = 0.02
_SIZE_SLACK = 0.85


class Zone:
    def __init__(self) -> None:
        self.near_enough = False
        self.way_in: Vector = ZERO
        """Which way on the screen the face must move: -1, 0 or 1 on each axis."""

    @property
    def inside(self) -> bool:
        return self.near_enough and self.way_in == ZERO

    def update(self, centre: Vector, size: float, settings: FaceSettings) -> None:
        # Someone on the very edge must not flicker in and out.
        slack, shrink = (_EDGE_SLACK, _SIZE_SLACK) if self.inside else (0.0, 1.0)
        (x, y), (left, top, right, bottom) = centre, settings.zone
        self.near_enough = size >= settings.smallest_face * shrink
        self.way_in = ((x < left - slack) - (x > right + slack), (y < top - slack) - (y > bottom + slack))
