"""The one queue for a seat, in which faces, sticks and phones all wait."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from cabinet.play.command import TICK_S
from cabinet.play.controls import Controller, Controls, InputKind

_WAITS_S = 120.0
"""How long one chomp or press holds a place."""
_UNSEEN_S = 3.0
_PHONE = InputKind.PHONE


@dataclass(slots=True)
class _Waiter:
    asked_at_s: float
    seen_at_s: float
    awake: bool = True


class Queue:
    """A phone asks in every tick. One that stops is asleep: it is passed over, and keeps its place."""

    def __init__(self) -> None:
        self._waiters: dict[Controller, _Waiter] = {}
        self._now_s = 0.0

    @property
    def order(self) -> list[Controller]:
        """Everyone who has a place."""
        return list(self._waiters)

    @property
    def awake(self) -> list[Controller]:
        """In the order in which they will be seated."""
        return [controller for controller, waiter in self._waiters.items() if waiter.awake]

    def tick(self, controllers: Mapping[Controller, Controls], seated: Collection[Controller]) -> bool:
        """True if somebody has arrived or woken."""
        now_s = self._now_s = self._now_s + TICK_S
        news = False
        for controller, controls in controllers.items():
            waiter = self._waiters.get(controller)
            if waiter:
                waiter.seen_at_s = now_s
                if controls.joining:
                    news |= not waiter.awake
                    waiter.asked_at_s, waiter.awake = now_s, True
            elif controls.joining and controller not in seated:
                self._waiters[controller], news = _Waiter(now_s, now_s), True
        for controller in [who for who, waiter in self._waiters.items() if waiter.asked_at_s < now_s]:
            waiter = self._waiters[controller]
            waiter.awake = controller.kind is not _PHONE
            if now_s - waiter.seen_at_s > _UNSEEN_S or (
                waiter.awake and now_s - waiter.asked_at_s > _WAITS_S
            ):
                del self._waiters[controller]
        return news

    def take_next(self, controllers: Collection[Controller]) -> Controller | None:
        """Nobody overtakes a face that is lost for a moment."""
        first = next(iter(self.awake), None)
        if first is None or first not in controllers:
            return None
        del self._waiters[first]
        return first
