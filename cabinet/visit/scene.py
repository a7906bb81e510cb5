"""What the flow needs from a scene."""

from abc import abstractmethod
from enum import Enum, auto
from typing import ClassVar

from cabinet.play.command import TICK_S
from cabinet.play.cues import Ambience
from cabinet.visit.context import SceneContext
from cabinet.visit.match import Match

SHORTEST_S = 0.7
"""No scene is skipped sooner, so that mashing Start cannot make the screen flash."""
_MENU_MUSIC = Ambience("attract")


class Ending(Enum):
    DONE = auto()
    DESERTED = auto()


class Scene:
    """Not an `ABC`, whose slow `isinstance` each frame would pay for. mypy enforces the abstract methods."""

    name: ClassVar[str]
    """As `cabinet status` gives it."""

    def __init__(self, context: SceneContext) -> None:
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

    def stand_still(self) -> None:
        """Called in place of `tick`. It stops growing older once it has faded in."""
        if self.age_s > SHORTEST_S:
            self._began_s += TICK_S

    @abstractmethod
    def tick(self) -> Ending | None: ...

    @abstractmethod
    def draw(self) -> None: ...
