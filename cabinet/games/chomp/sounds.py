"""Chomp's sounds and theme."""

from cabinet.kit.sounds import (
    FLUTE,
    SQUARE,
    VOWEL,
    Recipe,
    Samples,
    Style,
    bell,
    chip,
    envelope,
    horn,
    layer,
    marimba,
    noise,
    note_hz,
    oscillator,
    sweep,
    tune,
    vibrato,
)


def _pellet() -> Samples:
    c5 = note_hz("C5")
    return envelope(oscillator(sweep(0.09, 0.7 * c5, c5, c5, c5, c5), FLUTE), 0.003, 0.025)


def _power() -> Samples:
    rise = envelope(oscillator(vibrato(sweep(0.5, 196, 784), 18, 1.5), SQUARE), 0.02, release_s=0.1)
    return layer((0, 0.8 * rise), (0.4, tune("C6 E6 G6", 0.05, bell, 0.5)))


def _eaten() -> Samples:
    gulp = envelope(oscillator(sweep(0.16, 420, 110, 260), VOWEL))
    slide_whistle = envelope(
        oscillator(vibrato(sweep(0.5, 1100, 900, 260), 11, 0.7), FLUTE), 0.02, 0.35, 0.15
    )
    return layer((0, gulp), (0.12, slide_whistle))


def _dash() -> Samples:
    """A purr of air. Whole cycles in one second let it repeat without a seam."""
    flutter = 1 + 0.6 * oscillator(sweep(1, 12))
    hum_hz = vibrato(sweep(1, 196), 6, 0.5)
    return flutter * (0.6 * noise(1, 350, 1100) + oscillator(hum_hz - hum_hz.mean() + 196, FLUTE))


EFFECTS = {
    "pellet": Recipe(_pellet, -6, gap_s=0.06, steps=(0, 2, 4, 7, 9, 12, 9, 7, 4, 2)),
    "fruit": Recipe(lambda: tune("G5 E6", 0.06, bell, 0.3), -2, gap_s=0.1, steps=(0, 5, -7)),
    "power": Recipe(_power),
    "eaten": Recipe(_eaten, gap_s=0.15, cents=100),
    "time_up": Recipe(lambda: tune("C6 G5 E5 C5", 0.1, bell, 0.7), gap_s=1),
}
LOOPS = {"dash": Recipe(_dash, -3)}
THEME = Style(
    seed=5,
    bpm=132,
    verses=("CGAF", "CFAG", "CAFG"),
    bridges=("FGEA", "DFAG"),
    rhythms=("x.xx.xx.", "xx.x.xx.", "x..x.xxx", "x.x.xxx."),
    lead=chip,
    bridge_lead=horn,
    backing=marimba,
    strum=".x.x.x.x",
    bass="0.704.74",
    kick="X...X..x",
    snare="..X...X.",
    hat="xXxXxXxX",
)
