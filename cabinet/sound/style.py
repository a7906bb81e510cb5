"""What a theme is like, for the composer. All use the white keys only, as the effects do."""

from collections.abc import Callable
from dataclasses import dataclass

from cabinet.sound.synth import Samples

Instrument = Callable[[float, float], Samples]


@dataclass(frozen=True, slots=True)
class Style:
    """Patterns have one mark for each eighth note of a bar, and a dot is a rest.

    A digit is a step of the scale above the chord's root. On a drum, X is loud and x is soft.
    """

    seed: int
    bpm: float
    verses: tuple[str, ...]
    """Runs of four chords, by their roots. The seed picks one."""
    bridges: tuple[str, ...]
    rhythms: tuple[str, ...]
    """Four or more bars that the melody may use."""
    lead: Instrument
    bridge_lead: Instrument
    backing: Instrument
    strum: str
    bass: str
    kick: str
    snare: str
    hat: str
    swing: float = 0.0
    """How late the off-beats are, as a share of an eighth note."""

    @property
    def beats_per_bar(self) -> int:
        return len(self.kick) // 2

    @property
    def bar_s(self) -> float:
        return self.beats_per_bar * 60 / self.bpm
