"""What passes between the game and the vision process."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from cabinet.play.command import Direction
from cabinet.play.faces import Face
from cabinet.vision.frames import Filmed, FrameNote
from cabinet.vision.memory import Memory
from cabinet.vision.settings import CameraSettings, FaceSettings


@dataclass(frozen=True, slots=True)
class Wish:
    """What the game wants just now."""

    settings: FaceSettings
    seated: frozenset[int] = frozenset()
    eased_off: bool = False
    filmed: Filmed = ()


@dataclass(frozen=True, slots=True)
class Settle:
    """The count-in has begun, so the players are looking at the screen."""


@dataclass(frozen=True, slots=True)
class Brief:
    """What a vision process starts with."""

    camera: CameraSettings
    frames_descriptor: int
    wish: Wish
    memory: Memory | None = None


PlainReport = tuple[tuple[Any, ...], list[tuple[Any, ...]], str]
"""How a `Report` travels. A pickle with no classes to look up takes the game a fraction of the time."""

_STEERS = (None, *Direction)


class Report(NamedTuple):
    """One tracked frame."""

    frame: FrameNote
    faces: tuple[Face, ...]
    camera_name: str

    def plain(self) -> PlainReport:
        rows = [
            (id_, centre, size, _STEERS.index(steer), *rest) for id_, centre, size, steer, *rest in self.faces
        ]
        return tuple(self.frame), rows, self.camera_name

    @staticmethod
    def from_plain(plain: PlainReport) -> "Report":
        frame, rows, camera_name = plain
        faces = [Face(id_, centre, size, _STEERS[steer], *rest) for id_, centre, size, steer, *rest in rows]
        return Report(FrameNote(*frame), tuple(faces), camera_name)


@dataclass(frozen=True, slots=True)
class Trouble:
    """There is nothing to report, and the vision process keeps trying."""

    cause: str
