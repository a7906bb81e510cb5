"""What the cabinet remembers from the first chomp until it is back in attract mode."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from cabinet.play.controls import Controller
from cabinet.play.faces import ConsentToken
from cabinet.storage.scores import Placing
from cabinet.visit.seating import Seat


@dataclass(frozen=True, slots=True)
class Standing:
    """One seat's result."""

    seat: int
    score: int
    person: Seat | None = None
    """None for a bot."""
    placing: Placing = field(default_factory=Placing)
    earned: int = 0
    """The part of the score that counts for the high scores."""


@dataclass(slots=True)
class Visit:
    game: str
    rounds: int = 0
    lead: int = -1
    """The seat that last had the main part."""
    taught: set[tuple[Controller, str]] = field(default_factory=set)
    """Who knows which game."""
    levels: dict[tuple[Controller, str], int] = field(default_factory=dict)
    """Who has reached which level of which game."""
    portraits: dict[ConsentToken, NDArray[np.uint8] | None] = field(default_factory=dict)
    """Everybody who has been asked, with its picture if the answer was yes."""
    standings: tuple[Standing, ...] = ()
    """The last round's, best first."""
    team: Standing | None = None
    """Their total, if they played as a team."""
    won: bool = False
    """Whether a team won it, or a level was won."""

    def knows(self, seat: Seat) -> bool:
        return (seat.controller, self.game) in self.taught

    def learn(self, seat: Seat) -> None:
        self.taught.add((seat.controller, self.game))

    def level(self, seats: Iterable[Seat]) -> int:
        """Friends go on together, and those who come after them begin at the first."""
        return max((self.levels.get((seat.controller, self.game), 1) for seat in seats), default=1)

    def reach(self, level: int, seats: Iterable[Seat]) -> None:
        self.levels |= {(seat.controller, self.game): level for seat in seats}

    def forget_all_but(self, seats: Collection[Seat]) -> None:
        """New players can keep a visit going all day, and whoever has left takes their portrait with them."""
        controllers, faces = {seat.controller for seat in seats}, {seat.face_id for seat in seats}
        self.taught = {lesson for lesson in self.taught if lesson[0] in controllers}
        self.levels = {who: level for who, level in self.levels.items() if who[0] in controllers}
        self.portraits = {token: portrait for token, portrait in self.portraits.items() if token[0] in faces}
