"""One player's stick and buttons, whether they are pins, keys or a pad."""

import math

from cabinet.inputs.latch import Latch
from cabinet.inputs.roles import PANEL_ROLES, STICK, Role
from cabinet.play.command import ZERO, Direction
from cabinet.play.controls import AT_REST, Controls

_DIRECTIONS = {role: Direction[role.name] for role in STICK}
_AXES = (
    (Role.LEFT, Role.RIGHT),
    (Role.UP, Role.DOWN),
    (Role.LOOK_LEFT, Role.LOOK_RIGHT),
    (Role.LOOK_UP, Role.LOOK_DOWN),
)
_PUSHES = {
    role: (axis, sign) for axis, roles in enumerate(_AXES) for sign, role in zip((-1, 1), roles, strict=True)
}
_JOINING = frozenset(PANEL_ROLES)
_A, _B, _START = Role.A, Role.B, Role.START


class Panel:
    def __init__(self) -> None:
        self._latches = {role: Latch() for role in Role}
        self._amounts = dict.fromkeys(Role, 0.0)
        """How far each is pushed, or last was: a flick between two ticks keeps its strength."""
        self._order: list[Role] = []
        """Every role that has been pressed, the newest first."""
        self._held: list[Role] = []
        self._controls = AT_REST
        self._settled = True

    def set(self, role: Role, amount: float, *, fresh: bool = False) -> None:
        """`fresh` marks a new press, which counts even if another key with this role is down already."""
        if fresh:
            if role in self._order:
                self._order.remove(role)
            self._order.insert(0, role)
            if role not in STICK:
                self._latches[role].set(False)
        if amount:
            self._amounts[role] = amount
        self._latches[role].set(amount > 0)
        self._settled = False

    def tick(self) -> Controls:
        if self._settled:
            return self._controls
        held, pressed = [], []
        for role in self._order:
            if self._latches[role].tick():
                held.append(role)
                if role not in self._held:
                    pressed.append(role)
        self._settled, self._held = not pressed and len(held) == len(self._held), held
        joining = not _JOINING.isdisjoint(pressed)
        self._controls = self._read(pressed, joining) if held else AT_REST
        return self._controls

    def _read(self, pressed: list[Role], joining: bool) -> Controls:
        held, amounts, axes = self._held, self._amounts, [0.0] * len(_AXES)
        # The strongest direction steers, by tenths. Among equals, as switches are, the newest does.
        steer, strongest = None, -1
        for role in pressed + held:
            if role in _DIRECTIONS and (tenths := int(amounts[role] * 10 + 0.5)) > strongest:
                steer, strongest = _DIRECTIONS[role], tenths
        # Of two opposites the newer wins, so that a jammed switch cannot cancel the other.
        for role in reversed(held):
            if role in _PUSHES:
                axis, sign = _PUSHES[role]
                axes[axis] = sign * amounts[role]
        x, y, look_x, look_y = axes
        length = max(1.0, math.hypot(x, y))
        stick, orbit = (x / length, y / length), (look_x, look_y)
        return Controls(steer, stick, _A in held, _B in held, _START in held, orbit, ZERO, joining)
