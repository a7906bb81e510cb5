"""What both engines offer."""

from collections.abc import Callable, Mapping
from enum import Enum, auto
from typing import NamedTuple, Protocol

from cabinet.vision.frames import Pixels
from cabinet.vision.people.reading import Floats


class Priority(Enum):
    PLAYER = auto()
    JOINING = auto()
    BYSTANDER = auto()


class Measured(NamedTuple):
    """One frame, and the faces in it."""

    rgba: Pixels
    at: float
    landmarks: Mapping[int, Floats | None]
    """By track, 468 points as x, y and z in pixels of this picture, with z growing away from us.

    None for a face that is still followed, but for which there was no time on this frame.
    """


class Engine(Protocol):
    """With one thread, a frame can be collected once it is submitted, and has every face measured."""

    def make_room(self) -> int:
        """Drops a frame that has not been begun, for a newer one. Returns how many are still held."""

    def submit(self, rgba: Pixels, now: float, on_ready: Callable[[], None]) -> None:
        """The pixels must not change until the frame is collected or dropped.

        Another thread calls `on_ready` if it finishes the frame later.
        """

    def collect(self) -> Measured | None:
        """The oldest frame, if it is finished."""

    def follow(self, priorities: Mapping[int, Priority | None]) -> None:
        """By track, how much each face matters from now on. None if it is not worth following."""

    def close(self) -> None: ...
