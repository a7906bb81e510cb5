"""One player's state, and how they move."""

from dataclasses import dataclass

from cabinet.games.chomp.rules.field import Field
from cabinet.kit import ZERO, Command, Vector

_BANK_LIMIT = 2.0


@dataclass(frozen=True, slots=True)
class Glide:
    """A ride straight across the screen, fast at first."""

    start: Vector
    end: Vector
    starts_at: int
    length: int

    def place_at(self, tick: int) -> Vector:
        left = 1 - (tick - self.starts_at) / self.length
        (x0, y0), (x1, y1) = self.start, self.end
        return (x1 + (x0 - x1) * left * left, y1 + (y0 - y1) * left * left)


@dataclass(slots=True, eq=False)
class Player:
    seat: int
    x: float
    y: float
    glide: Glide | None = None
    direction: Vector = ZERO
    """One step along an axis, or zero until they first turn."""
    mouth_open: bool = False
    bank: float = 0.0
    """Slots of extra movement, earned by chomping."""
    moved: Vector = ZERO
    """In the last tick, leaving out any jump across an edge."""
    dashing: bool = False
    """They spent from the bank in the last tick."""
    safe_until: int = 0

    def obey(self, command: Command, banking: bool) -> None:
        across, down = command.move
        if abs(down) > abs(across):
            self.direction = (0.0, 1.0 if down > 0 else -1.0)
        elif across:
            self.direction = (1.0 if across > 0 else -1.0, 0.0)
        if command.action != self.mouth_open:
            self.mouth_open = command.action
            if banking and self.bank < _BANK_LIMIT:
                self.bank += 1

    def advance(self, field: Field, base_step: float, bank_step: float, pace: float) -> None:
        if self.direction == ZERO:
            return
        spent = min(self.bank, bank_step)
        self.bank -= spent
        self.dashing = spent > 0
        step = (base_step + spent) * pace
        self.moved = across, down = (self.direction[0] * step, self.direction[1] * step)
        self.x = (self.x + across) % field.width
        self.y = (self.y + down) % field.height

    def ride(self, glide: Glide, tick: int) -> None:
        x, y = glide.place_at(tick)
        self.moved = (self.moved[0] + x - self.x, self.moved[1] + y - self.y)
        self.x, self.y = x, y
        if tick >= glide.starts_at + glide.length:
            self.glide = None
