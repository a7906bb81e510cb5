"""The furniture that the menus share."""

import math

from cabinet.art.palette import CREAM, GOLD, INK, MIST, PANEL
from cabinet.art.stage import Stage
from cabinet.graphics.geometry import Area, Colour, faded, mixed
from cabinet.graphics.shapes import arc, box, oval

GAP = 28.0
_CORNER = 44.0


def card(area: Area, accent: Colour | None = None, opacity: float = 0.9) -> bytes:
    """A panel that floats over the backdrop, edged and tinged with `accent`."""
    fill = mixed(PANEL, accent, 0.1) if accent else PANEL
    edge = accent or faded(MIST, 0.22)
    corner = min(_CORNER, area.short_side / 2)
    return box(area.inset(-22).moved(y=14), faded(INK, 0.5 * opacity), corner + 22, blur=44) + box(
        area, faded(fill, opacity), corner, rim=7 if accent else 3, rim_colour=edge, shade=0.1
    )


def ring(x: float, y: float, radius: float, thickness: float, share: float, colour: Colour = GOLD) -> bytes:
    """A track that is filled clockwise up to `share`."""
    track = arc(x, y, radius, thickness, faded(MIST, 0.2))
    return (
        track + arc(x, y, radius, thickness, colour, sweep=math.tau * min(share, 1.0)) if share > 0 else track
    )


def draw_veil(stage: Stage, colour: Colour) -> None:
    """Over the whole screen, with its smoothed edge beyond it."""
    stage.canvas.add(box(stage.canvas.screen.inset(-4), colour))


def draw_countdown(stage: Stage, area: Area, left_s: float, whole_s: float) -> None:
    radius = area.short_side / 2
    stage.canvas.add(
        oval(area.x, area.y, radius, faded(INK, 0.8)),
        ring(area.x, area.y, radius * 0.86, radius * 0.15, left_s / whole_s),
    )
    stage.canvas.text(
        str(max(1, math.ceil(left_s))), area.x, area.y, radius * 0.9, CREAM, max_width=radius * 1.15
    )


def cells(area: Area, count: int, shape: float) -> list[Area]:
    """Lay out cards in the grid in which one of this width to height would be largest."""

    def room(columns: int) -> float:
        return min(area.width / columns / shape, area.height / math.ceil(count / columns))

    columns = max((each for each in range(1, count + 1) if count % each == 0 or each == 2), key=room)
    rows = area.rows(*[1] * math.ceil(count / columns), gap=GAP)
    grid = [cell for row in rows for cell in row.columns(*[1] * columns, gap=GAP)][:count]
    return [*grid[:-1], grid[-1]._replace(x=area.x)] if count % columns else grid


def picture_and_words(area: Area, share: float = 0.46) -> tuple[Area, Area]:
    """Inside a card, a square and the rest: side by side if it is wide, else one above the other."""
    inside = area.inset(26)
    if inside.width > inside.height * 1.25:
        picture, words = cut_left(inside, min(inside.height, inside.width * share), gap=18)
    else:
        picture, words = cut_top(inside, min(inside.width, inside.height * (share + 0.16)), gap=10)
    return picture.square(), words


def at_most(area: Area, width: float, height: float) -> Area:
    return Area(area.x, area.y, min(area.width, width), min(area.height, height))


def cut_top(area: Area, height: float, gap: float = GAP) -> tuple[Area, Area]:
    """A strip from the top, and the rest."""
    strip, rest = area.rows(height, area.height - height - gap, gap=gap)
    return strip, rest


def cut_bottom(area: Area, height: float, gap: float = GAP) -> tuple[Area, Area]:
    rest, strip = area.rows(area.height - height - gap, height, gap=gap)
    return strip, rest


def cut_left(area: Area, width: float, gap: float = GAP) -> tuple[Area, Area]:
    strip, rest = area.columns(width, area.width - width - gap, gap=gap)
    return strip, rest


def cut_right(area: Area, width: float, gap: float = GAP) -> tuple[Area, Area]:
    rest, strip = area.columns(area.width - width - gap, width, gap=gap)
    return strip, rest
