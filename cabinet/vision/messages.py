"""What passes between the game and the vision process."""

from dataclasses import dataclass
from typing import NamedTuple

from cabinet.core.faces import Face
from cabinet.vision.frames import FrameNote
from cabinet.vision.settings import CameraSettings, FaceSettings


@dataclass(frozen=True, slots=True)
class Wish:
    """What the game wants just now."""

    settings: FaceSettings
    seated: frozenset[int] = frozenset()
    eased_off: bool = False


@dataclass(frozen=True, slots=True)
class Settle:
    """The count-in has begun, so the players are looking at the screen."""


@dataclass(frozen=True, slots=True)
class Memory:
    """Everyone the tracker knows, pickled. The game holds it unopened for the next vision process."""

    crowd: bytes


@dataclass(frozen=True, slots=True)
class Brief:
    """What a vision process starts with."""

    camera: CameraSettings
    frames_descriptor: int
    wish: Wish
    memory: Memory | None = None


class Report(NamedTuple):
    """One tracked frame."""

    frame: FrameNote
    faces: tuple[Face, ...]
    camera_name: str


@dataclass(frozen=True, slots=True)
class Trouble:
    """There is nothing to report, and the vision process keeps trying."""

    cause: str
