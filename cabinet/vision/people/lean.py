"""Where a person has moved their head to, from their own rest and in their own face's size."""

from cabinet.core.command import ZERO, Vector
from cabinet.vision.people.reading import Place

_FULL = (1.0, 0.6)
"""In faces, across and down."""


class Lean:
    def __init__(self, first: Place) -> None:
        self.amount: Vector = ZERO
        self._rest = first

    def update(self, place: Place, settled: bool) -> None:
        if not settled:
            self._rest = place
        x, y = (self._rest.x - place.x) / _FULL[0], (place.y - self._rest.y) / _FULL[1]
        self.amount = (max(-1.0, min(1.0, x / place.size)), max(-1.0, min(1.0, y / place.size)))
