"""Cards, rings and layout helpers that the menus share."""

import math
from functools import lru_cache

from cabinet.art.palette import CREAM, GOLD, INK, MIST
from cabinet.art.stage import Stage
from cabinet.art.venue_palette import DEFAULT_PALETTE, Palette
from cabinet.graphics.geometry import Area, Colour, faded, mixed
from cabinet.graphics.shapes import Panel, arc, box, halo, oval, panel

GAP = 28.0
_CORNER = 44.0


def card(
    area: Area, accent: Colour | None = None, opacity: float = 0.9, palette: Palette = DEFAULT_PALETTE
) -> bytes:
    """A small panel that floats over the play, edged and tinged with `accent`."""
    fill, corner = card_fill(palette, accent), min(_CORNER, area.short_side / 2)
    # Its shadow stops at its edge, so it does the darkening itself.
    opacity += (1 - opacity) * opacity / 2
    return shadow(area, corner, opacity) + box(
        area,
        faded(fill, opacity),
        corner,
        rim=7 if accent else 3,
        rim_colour=accent or _plain_edge(palette),
        shade=0.1,
    )


def draw_card(
    stage: Stage, area: Area, accent: Colour | None = None, *, over_play: bool = False, glow: float = 0.0
) -> None:
    """An opaque `card`, at a fraction of the cost. Unless it is `over_play`, it hides only the backdrop."""
    edge = accent and stage.palette.instead_of(accent)
    stage.canvas.add_panels(opaque_card(area, edge, stage.palette, glow), on_background=not over_play)


@lru_cache(maxsize=32)
def opaque_card(area: Area, accent: Colour | None, palette: Palette, glow: float = 0.0) -> Panel:
    corner = min(_CORNER, area.short_side / 2)
    made = panel(
        area,
        card_fill(palette, accent),
        corner,
        rim=7 if accent else 3,
        rim_colour=accent or _plain_edge(palette),
        shade=0.1,
    )
    light = b"".join(
        halo(area.inset(1), faded(palette.accent, 0.06 * glow), corner - 1, far)
        for far in (30, 55, 90)
        if glow
    )
    return made._replace(flat=shadow(area, corner) + light + made.flat)


def shadow(area: Area, corner: float, opacity: float = 1.0) -> bytes:
    return halo(area.inset(1), faded(INK, 0.3 * opacity), corner - 1, 20, drop=12)


def card_fill(palette: Palette, accent: Colour | None) -> Colour:
    return mixed(palette.card, accent, 0.1) if accent else palette.card


def _plain_edge(palette: Palette) -> Colour:
    return mixed(palette.card, palette.muted, 0.22)


def ring(x: float, y: float, radius: float, thickness: float, share: float, colour: Colour = GOLD) -> bytes:
    """A track that is filled clockwise up to `share`."""
    track = arc(x, y, radius, thickness, faded(MIST, 0.2))
    return (
        track + arc(x, y, radius, thickness, colour, sweep=math.tau * min(share, 1.0)) if share > 0 else track
    )


def draw_veil(stage: Stage, colour: Colour) -> None:
    """Over the whole screen."""
    stage.canvas.add_flat(box(stage.canvas.screen, colour))


def draw_countdown(stage: Stage, area: Area, left_s: float, whole_s: float) -> None:
    radius = area.short_side / 2
    stage.canvas.add(
        oval(area.x, area.y, radius, faded(INK, 0.8)),
        ring(area.x, area.y, radius * 0.86, radius * 0.15, left_s / whole_s, stage.palette.accent),
    )
    stage.canvas.text(
        str(max(1, math.ceil(left_s))), area.x, area.y, radius * 0.9, CREAM, max_width=radius * 1.15
    )


@lru_cache(maxsize=8)
def cells(area: Area, count: int, shape: float) -> tuple[Area, ...]:
    """Lay out cards in the grid in which one of this width to height would be largest."""

    def room(columns: int) -> float:
        return min(area.width / columns / shape, area.height / math.ceil(count / columns))

    columns = max((each for each in range(1, count + 1) if count % each == 0 or each == 2), key=room)
    rows = area.rows(*[1] * math.ceil(count / columns), gap=GAP)
    grid = [cell for row in rows for cell in row.columns(*[1] * columns, gap=GAP)][:count]
    return (*grid[:-1], grid[-1]._replace(x=area.x)) if count % columns else tuple(grid)


@lru_cache(maxsize=64)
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


@lru_cache(maxsize=64)
def cut_top(area: Area, height: float, gap: float = GAP) -> tuple[Area, Area]:
    """A strip from the top, and the rest."""
    strip, rest = area.rows(height, area.height - height - gap, gap=gap)
    return strip, rest


@lru_cache(maxsize=64)
def cut_bottom(area: Area, height: float, gap: float = GAP) -> tuple[Area, Area]:
    rest, strip = area.rows(area.height - height - gap, height, gap=gap)
    return strip, rest


@lru_cache(maxsize=64)
def cut_left(area: Area, width: float, gap: float = GAP) -> tuple[Area, Area]:
    strip, rest = area.columns(width, area.width - width - gap, gap=gap)
    return strip, rest


@lru_cache(maxsize=64)
def cut_right(area: Area, width: float, gap: float = GAP) -> tuple[Area, Area]:
    rest, strip = area.columns(area.width - width - gap, width, gap=gap)
    return strip, rest
