"""When a panel's lamp is lit."""

from collections.abc import Collection

from cabinet.play.controls import Controller

BLINK_S = 1.0
SHORTEST_STATE_S = 0.2
"""Whatever the scenes ask for, a lamp then flashes at most 2.5 times a second."""


class Lamps:
    """A seated panel's lamp is steady. The others blink while a press would be welcome."""

    def __init__(self) -> None:
        self.inviting = False
        self.seated: Collection[Controller] = ()
        self._states: dict[Controller, tuple[bool, float]] = {}

    def lit(self, panel: Controller, now: float) -> bool:
        wanted = panel in self.seated or (self.inviting and now % BLINK_S < BLINK_S / 2)
        lit, since = self._states.get(panel, (False, float("-inf")))
        if wanted == lit or now - since < SHORTEST_STATE_S:
            return lit
        self._states[panel] = wanted, now
        return wanted
