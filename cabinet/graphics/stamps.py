"""Drawings that are packed once about the origin, and then placed by the vertex shader."""

import struct
from enum import IntEnum, auto

from cabinet.graphics.shapes import OWN_BYTES, SIZE

CLOCK_PERIOD_S = 4096.0
"""The shader's clock goes round, or a 32-bit float would soon be too coarse. No life may last half of it."""
_pack_placing = struct.Struct("7f4x").pack
_pack_life = struct.Struct("8f").pack


class Life(IntEnum):
    """What a stamp does by itself as it ages. `lives.glsl` has the curves."""

    POP_IN = auto()
    """It grows with a bounce, and stays."""
    EASE_IN = auto()
    """The same without the bounce."""
    THROB = auto()
    """It starts swollen, shrinks to its size and stays."""
    PUFF = auto()
    """It shows after a moment, and shrinks as it fades."""
    BURST = auto()
    """Its shapes fly out from its origin, fall, spin and shrink."""
    DRIFT = auto()
    """It pops up, drifts to a halt and fades."""
    LINGER = auto()
    """It stands still and fades."""


class Stamp:
    """Placing one costs the same however many shapes and letters it has.

    Caches of stamps are kept where they save 45 µs a frame, as those of ears, scores and icons do.
    """

    def __init__(self, *shapes: bytes) -> None:
        whole = b"".join(shapes)
        self._pieces = [whole[start : start + OWN_BYTES] for start in range(0, len(whole), SIZE)] + [b""]

    def at(
        self,
        x: float,
        y: float,
        scale: float = 1.0,
        opacity: float = 1.0,
        spin: float = 0.0,
        turn: float = 0.0,
        squash: float = 0.0,
    ) -> bytes:
        """`spin` turns each shape where it is, `turn` turns the whole, and `squash` flattens the layout."""
        # A shape that is not stamped has zeros here, so zeros must change nothing.
        return _pack_placing(x, y, scale - 1, 1 - opacity, squash, spin, turn).join(self._pieces)

    def living(
        self,
        life: Life,
        born_s: float,
        life_s: float,
        x: float,
        y: float,
        scale: float = 1.0,
        drop: float = 0.0,
        spin: float = 0.0,
    ) -> bytes:
        """The same bytes serve every frame of its life, if they are drawn with `Stage.add_living`.

        `drop` is how far down it ends up, and `spin` is in radians a second.
        """
        return _pack_life(x, y, scale, drop, born_s % CLOCK_PERIOD_S, spin, life_s, life).join(self._pieces)
