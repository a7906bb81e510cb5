"""What each theme is like. All use the white keys only, as the effects do."""

from collections.abc import Callable
from dataclasses import dataclass

from cabinet.sound.instruments import bell, chip, horn, keys, marimba, whistle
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
    """Bars that the melody may use."""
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


STYLES = {
    # Staff hear this all day, so it strolls.
    "attract": Style(
        seed=11,
        bpm=100,
        verses=("CAFG", "CEFG", "CADG"),
        bridges=("FEDG", "AEFG"),
        rhythms=("x..xx.x.", "x.x..xx.", "..xxx.x.", "x...x.x."),
        lead=bell,
        bridge_lead=whistle,
        backing=keys,
        strum="x..x....",
        bass="0...4..0",
        kick="X...x...",
        snare="..x...x.",
        hat="x.xxx.xx",
        swing=0.28,
    ),
    "chomp": Style(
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
    ),
    # A chase on tiptoe, in A minor.
    "maze": Style(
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
    ),
}
