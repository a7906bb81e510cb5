"""Where the table, the diners and the signs go, on a screen of any shape."""

from functools import lru_cache
from typing import NamedTuple

from cabinet.games.feast.rules.menu import FARTHEST
from cabinet.kit.draw import Area

_LARGEST_RADIUS = 158.0
_ROOMY, _CROWDED = (2.0, 2.4), (1.4, 2.1)
"""How far a full lean moves a head, and the least gap between two spots, in the radii of a head."""
_CROWDED_WIDTH = 400.0
_WIDEST = 3.4
MOUTH = 0.44
"""Below the middle of a head, in radii."""


class Layout(NamedTuple):
    screen: Area
    meter: Area
    sign: Area
    """It hangs on the table, clear of all that flies."""
    table_y: float
    """The far edge of the table."""
    radius: float
    """Of a head."""
    reach: float
    apart: float
    diners: int

    @property
    def head_y(self) -> float:
        return self.table_y - self.radius * 1.36

    @property
    def mouth_y(self) -> float:
        return self.head_y + self.radius * MOUTH

    @property
    def plate_y(self) -> float:
        return self.table_y + 38

    @property
    def pan_y(self) -> float:
        return self.head_y - self.radius * (2.0 if self.screen.tall else 1.35)

    @property
    def top_y(self) -> float:
        """The highest that food flies. Any higher, it would come down too fast to follow."""
        return max(self.meter.bottom + 60, self.mouth_y - 850)

    @property
    def food_radius(self) -> float:
        return 26 + self.radius * 0.23

    def x(self, spot: int, place: float = 0.0) -> float:
        """`spot` counts the diners from the left."""
        return self.screen.x + (spot - (self.diners - 1) / 2) * self.apart + place * self.reach


@lru_cache(maxsize=4)
def layout_for(screen: Area, safe: Area, count: int, demo: bool) -> Layout:
    """In a demo the table is higher, as attract mode's invitation lies over it."""
    width = screen.width * 0.97
    reach, nearest = _CROWDED if width / count < _CROWDED_WIDTH else _ROOMY
    ends = 2 * (FARTHEST * reach + 1)
    radius = min(_LARGEST_RADIUS * (1.3 if screen.tall else 1), width / (ends + nearest * (count - 1)))
    apart = min(_WIDEST * radius, (width - ends * radius) / max(1, count - 1))
    meter = Area(safe.x, safe.top + 58, min(safe.width, 1400), 116)
    table_y = screen.bottom - (screen.height * 0.28 if screen.tall else 310 if demo else 280)
    sign = Area(safe.x, table_y + 220, 920, 150) if screen.tall else Area(safe.x, table_y + 124, 900, 108)
    return Layout(screen, meter, sign, table_y, radius, reach * radius, apart, count)
