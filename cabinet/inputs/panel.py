"""One player's stick and buttons, whether they are pins, keys or a pad."""

import math

from cabinet.core.command import Direction, Vector
from cabinet.core.controls import AT_REST, Controls
from cabinet.inputs.latch import Latch
from cabinet.inputs.roles import PANEL_ROLES, STICK, Role

_DIRECTIONS = {role: Direction[role.name] for role in STICK}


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
            self._order = [role, *(other for other in self._order if other is not role)]
            if role not in STICK:
                self._latches[role].set(False)
        if amount:
            self._amounts[role] = amount
        self._latches[role].set(amount > 0)
        self._settled = False

    def tick(self) -> Controls:
        if self._settled:
            return self._controls
        held = [role for role in self._order if self._latches[role].tick()]
        pressed = [role for role in held if role not in self._held]
        self._settled = set(held) == set(self._held)
        self._held = held
        self._controls = self._read(pressed) if held else AT_REST
        if any(role in PANEL_ROLES for role in pressed):
            return self._controls._replace(joining=True)
        return self._controls

    def _read(self, pressed: list[Role]) -> Controls:
        # The strongest direction steers. Among equals, as switches are, the newest does.
        steer = max(
            (role for role in (*pressed, *self._held) if role in STICK),
            key=lambda role: round(self._amounts[role], 1),
            default=None,
        )
        x, y = self._axis(Role.LEFT, Role.RIGHT), self._axis(Role.UP, Role.DOWN)
        length = max(1.0, math.hypot(x, y))
        orbit: Vector = self._axis(Role.LOOK_LEFT, Role.LOOK_RIGHT), self._axis(Role.LOOK_UP, Role.LOOK_DOWN)
        return Controls(
            steer=_DIRECTIONS[steer] if steer else None,
            stick=(x / length, y / length),
            a=Role.A in self._held,
            b=Role.B in self._held,
            start=Role.START in self._held,
            orbit=orbit,
        )

    def _axis(self, minus: Role, plus: Role) -> float:
        """Of two opposites the newer wins, so that a jammed switch cannot cancel the other."""
        for role in self._held:
            if role is minus or role is plus:
                return self._amounts[role] if role is plus else -self._amounts[role]
        return 0.0
