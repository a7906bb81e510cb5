"""What the game and the sound process say to each other, besides lists of cues."""

from dataclasses import dataclass, field
from pathlib import Path

from cabinet.play.cues import Ambience


@dataclass(frozen=True, slots=True)
class Levels:
    """The master volumes are shares of full scale."""

    playing: float
    attract: float
    effects_db: float
    loops_db: float
    music_db: float


@dataclass(frozen=True, slots=True)
class SoundOptions:
    """All that lasts, so that one message brings a new sound process up to date.

    It holds no `SoundSettings`, which would load pydantic into that process.
    """

    levels: Levels
    device: str
    theme_folder: Path
    theme_folder_required: bool = False
    ambience: Ambience = field(default_factory=Ambience)
    resting: bool = False
    screen_modes: int = 0
    """How many times the screen's mode has been set."""


@dataclass(frozen=True, slots=True)
class StartConfig:
    """What the sound process is started with."""

    began_at: float
    """The start of the recording, in `time.monotonic` seconds."""
    recording_fd: int | None = None
    packages: dict[str, str] = field(default_factory=dict)
    """By game."""
    theme_files: dict[str, Path] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Report:
    card: str | None = None
    """The name of the card that is open."""
    theme: str | None = None
    underruns: int = 0
    """Since the last report."""
    fault: str | None = None
