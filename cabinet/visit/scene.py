"""What the flow needs from a scene."""

from abc import ABC, abstractmethod
from enum import Enum, auto
from typing import ClassVar, Generic, TypeVar

from cabinet.play.command import TICK_S
from cabinet.play.controls import InputKind
from cabinet.play.cues import Ambience
from cabinet.visit.context import HasStage
from cabinet.visit.match import Match

NeedsT = TypeVar("NeedsT", bound=HasStage)

SHORTEST_S = 0.7
"""No scene is skipped sooner, so that mashing Start cannot make the screen flash."""
_MENU_MUSIC = Ambience("attract")


class Ending(Enum):
    DONE = auto()
    DESERTED = auto()


class Step(Enum):
    """The parts of a visit. Consent and the tutorial are passed over when they are not due."""

    LOBBY = auto()
    CONSENT = auto()
    TUTORIAL = auto()
    ROUND = auto()
    RESULTS = auto()


class Scene(ABC, Generic[NeedsT]):
    name: ClassVar[str]
    """As `cabinet status` gives it."""
    successor = Step.LOBBY
    """What follows `Ending.DONE`."""
    demo = False
    """Nobody is using the cabinet, and any round on show is the bots'."""
    needs_visitors = True
    """It ends when they have all gone quiet."""
    game_controls = False
    """People steer as they do in the game: with its pad, or with a borrowed head."""
    live = False
    """Scores are at stake, so it pauses without the focus, and no lamp invites anybody."""
    waits_for_phones = True
    """It stands still, with a last call, while its only players may be in another app."""
    before_consent = False
    """A player whose consent has lapsed should chomp again now, to be asked for a portrait."""
    offers_rematch = False

    def __init__(self, context: NeedsT) -> None:
        self.context = context
        self.match: Match | None = None
        """The round that it shows."""
        self._began_s = context.stage.time_s

    @property
    def age_s(self) -> float:
        return self.context.stage.time_s - self._began_s

    @property
    def ambience(self) -> Ambience:
        return _MENU_MUSIC

    @property
    def filmed(self) -> tuple[int | None, ...]:
        """By seat, the faces that it wants close-ups of."""
        return ()

    @property
    def scores(self) -> dict[int, tuple[InputKind, int]]:
        """By seat, what played and its score. The reports put those who are present over it."""
        match = self.match
        return {seat: (InputKind.BOT, match.scores[seat]) for seat in match.seats} if match else {}

    def has_side_part(self, seat: int) -> bool:
        return False

    def pad_message(self, seat: int, idle: bool) -> str:
        """The key of the phrase on that seat's phone."""
        return "phone.idle" if idle else self._pad_message(seat)

    def _pad_message(self, seat: int) -> str:
        return "phone.playing"

    def stand_still(self) -> None:
        """Called in place of `tick`. It stops growing older once it has faded in."""
        if self.age_s > SHORTEST_S:
            self._began_s += TICK_S

    @abstractmethod
    def tick(self) -> Ending | None: ...

    @abstractmethod
    def draw(self) -> None: ...
