"""A venue's colours, made safe: every ground is dark and all text is light, so any two of them contrast."""

from typing import Literal, NamedTuple

from cabinet.art.contrast import at_full_strength, darkened, lightened
from cabinet.art.palette import DUSK, GOLD, GREEN, INK, MIST, NIGHT, ORANGE, PANEL, PINK, SKY, YELLOW
from cabinet.graphics.geometry import WHITE, Colour, faded, mixed, rgb

# Luminances. The dimmest text has 4.5 to 1 against sky and cards, and 3 to 1 against a picture.
DIMMEST_TEXT = 0.375
BRIGHTEST_SKY = 0.036
BRIGHTEST_PICTURE = 0.09
_BRIGHTEST_CARD = 0.012
"""Before a card is tinged by its edge and lit from above."""
_BRIGHTEST_SKY_TOP = 0.007
_BRIGHTEST_INK = 0.004
_DIMMEST_MUTED = 0.5
_RAINBOW = tuple(mixed(colour, WHITE, 0.14) for colour in (YELLOW, PINK, SKY, ORANGE, GREEN))

PaletteName = Literal["night", "ocean", "forest", "ember", "berry", "slate"]
_READY_MADE: dict[PaletteName, tuple[Colour, Colour]] = {
    "ocean": (rgb(0x00508C), rgb(0x6FF0E0)),
    "forest": (rgb(0x0F5A3C), rgb(0xFFDD87)),
    "ember": (rgb(0x8C1420), rgb(0xFFC46B)),
    "berry": (rgb(0x7D1266), rgb(0xFFB3DE)),
    "slate": (rgb(0x3C4654), rgb(0x8FD3FF)),
}


class Palette(NamedTuple):
    """Seats, faces and a game's own pieces never take their colours from it."""

    sky_top: Colour = NIGHT
    sky_bottom: Colour = DUSK
    card: Colour = PANEL
    ink: Colour = INK
    """Of the phone pad's outlines and its message's ground."""
    accent: Colour = GOLD
    muted: Colour = MIST
    title: tuple[Colour, ...] = _RAINBOW
    """Of its letters, in turn."""

    def instead_of(self, colour: Colour) -> Colour:
        """`GOLD` and `MIST` stand for the accent and for muted text. Any other colour is itself."""
        if self is DEFAULT_PALETTE:
            return colour
        own = {GOLD[:3]: self.accent, MIST[:3]: self.muted}.get(colour[:3])
        return faded(own, colour[3]) if own else colour


DEFAULT_PALETTE = Palette()


def make_palette(
    name: PaletteName, main: Colour | None = None, accent: Colour | None = None, card: Colour | None = None
) -> Palette:
    """A ready-made palette, with any of the venue's own colours in place of its own."""
    ready_main, ready_accent = _READY_MADE.get(name, (None, None))
    palette = DEFAULT_PALETTE
    if main := main or ready_main:
        palette = palette._replace(
            sky_top=darkened(main, _BRIGHTEST_SKY_TOP),
            sky_bottom=darkened(main, BRIGHTEST_SKY),
            ink=darkened(main, _BRIGHTEST_INK),
            muted=lightened(mixed(at_full_strength(main), WHITE, 0.72), _DIMMEST_MUTED),
        )
    if card := card or main:
        palette = palette._replace(card=darkened(card, _BRIGHTEST_CARD))
    if accent := accent or ready_accent:
        accent = lightened(accent, DIMMEST_TEXT)
        palette = palette._replace(accent=accent, title=(accent,))
    return palette
