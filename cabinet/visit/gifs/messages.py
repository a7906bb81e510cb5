"""What the game and the GIF process say to each other. Pixels go as bytes, so that it needs no numpy."""

from dataclasses import dataclass

SIDE = 128
LEAD_IN = 13
"""Frames of slow motion before the widest mouth."""
FREEZE = 10
"""Frames for which the widest mouth is held."""
FRAME_MS = 105


@dataclass(frozen=True, slots=True)
class Snapshot:
    """RGBA rows of the box around one face, not yet mirrored."""

    size: tuple[int, int]
    rgba: bytes


@dataclass(frozen=True, slots=True)
class Order:
    seat: int
    caption: str
    snapshots: tuple[Snapshot, ...]
    """The lead-in, then the widest mouth."""


@dataclass(frozen=True, slots=True)
class Delivery:
    seat: int
    frames: tuple[bytes, ...]
    """One square of RGBA rows for each snapshot."""
    data: bytes
