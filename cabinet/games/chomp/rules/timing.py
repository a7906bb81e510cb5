"""A round's timetable, in ticks."""

from cabinet.play.command import TICKS_PER_S


def ticks(seconds: float) -> int:
    return round(seconds * TICKS_PER_S)


OPENING_GLIDE = ticks(2.61)
FIRST_FILL_AT = ticks(1)
PLAY_AT = ticks(4)
GO_SIGNAL = ticks(1)
ENDING = ticks(1.25)
GLIDE_HOME = ticks(1.5)
SAFE_AT_HOME = ticks(0.75)
