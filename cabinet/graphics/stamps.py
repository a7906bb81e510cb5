"""Drawings that are packed once about the origin, and then placed by the vertex shader."""

import struct

from cabinet.graphics.shapes import OWN_BYTES, SIZE

_pack_placing = struct.Struct("7f4x").pack


class Stamp:
    """Placing one costs the same however many shapes and letters it has."""

    __slots__ = ("_pieces",)

    def __init__(self, *shapes: bytes) -> None:
        whole = b"".join(shapes)
        self._pieces = [whole[start : start + OWN_BYTES] for start in range(0, len(whole), SIZE)] + [b""]

    def at(
        self,
        x: float,
        y: float,
        scale: float = 1.0,
        opacity: float = 1.0,
        spread: float = 1.0,
        spin: float = 0.0,
        turn: float = 0.0,
    ) -> bytes:
        """`spread` moves the shapes apart, `spin` turns each where it is, and `turn` turns the whole."""
        # A shape that is not stamped has zeros here, so zeros must change nothing.
        return _pack_placing(x, y, scale - 1, 1 - opacity, spread - 1, spin, turn).join(self._pieces)
