"""The cabinet's small band, which plays the effects and the themes. Pitched ones take `(hz, seconds)`."""

from cabinet.sound.synth import (
    BRASS,
    FLUTE,
    SQUARE,
    Samples,
    envelope,
    layer,
    noise,
    oscillator,
    sweep,
    vibrato,
)


def _struck(hz: float, seconds: float, *partials: tuple[float, float, float]) -> Samples:
    """Each partial is a multiple of `hz`, a strength and a half-life."""
    return layer(
        *(
            (0, strength * envelope(oscillator(sweep(seconds, hz * multiple)), 0.002, half_life_s))
            for multiple, strength, half_life_s in partials
        )
    )


def marimba(hz: float, seconds: float) -> Samples:
    return _struck(hz, seconds, (1, 1, 0.08), (2, 0.2, 0.05), (4, 0.35, 0.02))


def bell(hz: float, seconds: float) -> Samples:
    ring_s = seconds / 4
    return _struck(
        hz, seconds, (1, 1, ring_s), (2, 0.35, ring_s / 2), (3, 0.15, ring_s / 3), (5.4, 0.08, 0.02)
    )


def keys(hz: float, seconds: float) -> Samples:
    return _struck(
        hz, seconds, (1, 1, 0.4), (2, 0.5, 0.25), (3, 0.22, 0.12), (4, 0.12, 0.08), (7, 0.05, 0.03)
    )


def chip(hz: float, seconds: float) -> Samples:
    return envelope(oscillator(vibrato(sweep(seconds, hz), 5.5, 0.08), SQUARE), half_life_s=0.45)


def horn(hz: float, seconds: float) -> Samples:
    return envelope(oscillator(vibrato(sweep(seconds, hz), 5, 0.1), BRASS), 0.015, 0.6, seconds / 3)


def whistle(hz: float, seconds: float) -> Samples:
    return envelope(oscillator(vibrato(sweep(seconds, hz), 5.2, 0.14), FLUTE), 0.02, 1.2, 0.05)


def bass(hz: float, seconds: float) -> Samples:
    # The overtones carry the line on a television's small speakers.
    steady = sweep(seconds, hz)
    body = envelope(oscillator(steady, FLUTE), half_life_s=0.5)
    return body + 0.7 * envelope(oscillator(steady, BRASS), half_life_s=0.09)


def kick() -> Samples:
    thump = envelope(oscillator(sweep(0.2, 190, 70, 55, 48, 45), FLUTE), 0.002, 0.045)
    return layer((0, thump), (0, 0.15 * envelope(noise(0.03, 900, 3500), 0.001, 0.005)))


def snare() -> Samples:
    skin = envelope(oscillator(sweep(0.1, 240, 180)), 0.002, 0.02)
    return layer((0, 0.7 * skin), (0, 0.7 * envelope(noise(0.18, 1100, 6500), 0.002, 0.028)))


def hat() -> Samples:
    return envelope(noise(0.08, 5500, 9000), 0.001, 0.012)


def cymbal() -> Samples:
    return envelope(noise(1.2, 3500, 8500), 0.003, 0.16, 0.3)
