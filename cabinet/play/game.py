"""What a game declares to the cabinet."""

from __future__ import annotations

import math
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from enum import Enum, Flag, auto
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from cabinet.core.section import Section
from cabinet.play.command import SEATS, Command, Direction
from cabinet.play.controls import Controls, InputKind
from cabinet.play.cues import Cue, Effect
from cabinet.play.lessons import Lesson
from cabinet.play.rounds import Counted, Round, Setup, Started, Strength

if TYPE_CHECKING:
    from cabinet.art.stage import Stage
    from cabinet.graphics.geometry import Area
    from cabinet.play.words import Words

SettingsT = TypeVar("SettingsT", bound=Section)
RoundT = TypeVar("RoundT", bound=Round)

Bot = Callable[[], Command]
"""Looks at its round and decides, once a tick."""
Pilot = Callable[[Controls], Command]
"""Turns what one person does into their command, once a tick."""

LONGEST_FRAME_S = 0.25
_HOW_TO_S = 4.4


@dataclass(frozen=True, slots=True)
class Players:
    fewest: int = 1
    """Bots make up this number."""
    most: int = SEATS
    """Any more people take turns."""
    bots: bool = True
    """Bots take every empty place, up to `most`."""
    lead: bool = False
    """One seat has the main part. The others are shown the phrase `how.others`."""
    in_demo: int = 1
    """Attract mode shows at least this many bots, where a round could do with fewer."""

    def seats(self, people: Sequence[int] = ()) -> tuple[int, ...]:
        """The seats in play, given the people's in the order of their claim."""
        count = self.most if self.bots else min(self.most, max(self.fewest, len(people)))
        return tuple(sorted([*dict.fromkeys([*people, *range(SEATS)])][:count]))


class Signal(Flag):
    """What a game reads from `Controls`."""

    TURN = auto()
    """`steer` and `stick`: a turned head, a stick or the arrows."""
    LEAN = auto()
    MOUTH = auto()
    """`mouth`, and `a` for a face."""
    BUTTONS = auto()


class Pad(Enum):
    """The controls on a phone."""

    ARROWS = auto()
    """Four arrows, A and B."""
    ORBIT = auto()
    """An analog stick, a strip to drag, A and B."""
    STICK = auto()
    """An analog stick alone."""


class Outcome(Enum):
    RANKED = auto()
    """The highest score wins."""
    TIMED = auto()
    """A score is a winning time in milliseconds, so less is better, and 0 is no win."""
    TEAM = auto()
    """All win or lose together, by `Round.won`. The sum of their scores goes on the board."""


class View(ABC, Generic[RoundT]):
    """Draws one round. It may keep effects of its own, and never changes the round."""

    def notice(self, round_: RoundT, events: Sequence[Any], stage: Stage) -> None:
        """Called after every tick."""

    @abstractmethod
    def draw(self, round_: RoundT, stage: Stage) -> None:
        """Draw the whole screen, `stage.blend` of the way from the last tick to this one."""


class NoSettings(Section):
    """This game has nothing to set."""


class Game(ABC, Generic[SettingsT, RoundT]):
    """An entry point in the group `facecade.games` names an instance. Its assets lie beside its module."""

    name: str
    """That of its entry point. It also names its table of settings, its phrases and its theme."""
    rules_version = 1
    """Raise it whenever the same seed and commands would give another round."""
    players = Players()
    signals = Signal.TURN | Signal.MOUTH | Signal.BUTTONS
    outcome = Outcome.RANKED
    settings_type: type[Any] = NoSettings
    consent_phrase: str | None = None
    """The key of the question that asks for the lead player's portrait. With none, nobody is asked."""
    longest_frame_s = LONGEST_FRAME_S
    """After a longer stall the game slows down, rather than jumping."""

    @property
    def package(self) -> str:
        return sys.modules[type(self).__module__].__package__ or type(self).__module__

    @property
    def folder(self) -> Traversable:
        return files(self.package)

    @abstractmethod
    def new_round(self, settings: SettingsT, setup: Setup) -> RoundT: ...

    @abstractmethod
    def bot(self, round_: RoundT, seat: int, strength: Strength, seed: int) -> Bot:
        """It may be made mid-round. It draws from a generator of its own, so that replays need no bots."""

    @abstractmethod
    def pilot(self, round_: RoundT, seat: int, kind: InputKind) -> Pilot: ...

    @abstractmethod
    def view(self, settings: SettingsT, stage: Stage) -> View[RoundT]:
        """Called for each round. What is costly to make belongs in `stage.canvas.kept`."""

    @abstractmethod
    def draw_emblem(self, stage: Stage, area: Area) -> None:
        """A small animated picture that says what the game is. `area` is square."""

    def highest_level(self, settings: SettingsT) -> int:
        """`Round.won` leads to the next level. Those after the first have scores of their own each day."""
        return 1

    def pad(self, lead: bool) -> Pad:
        """`lead` is true for every seat of a game that has no lead."""
        return Pad.ARROWS

    def lessons(self, kind: InputKind) -> Sequence[Lesson]:
        """The short tutorial for one kind of input. With none, play starts at once."""
        return ()

    def practice(self, kind: InputKind) -> Sequence[Lesson]:
        """The long tutorial, which an operator can choose."""
        return self.lessons(kind)

    def how_to(self, kind: InputKind, age_s: float) -> Controls:
        """What the drawn player on the how-to card does: left, right, and two chomps if those count."""
        beat = age_s % _HOW_TO_S / _HOW_TO_S * 4
        swing = min(1.0, 1.8 * math.sin(beat % 1 * math.pi))
        if beat >= 2 and self.signals & (Signal.MOUTH if kind is InputKind.FACE else Signal.BUTTONS):
            return Controls(a=swing > 0.7, mouth=swing)
        way = Direction.LEFT if beat % 2 < 1 else Direction.RIGHT
        amount = (way.value[0] * swing, 0.0)
        return (
            Controls(lean=amount)
            if kind is InputKind.FACE and Signal.LEAN in self.signals
            else Controls(way, amount)
        )

    def cue(self, round_: RoundT, event: Any) -> Cue | None:
        """The sound of an event."""
        return {Counted: Cue(Effect.COUNT), Started: Cue(Effect.GO)}.get(type(event))

    def loops(self, round_: RoundT) -> Collection[str]:
        """The sounds that are going on, each as `GAME.KEY` for one of the `LOOPS` in its `sounds.py`."""
        return ()

    def write_score(self, words: Words, score: int) -> str:
        return seconds_text(words, score) if self.outcome is Outcome.TIMED else str(score)

    def summary(self, round_: RoundT) -> dict[str, object]:
        """A finished round's line in `cabinet simulate --json`."""
        return ({"won": round_.won} if self.outcome is Outcome.TEAM else {}) | {"scores": list(round_.scores)}


AnyGame = Game[Any, Any]


def seconds_text(words: Words, milliseconds: int) -> str:
    """Empty for 0, which is no time."""
    whole, thousandths = divmod(milliseconds, 1000)
    return words("sign.seconds", whole=whole, hundredths=f"{thousandths // 10:02}") if milliseconds else ""
