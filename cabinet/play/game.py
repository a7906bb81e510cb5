"""What the cabinet needs from a game. `docs/adding-a-game.md` walks through it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Protocol, TypeVar

from cabinet.art.stage import Stage
from cabinet.core.section import Section
from cabinet.graphics.geometry import Area
from cabinet.play.command import Command
from cabinet.play.controls import Controls, InputKind
from cabinet.play.cues import Cue, Loop
from cabinet.play.lessons import Lesson
from cabinet.play.rounds import Round, Setup, Strength

SettingsT = TypeVar("SettingsT", bound=Section)
RoundT = TypeVar("RoundT", bound=Round)
RoundT_contra = TypeVar("RoundT_contra", bound=Round, contravariant=True)
EventT_contra = TypeVar("EventT_contra", contravariant=True)

Bot = Callable[[], Command]
"""Looks at its round and decides, once a tick."""
Pilot = Callable[[Controls], Command]
"""Turns what one person does into their command, once a tick."""


class View(Protocol[RoundT_contra, EventT_contra]):
    """Draws one round. It may keep effects of its own, and never changes the round."""

    def notice(self, round_: RoundT_contra, events: Sequence[EventT_contra], stage: Stage) -> None:
        """Called after every tick."""

    def draw(self, round_: RoundT_contra, stage: Stage) -> None:
        """Draw the whole screen, `stage.blend` of the way from the last tick to this one."""


LONGEST_FRAME_S = 0.25
"""After a longer stall a game slows down, rather than jumping."""


@dataclass(frozen=True, slots=True)
class Traits:
    name: str
    """Also names its table in the settings, its theme and its table of words."""
    rules_version: int
    """Raised whenever the same seed and commands would give another round."""
    timed: bool = False
    """A score is a winning time in milliseconds, so less is better, and 0 is no win."""
    fills_seats: bool = True
    """Bots take the empty seats. If not, one seat has the main part, and the words need `how.others`."""
    shows_portrait: bool = False
    """It shows the lead player's face, so the cabinet asks them first."""
    analog: bool = False
    """Phones show an analog stick and a camera strip."""
    longest_frame_s: float = LONGEST_FRAME_S


class Game(Protocol[SettingsT, RoundT, EventT_contra]):
    @property
    def traits(self) -> Traits: ...

    @property
    def settings_type(self) -> type[SettingsT]: ...

    def new_round(self, settings: SettingsT, setup: Setup) -> RoundT: ...

    def bot(self, round_: RoundT, seat: int, strength: Strength, seed: int) -> Bot:
        """It may be made mid-round. It draws from a generator of its own, so that replays need no bots."""

    def pilot(self, round_: RoundT, seat: int, kind: InputKind) -> Pilot: ...

    def lessons(self, kind: InputKind) -> Sequence[Lesson]:
        """The short tutorial for one kind of input."""

    def practice(self, kind: InputKind) -> Sequence[Lesson]:
        """The long tutorial, which an operator can choose."""

    def cues(self, round_: RoundT, events: Sequence[EventT_contra]) -> Iterable[Cue]: ...

    def loops(self, round_: RoundT) -> frozenset[Loop]: ...

    def view(self, settings: SettingsT, stage: Stage) -> View[RoundT, EventT_contra]:
        """Called for each round. What is costly to make belongs in `stage.canvas.kept`."""

    def draw_emblem(self, stage: Stage, area: Area) -> None:
        """A small animated picture that says what the game is, for the lobby. `area` is square."""

    def summary(self, round_: RoundT) -> dict[str, object]:
        """A finished round's line in `cabinet simulate --json`."""
