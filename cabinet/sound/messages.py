"""What the game and the sound process say to each other, besides lists of cues."""

from dataclasses import dataclass, field
from pathlib import Path

from cabinet.core.cues import Ambience
from cabinet.sound.settings import SoundSettings


@dataclass(frozen=True, slots=True)
class Wish:
    """All that lasts, so that a new sound process can be told in one message."""

    settings: SoundSettings
    ambience: Ambience = field(default_factory=Ambience)
    resting: bool = False


@dataclass(frozen=True, slots=True)
class Brief:
    """What the sound process is started with."""

    data_dir: Path
    began_at: float
    """The start of the recording, in `time.monotonic` seconds."""
    recording_fd: int | None = None


@dataclass(frozen=True, slots=True)
class Report:
    card: str | None = None
    """The name of the card that is open."""
    theme: str | None = None
    underruns: int = 0
    """Since the last report."""
    fault: str | None = None
