"""A round's timetable, in ticks."""

from cabinet.kit import COUNT_IN_S, TICKS_PER_S


def ticks(seconds: float) -> int:
    return round(seconds * TICKS_PER_S)


OPENING_GLIDE = ticks(2.61)
FIRST_FILL_AT = ticks(1)
PLAY_AT = ticks(COUNT_IN_S)
GO_SIGNAL = ticks(1)
GLIDE_HOME = ticks(1.5)
SAFE_AT_HOME = ticks(0.75)
