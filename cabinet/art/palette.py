"""The cabinet's colours. Players' are from the Okabe–Ito palette, which suits colour-blind people."""

from cabinet.graphics.geometry import WHITE, mixed, rgb

INK = rgb(0x0D0E2B)
NIGHT = rgb(0x0D1030)
DUSK = rgb(0x3A1F6E)
PANEL = rgb(0x191C4D)
CREAM = rgb(0xFFF6E0)
MIST = rgb(0xB9BDF0)
GOLD = rgb(0xFFC933)
WARNING = rgb(0xFF8A5C)
GREY = rgb(0x8E90A6)

YELLOW = rgb(0xF0E442)
PINK = rgb(0xCC79A7)
GREEN = rgb(0x009E73)
ORANGE = rgb(0xE69F00)
SKY = rgb(0x56B4E9)
BLUE = rgb(0x0072B2)
VERMILION = rgb(0xD55E00)

SEAT_COLOURS = (YELLOW, PINK, GREEN, ORANGE)
SEAT_TEXT_COLOURS = tuple(mixed(colour, WHITE, 0.3) for colour in SEAT_COLOURS)
"""Light enough to read on a dark card."""
