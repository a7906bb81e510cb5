"""What the game and the GIF process say to each other."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from cabinet.graphics.fonts import FontChoice, chosen
from cabinet.phones.messages import GifFiles
from cabinet.play.faces import FaceBox

SIDE = 400
"""Of the GIF and the MP4. H.264 works in blocks of 16."""
DISC_SIDE = 256
"""Of the round picture on the cabinet's own screen."""
LEAD_IN = 13
"""Frames of slow motion before the widest mouth."""
FREEZE = 10
"""Frames for which the widest mouth is held."""
FRAME_MS = 105


@dataclass(frozen=True, slots=True)
class Snapshot:
    close_up: bytes
    box: FaceBox
    """Where the face was in the camera's picture."""
    turn: float = 0.0
    """To the screen's right, as `Face.turn` gives it."""


@dataclass(frozen=True, slots=True)
class Branding:
    title: str = ""
    logo: NDArray[np.uint8] | None = None
    font_choice: FontChoice = field(default_factory=chosen)


@dataclass(frozen=True, slots=True)
class GifRequest:
    seat: int
    caption: str
    snapshots: tuple[Snapshot, ...]
    """The lead-in, then the widest mouth."""
    branding: Branding
    model_dir: str = ""


@dataclass(frozen=True, slots=True)
class GifResult:
    seat: int
    discs: tuple[NDArray[np.uint8], ...]
    """One square of RGBA for each snapshot."""
    files: GifFiles
