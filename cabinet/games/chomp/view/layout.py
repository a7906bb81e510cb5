"""Where the field lies on the screen."""

from functools import lru_cache
from typing import NamedTuple

from cabinet.games.chomp.rules.field import Field
from cabinet.kit import Vector
from cabinet.kit.draw import Area


class Layout(NamedTuple):
    """The whole field, centred and as large as fits, whatever shape the screen has by now."""

    field: Field
    slot: float
    """A slot's side, in screen units."""
    left: float
    top: float

    def place(self, x: float, y: float) -> Vector:
        return (self.left + x * self.slot, self.top + y * self.slot)

    def margins(self, screen: Area) -> list[Area]:
        """The two strips of screen that the field leaves over."""
        if self.left > self.top:
            return [Area(x, screen.y, self.left * 2, screen.height * 2) for x in (0, screen.width)]
        return [Area(screen.x, y, screen.width * 2, self.top * 2) for y in (0, screen.height)]


@lru_cache(maxsize=4)
def layout_for(field: Field, screen: Area) -> Layout:
    slot = min(screen.width / field.width, screen.height / field.height)
    return Layout(field, slot, screen.x - slot * field.width / 2, screen.y - slot * field.height / 2)
