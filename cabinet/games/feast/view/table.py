"""The table."""

import math
from functools import lru_cache

from cabinet.games.feast.view.layout import Layout
from cabinet.kit.draw import (
    CREAM,
    INK,
    SKY,
    Area,
    Panel,
    Stage,
    box,
    faded,
    line,
    oval,
    rgb,
)

_CHECK = 62.0
_TOP_DEPTH = 76.0
_DRAPE, _WEAVE = rgb(0x2B3A9E), faded(SKY, 0.24)


def draw_table(stage: Stage, layout: Layout) -> None:
    stage.canvas.add_panels(_table(layout.screen, layout.table_y))


@lru_cache(maxsize=2)
def _table(screen: Area, table_y: float) -> Panel:
    """A white top, with a scalloped hem over a gingham drape."""
    whole = Area(screen.x, (table_y + screen.bottom) / 2, screen.width, screen.bottom - table_y)
    top, drape = whole.rows(_TOP_DEPTH, whole.height - _TOP_DEPTH)
    across = math.ceil(screen.width / _CHECK / 4)
    stripes = [drape._replace(x=screen.x + 2 * n * _CHECK, width=_CHECK) for n in range(-across, across + 1)]
    stripes += [
        drape._replace(y=drape.top + (2 * n + 0.5) * _CHECK, height=_CHECK)
        for n in range(math.ceil(drape.height / _CHECK / 2))
    ]
    flat = box(drape, _DRAPE) + b"".join(box(stripe, _WEAVE) for stripe in stripes) + box(top, CREAM)
    hem = b"".join(
        oval(screen.x + n * _CHECK, drape.top - 1, _CHECK / 2, CREAM, stretch=0.4)
        for n in range(-2 * across, 2 * across + 1)
    )
    return Panel(flat, hem + line(0, table_y, screen.width, table_y, 7, INK), whole)
