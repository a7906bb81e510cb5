"""Flat drawing, for a game's view."""

from cabinet.art.avatar import Chomper, draw_chompers, mark
from cabinet.art.controls import arrow, draw_controls
from cabinet.art.count_in import POP_S, draw_count_in, line_under, popped_in
from cabinet.art.easing import clamped, pop, settle, smooth, towards
from cabinet.art.palette import (
    BLUE,
    CREAM,
    GOLD,
    GREEN,
    GREY,
    INK,
    ORANGE,
    PANEL,
    PINK,
    SEAT_COLOURS,
    SEAT_TEXT_COLOURS,
    SKY,
    YELLOW,
)
from cabinet.art.panels import card, ring, shadow
from cabinet.art.sparks import Sparks
from cabinet.art.stage import PORTRAIT, RIM, Stage
from cabinet.art.timed_effects import TimedEffects
from cabinet.graphics import lettering
from cabinet.graphics.canvas import Canvas
from cabinet.graphics.geometry import SHORT_SIDE, WHITE, Area, Colour, faded, mixed, rgb
from cabinet.graphics.lettering import Label, label
from cabinet.graphics.shapes import Panel, arc, box, glow, halo, line, oval, panel, star
from cabinet.graphics.stamps import Life, Stamp
from cabinet.play.faces import Face
from cabinet.play.words import Words

__all__ = [
    "Area", "BLUE", "CREAM", "Canvas", "Chomper", "Colour", "Face", "GOLD", "GREEN", "GREY", "INK", "Label",
    "Life", "ORANGE", "PANEL", "PINK", "POP_S", "PORTRAIT", "Panel", "RIM", "SEAT_COLOURS",
    "SEAT_TEXT_COLOURS", "SHORT_SIDE", "SKY", "Sparks", "Stage", "Stamp", "TimedEffects", "WHITE", "Words",
    "YELLOW", "arc", "arrow", "box", "card", "clamped", "draw_chompers", "draw_controls", "draw_count_in",
    "faded", "glow", "halo", "label", "lettering", "line", "line_under", "mark", "mixed", "oval", "panel",
    "pop", "popped_in", "rgb", "ring", "settle", "shadow", "smooth", "star", "towards",
]  # fmt: skip
