"""All that a game may import. This module has what rules need, and knows no screen.

`draw` has flat drawing, `solids` 3D drawing, `sounds` synthesis, and `conformance` the test.
"""

from cabinet.core.section import Applies, Section, setting
from cabinet.play.command import IDLE, SEATS, TICK_S, TICKS_PER_S, ZERO, Command, Direction, Vector
from cabinet.play.controls import Controls, InputKind
from cabinet.play.cues import Cue, Effect
from cabinet.play.game import Bot, Game, Outcome, Pad, Pilot, Players, Signal, View, seconds_text
from cabinet.play.lessons import Lesson
from cabinet.play.rounds import COUNT_IN_S, Counted, Phase, Round, Setup, Started, Strength

__all__ = [
    "Applies", "Bot", "COUNT_IN_S", "Command", "Controls", "Counted", "Cue", "Direction", "Effect", "Game",
    "IDLE", "InputKind", "Lesson", "Outcome", "Pad", "Phase", "Pilot", "Players", "Round", "SEATS",
    "Section", "Setup", "Signal", "Started", "Strength", "TICKS_PER_S", "TICK_S", "Vector", "View", "ZERO",
    "seconds_text", "setting",
]  # fmt: skip
