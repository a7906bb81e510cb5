"""Maze's sounds and theme."""

from cabinet.kit.sounds import (
    BRASS,
    VOWEL,
    Recipe,
    Samples,
    Style,
    chip,
    envelope,
    fanfare,
    horn,
    keys,
    layer,
    marimba,
    noise,
    note_hz,
    oscillator,
    sweep,
    tune,
    vibrato,
)


def _meow(hz: float, seconds: float) -> Samples:
    """The mouth opens and closes: a thin "ee", a full "ah", then a round "oo"."""
    pitch = vibrato(sweep(seconds, 0.8 * hz, 1.2 * hz, 1.15 * hz, hz, 0.72 * hz), 7, 0.15)
    mouth = sweep(seconds, 0.05, 0.8, 1, 0.3, 0.02)
    return envelope(oscillator(pitch, VOWEL) * mouth + 0.5 * oscillator(pitch), 0.04, release_s=0.15)


def _lose() -> Samples:
    droop = envelope(oscillator(vibrato(sweep(0.8, 330, 330, 300), 6, 0.4), BRASS), 0.02, 0.7, 0.3)
    return layer((0, tune("G4 F#4 F4", 0.24, horn, 0.22)), (0.72, droop))


def _step() -> Samples:
    pad = envelope(oscillator(sweep(0.05, 520, 300)), 0.002, 0.012)
    return pad + 0.3 * envelope(noise(0.05, 900, 2800), 0.002, 0.008)


EFFECTS = {
    "start": Recipe(lambda: tune("A4 C5 E5 A5", 0.08, chip, 0.12), -1),
    "cats": Recipe(lambda: layer((0, _meow(620, 0.6)), (0.3, 0.7 * _meow(470, 0.65))), gap_s=1, cents=80),
    "step": Recipe(_step, -11, gap_s=0.09, cents=90, steps=(0, -2)),
    "warning": Recipe(lambda: tune("E5 F5 E5 F5", 0.08, chip, 0.08), -1, gap_s=0.6),
    "tick": Recipe(lambda: marimba(note_hz("E6"), 0.09), -2, cents=5),
    "win": Recipe(lambda: fanfare("C5 E5 G5 A5 G5", "E5 G5 C6"), gap_s=1),
    "lose": Recipe(_lose, -1, gap_s=1),
}
# A chase on tiptoe, in A minor.
THEME = Style(
    seed=3,
    bpm=148,
    verses=("AAFG", "AFDE", "AGFE"),
    bridges=("DAFE", "FGDE"),
    rhythms=("x.x.xx.x", "xxx.x.x.", "x..xx.x.", "x.xxx..x"),
    lead=marimba,
    bridge_lead=chip,
    backing=keys,
    strum="x..x..x.",
    bass="0.0.4.04",
    kick="X..xX...",
    snare="..X...X.",
    hat="XxXxXxXx",
    swing=0.12,
)
