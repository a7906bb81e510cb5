"""Feast's sounds and theme."""

from cabinet.kit.sounds import (
    BRASS,
    FLUTE,
    VOWEL,
    Recipe,
    Samples,
    Style,
    bell,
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
    whistle,
)


def _crunch() -> Samples:
    return layer(*((n * 0.022, 0.7**n * envelope(noise(0.04, 900, 4200), 0.002, 0.008)) for n in range(3)))


def _munch() -> Samples:
    return layer((0, 0.6 * _crunch()), (0.02, marimba(note_hz("C5"), 0.2)))


def _gulp() -> Samples:
    throat = envelope(oscillator(sweep(0.18, 480, 150, 340), VOWEL))
    return layer((0, _crunch()), (0.04, 0.6 * throat), (0.2, tune("G5 C6 E6", 0.06, bell, 0.35)))


def _slurp() -> Samples:
    lips = oscillator(vibrato(sweep(0.2, 380, 520, 1050), 38, 2), FLUTE)
    return envelope(lips + 0.3 * noise(0.2, 1400, 3600), 0.03, release_s=0.04)


def _sizzle() -> Samples:
    hiss = envelope(noise(0.5, 2500, 6000), 0.05, 0.2, 0.1)
    return layer((0, tune("A#5 E5 A#5 E5", 0.11, whistle, 0.11)), (0, 0.3 * hiss))


def _burn() -> Samples:
    """A roar of flame, and a kettle that comes to the boil."""
    roar = envelope(noise(1.0, 220, 1500), 0.04, 0.35, 0.3)
    kettle = envelope(
        oscillator(vibrato(sweep(0.9, 620, 1350, 1500, 1400), 9, 0.6), FLUTE), 0.1, release_s=0.25
    )
    return layer((0, roar), (0.08, 0.5 * kettle))


def _splat(seconds: float) -> Samples:
    thud = envelope(oscillator(sweep(seconds, 330, 120), FLUTE), 0.002, seconds / 5)
    return thud + 0.7 * envelope(noise(seconds, 500, 2600), 0.003, seconds / 6)


def _pie() -> Samples:
    return layer((0, _splat(0.3)), (0.26, 0.45 * tune("G4 D#4", 0.16, horn, 0.15)))


def _boing() -> Samples:
    return envelope(oscillator(vibrato(sweep(0.3, 220, 400, 460), 19, 2.2), FLUTE), 0.003, 0.09)


def _burp() -> Samples:
    # A low, wavering buzz, whose overtones carry it on a television's speakers.
    pitch = vibrato(sweep(0.6, 105, 150, 135, 110, 80), 31, 1.6)
    burp = envelope(
        oscillator(pitch, VOWEL) + oscillator(3 * pitch, VOWEL) * sweep(0.6, 0.3, 1, 0.2),
        0.03,
        release_s=0.12,
    )
    return layer((0, 0.5 * burp), (0.68, tune("C5 E5 G5 C6", 0.09, bell, 0.9)))


def _rumble() -> Samples:
    """An empty stomach."""
    gurgle = envelope(
        oscillator(vibrato(sweep(0.8, 210, 140, 190, 110), 13, 2.5), BRASS), 0.08, release_s=0.3
    )
    return layer((0, 0.6 * gurgle), (0.8, tune("E5 D5 C5", 0.17, marimba, 0.4)))


EFFECTS = {
    "toss": Recipe(lambda: envelope(oscillator(sweep(0.13, 390, 780)), 0.02), -10, gap_s=0.2, cents=120),
    "sizzle": Recipe(_sizzle, -4, gap_s=0.5),
    "munch": Recipe(_munch, -3, gap_s=0.06, steps=(0, 2, 4, 7, 9, 12, 9, 7, 4, 2)),
    "gulp": Recipe(_gulp, -1, gap_s=0.15),
    "slurp": Recipe(_slurp, -4, gap_s=0.08, steps=(0, 2, 4, 5, 7)),
    "burn": Recipe(_burn, gap_s=0.3, cents=100),
    "pie": Recipe(_pie, gap_s=0.2),
    "boing": Recipe(_boing, -5, gap_s=0.15, cents=150),
    "splat": Recipe(lambda: _splat(0.12), -10, gap_s=0.12, cents=200),
    "streak": Recipe(lambda: tune("C5 E5 G5 C6 E6", 0.05, bell, 0.45), -2, gap_s=0.4),
    "dinner_bell": Recipe(lambda: tune("G5 C6 G5 C6 G5 C6", 0.11, bell, 0.6), gap_s=1),
    "full": Recipe(lambda: fanfare("C5 E5 G5", "E5 G5 C6"), gap_s=1),
    "burp": Recipe(_burp, gap_s=1),
    "rumble": Recipe(_rumble, -1, gap_s=1),
}
# A kitchen polka: an oom-pah bass under a whistled tune.
THEME = Style(
    seed=11,
    bpm=124,
    verses=("CFGC", "CAFG", "CFDG"),
    bridges=("FCDG", "AEFG"),
    rhythms=("x.xxx.x.", "xxx.xxx.", "x.x.xx.x", "xx.xx.x."),
    lead=whistle,
    bridge_lead=marimba,
    backing=keys,
    strum=".x.x.x.x",
    bass="0.4.0.4.",
    kick="X...X...",
    snare="..x...Xx",
    hat=".X.X.X.X",
    swing=0.18,
)
