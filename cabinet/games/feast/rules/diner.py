"""One player at the table."""

from dataclasses import dataclass

from cabinet.kit import TICK_S, TICKS_PER_S, Command

CATCH = 0.42
"""Food this near to a mouth goes in."""
STREAK = 5
"""After this many catches in a row, each counts double."""
_SPEED = 6.0
_LATE_BITE = round(0.25 * TICKS_PER_S)
"""A mouth that has only just shut still catches, so a tap of a button or an early chomp is enough."""
_MOUTHFUL = round(0.5 * TICKS_PER_S)
"""After a catch, an open mouth has room for this long. Then it must shut to swallow."""
_BURN = round(1.6 * TICKS_PER_S)


@dataclass(slots=True)
class Diner:
    seat: int
    place: float = 0.0
    place_before: float = 0.0
    open: bool = False
    streak: int = 0
    burning: int = 0
    """Ticks until they can eat again, after a chilli."""
    away: bool = False
    """Their person has left. A bot keeps the seat for them, and what it eats does not count."""
    _had_person: bool = False
    _shut_for: int = _LATE_BITE
    _holding_for: int | None = None
    """Ticks since the first catch of this opening."""

    @property
    def biting(self) -> bool:
        return self._shut_for < _LATE_BITE and not self.burning

    @property
    def fresh(self) -> bool:
        """Nothing has gone in since the mouth opened."""
        return self._holding_for is None

    @property
    def full(self) -> bool:
        return self._holding_for is not None and self._holding_for >= _MOUTHFUL

    @property
    def doubling(self) -> bool:
        return self.streak >= STREAK

    def under(self, place: float) -> bool:
        return abs(place - self.place) <= CATCH

    def follow(self, command: Command) -> None:
        """`move` says where to be, and not which way to go."""
        self._had_person |= command.person
        self.away = self._had_person and not command.person
        gap, step = max(-1.0, min(1.0, command.move[0])) - self.place, _SPEED * TICK_S
        self.place_before = self.place
        self.place += max(-step, min(step, gap))
        if command.action and not self.open:
            self._holding_for = None
        elif self._holding_for is not None:
            self._holding_for += 1
        self.open = command.action
        self._shut_for = 0 if self.open else self._shut_for + 1
        self.burning = max(0, self.burning - 1)

    def take_bite(self) -> None:
        self._holding_for = self._holding_for or 0

    def burn(self) -> None:
        self.burning, self.streak = _BURN, 0
