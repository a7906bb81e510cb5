"""The cabinet's name in bouncing letters, beside the operator's logo."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from cabinet.art.palette import GOLD, INK
from cabinet.art.stage import Stage
from cabinet.graphics import lettering
from cabinet.graphics.geometry import Area
from cabinet.graphics.shaping import characters, letters_stand_alone

_MOST_BOUNCING = 16
"""A longer title is a sentence, and reads better at rest."""
_SPACING = 0.035
_LOGO_GAP = 36.0


def draw_title(stage: Stage, area: Area, title: str, logo: NDArray[np.uint8] | None) -> None:
    logo_width, logo_height = _fitted(logo, area.width * (0.3 if title else 1), area.height)
    taken = logo_width + _LOGO_GAP * bool(logo_width and title)
    parts = _parts(title)
    ems = sum(lettering.width_of(part) + _SPACING for part in parts)
    # Marks above and below the letters, as in Thai or Arabic, need room.
    size = min(area.height * (0.92 if len(parts) == len(title) else 0.7), (area.width - taken) / max(ems, 1))
    bouncing = len(title) <= _MOST_BOUNCING
    width = ems * size if bouncing else area.width - taken
    left = area.x - (taken + width) / 2
    if logo is not None:
        draw_logo(stage, Area(left + logo_width / 2, area.y, logo_width, logo_height), logo)
    if bouncing:
        _draw_letters(stage, parts, left + taken, area.y, size)
    else:
        stage.write(title, Area(left + taken + width / 2, area.y, width, area.height), 120, GOLD)


def draw_logo(stage: Stage, area: Area, logo: NDArray[np.uint8], align: float = 0.0) -> float:
    """As large as fits, against the area's left if `align` is -1. Returns its width."""
    width, height = _fitted(logo, area.width, area.height)
    stage.canvas.picture("logo", logo, Area(area.x + align * (area.width - width) / 2, area.y, width, height))
    return width


def _fitted(logo: NDArray[np.uint8] | None, width: float, height: float) -> tuple[float, float]:
    if logo is None:
        return 0.0, 0.0
    scale = min(height / logo.shape[0], width / logo.shape[1])
    return logo.shape[1] * scale, logo.shape[0] * scale


@lru_cache(maxsize=2)
def _parts(title: str) -> list[str]:
    """What bounces by itself. Letters that join up or run right to left stay together."""
    return characters(title) if letters_stand_alone(title) else [title]


def _draw_letters(stage: Stage, parts: list[str], x: float, y: float, size: float) -> None:
    for index, letter in enumerate(parts):
        width = (lettering.width_of(letter) + _SPACING) * size
        bounce = size * 0.035 * stage.wave(0.45, -index / 9)
        colour = stage.palette.title[index % len(stage.palette.title)]
        stage.canvas.text(letter, x + width / 2, y + bounce, size, colour, rim=0.08, rim_colour=INK)
        x += width
