"""What passes between the game and the vision process."""

from dataclasses import dataclass
from typing import NamedTuple

from cabinet.play.faces import Face
from cabinet.vision.frames import Filmed, FrameNote
from cabinet.vision.memory import Memory
from cabinet.vision.settings import CameraSettings, FaceSettings


@dataclass(frozen=True, slots=True)
class TrackerOptions:
    """The game's current options for the tracker."""

    settings: FaceSettings
    seated: frozenset[int] = frozenset()
    eased_off: bool = False
    filmed: Filmed = ()


@dataclass(frozen=True, slots=True)
class Settle:
    """The count-in has begun, so the players are looking at the screen."""


@dataclass(frozen=True, slots=True)
class StartConfig:
    """What a vision process starts with."""

    camera: CameraSettings
    frames_descriptor: int
    options: TrackerOptions
    memory: Memory | None = None


class Report(NamedTuple):
    """One tracked frame."""

    frame: FrameNote
    faces: tuple[Face, ...]
    camera_name: str


@dataclass(frozen=True, slots=True)
class CameraFault:
    """Why there are no frames. The vision process keeps trying."""

    cause: str
