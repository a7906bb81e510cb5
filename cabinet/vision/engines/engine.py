"""What both engines offer."""

from collections.abc import Sequence
from typing import Protocol

from cabinet.vision.frames import Pixels
from cabinet.vision.people.reading import Floats


class Engine(Protocol):
    def look(self, rgba: Pixels, now: float) -> list[Floats]:
        """Each face's 468 landmarks as x, y and z, in pixels of the picture, with z growing away from us.

        Call it for each frame in turn, with growing times.
        """

    def follow_only(self, indices: Sequence[int]) -> None:
        """The last look found too many faces, and these are the ones worth the time."""

    def close(self) -> None: ...
