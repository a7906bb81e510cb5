"""The colours of a level. They change every few levels, and keep their brightness so that nothing flashes."""

from typing import NamedTuple

from cabinet.kit.solids import Point

_LEVELS_A_LOOK = 2


class Look(NamedTuple):
    walls: tuple[int, ...]
    shade: Point
    """Light that has been through the cheese."""
    dye: Point
    """Of the tablecloth's checks."""
    haze: Point
    dusk: Point
    """The sky, a little above the haze."""


LOOKS = (
    # Swiss cheese at dusk
    Look(
        (0xFFBE3C, 0xFFC548, 0xFFB434, 0xFFCA56),
        (0.72, 0.46, 0.3),
        (0.30, 0.662, 0.875),
        (0.8, 0.47, 0.66),
        (0.36, 0.22, 0.62),
    ),
    # Blue cheese by moonlight
    Look(
        (0xB4DCE6, 0xBEE2E4, 0xAAD4E4, 0xC6E6E8),
        (0.36, 0.46, 0.6),
        (0.93, 0.55, 0.58),
        (0.36, 0.55, 0.78),
        (0.16, 0.24, 0.6),
    ),
    # Red Leicester at sunset
    Look(
        (0xFF9A4A, 0xFFA256, 0xFF9040, 0xFFAA62),
        (0.76, 0.46, 0.34),
        (0.42, 0.73, 0.5),
        (0.95, 0.62, 0.42),
        (0.62, 0.24, 0.5),
    ),
    # Berry cheese under the northern lights
    Look(
        (0xF5A8D2, 0xF8B2D8, 0xF09ECC, 0xFABADE),
        (0.66, 0.42, 0.58),
        (0.3, 0.75, 0.72),
        (0.36, 0.72, 0.66),
        (0.16, 0.3, 0.56),
    ),
)


def look_for(level: int) -> Look:
    return LOOKS[(level - 1) // _LEVELS_A_LOOK % len(LOOKS)]
