"""Who sits where, who has gone, and who is waiting."""

import math
from collections.abc import Container, Mapping
from dataclasses import dataclass
from functools import cache
from random import Random

from cabinet.play.command import SEATS, TICK_S, ZERO
from cabinet.play.controls import AT_REST, Controller, Controls, InputKind
from cabinet.play.game import Signal
from cabinet.storage.scores import Name
from cabinet.visit.queue import Queue

MISSING_S = 5.0
"""A face that is not seen, or a device that is gone, for this long has left."""
IDLE_S = 20.0
"""A stick cannot be seen to walk away, so this much play with no move is leaving too."""
UNATTENDED_S = 15.0
"""How long the warning is up, once everybody has left."""
ROUNDS_A_TURN = 2
ABANDONED_S = 90.0
"""With no move and no new arrival for this long, whoever is still in line has gone too."""
_LENDING_TURN_S = 0.25
_DELIBERATE = 0.35
"""Of a signal's full reach: more than from one end of a sway to the other."""


@dataclass(slots=True)
class Seat:
    controller: Controller
    name: Name
    controls: Controls
    before: Controls
    """The last tick's controls."""
    missing_s: float = 0.0
    idle_s: float = 0.0
    too_far_s: float = 0.0
    rounds: int = 0
    head: Controller | None = None
    """The face that steers for someone who chomps with button A."""
    used_a: bool = False
    used_stick: bool = False
    turned_s: float = 0.0
    amounts: tuple[float, ...] = ()
    """The game's continuous signals, as they were at the last deliberate change."""
    moved: bool = False
    """Something changed in this tick. A control that is only held may be wedged."""

    @property
    def away(self) -> bool:
        return self.missing_s >= MISSING_S or self.idle_s >= IDLE_S

    @property
    def steers_by(self) -> InputKind:
        return (self.head or self.controller).kind

    @property
    def by_face(self) -> bool:
        """They joined by chomping. A face that merely steers may be a spectator's, so it is never kept."""
        return self.controller.kind is InputKind.FACE

    @property
    def face_id(self) -> int | None:
        kind, number = self.head or self.controller
        return number if kind is InputKind.FACE else None

    @property
    def pressed_a(self) -> bool:
        return self.controls.a and not self.before.a

    @property
    def pressed_start(self) -> bool:
        return self.controls.start and not self.before.start


@cache
def _continuous(signals: Signal) -> tuple[bool, bool, bool]:
    return Signal.TURN in signals, Signal.LEAN in signals, Signal.MOUTH in signals


class Seating:
    def __init__(self, random: Random) -> None:
        self.seats: dict[int, Seat] = {}
        """A new one whenever somebody comes or goes."""
        self.queue = Queue()
        self.arrived: list[int] = []
        """The seats that were taken in this tick."""
        self.quiet_s = self.asked_s = 0.0
        """Since anybody did anything, and since somebody new asked for a seat."""
        self.lends_heads = False
        """Only where it is needed: in a menu, a spectator's glance would choose for a stick player."""
        self.signals = Signal(0)
        """Those that the chosen game reads."""
        self._random = random

    @property
    def waiting(self) -> int:
        return len(self.queue.awake)

    @property
    def abandoned(self) -> bool:
        return self.quiet_s >= ABANDONED_S

    @property
    def grace_s(self) -> float:
        """With nobody here, how much longer a phone is waited for. Its owner may be in another app."""
        seats = self.seats.values()
        if not all(seat.away for seat in seats):
            return 0.0
        phones = (seat for seat in seats if seat.controller.kind is InputKind.PHONE)
        late_s = (seat.missing_s - MISSING_S for seat in phones if seat.missing_s >= MISSING_S)
        return max(0.0, UNATTENDED_S - min(late_s, default=UNATTENDED_S))

    def present(self) -> dict[int, Seat]:
        return {number: seat for number, seat in self.seats.items() if not seat.away}

    def tick(self, controllers: Mapping[Controller, Controls]) -> None:
        self.quiet_s += TICK_S
        self.asked_s += TICK_S
        for seat in self.seats.values():
            self._follow(seat, controllers)
        if self.queue.tick(controllers, [seat.controller for seat in self.seats.values()]):
            self.quiet_s = self.asked_s = 0.0
        self.arrived = []
        while (number := self._free_seat()) is not None and (controller := self.queue.take_next(controllers)):
            controls = controllers[controller]
            seat = Seat(controller, Name.draw(self._random), controls, controls)
            self.seats = dict(sorted({**self.seats, number: seat}.items()))
            self.arrived.append(number)

    def count_idleness(self, playing: Container[int] = range(SEATS)) -> None:
        """Call it for each tick in which the people in these seats are expected to move."""
        for number, seat in self.seats.items():
            seat.idle_s += TICK_S * (number in playing)

    def drain_the_line(self, turn_s: float) -> None:
        """Phones left in the queue get a moment's turn each, after which they are asked to press Start."""
        self.count_idleness()
        if all(seat.idle_s >= turn_s for seat in self.seats.values()):
            self.clear()

    def release(self, number: int) -> None:
        self.seats = {other: seat for other, seat in self.seats.items() if other != number}

    def release_the_absent(self) -> None:
        if len(present := self.present()) < len(self.seats):
            self.seats = present

    def pass_seats_on(self) -> None:
        """Those who have had their turn make room for those who wait, the longest-seated first."""
        longest_first = sorted(self.seats, key=lambda number: -self.seats[number].rounds)
        done = [number for number in longest_first if self.seats[number].rounds >= ROUNDS_A_TURN]
        for number in done[: max(0, self.waiting - (SEATS - len(self.seats)))]:
            self.release(number)

    def clear(self) -> None:
        self.seats = {}

    def _follow(self, seat: Seat, controllers: Mapping[Controller, Controls]) -> None:
        controls = controllers.get(seat.controller)
        seat.missing_s = 0.0 if controls else seat.missing_s + TICK_S
        seat.before, seat.controls = seat.controls, controls or AT_REST
        if controls and seat.controller.kind not in (InputKind.FACE, InputKind.PHONE):
            self._lend_a_head(seat, controllers)
        seat.too_far_s = seat.too_far_s + TICK_S if seat.controls.too_far else 0.0
        now, before = seat.controls, seat.before
        switched = (now.steer, now.a, now.b, now.start) != (before.steer, before.a, before.b, before.start)
        shifted = controls is not None and self._shifted(seat)
        seat.moved = switched or shifted or now.drag != ZERO or now.orbit != before.orbit
        if controls and seat.moved:
            seat.idle_s = self.quiet_s = 0.0

    def _shifted(self, seat: Seat) -> bool:
        """Whether a continuous signal that the game reads has changed by more than jitter or swaying."""
        controls = seat.controls
        turn, lean, mouth = _continuous(self.signals)
        amounts = controls.stick * turn + controls.lean * lean + (controls.mouth,) * mouth
        comparable = len(amounts) == len(seat.amounts)
        shifted = comparable and math.dist(amounts, seat.amounts) > _DELIBERATE
        if shifted or not comparable:
            seat.amounts = amounts
        return shifted

    def _lend_a_head(self, seat: Seat, controllers: Mapping[Controller, Controls]) -> None:
        """Someone who presses A, leaves the stick alone and moves their head is steering with it."""
        seat.used_a |= seat.controls.a
        if not self.lends_heads:
            seat.head, seat.used_stick = None, False
            return
        seat.used_stick |= seat.controls.steer is not None
        if seat.head is None and seat.used_a and not seat.used_stick:
            taken = {other.head or other.controller for other in self.seats.values()}
            faces = (face for face in controllers if face.kind is InputKind.FACE and face not in taken)
            nearest = next(faces, None)
            turning = nearest and self._steers(controllers[nearest]) and nearest not in self.queue.order
            seat.turned_s = seat.turned_s + TICK_S if turning else 0.0
            seat.head = nearest if seat.turned_s >= _LENDING_TURN_S else None
        head = controllers.get(seat.head) if seat.head else None
        if head is None or head.joining or seat.used_stick:
            seat.head = None
        else:
            seat.controls = seat.controls._replace(
                steer=head.steer, stick=head.stick, lean=head.lean, too_far=head.too_far
            )

    def _steers(self, head: Controls) -> bool:
        return bool(head.steer) or (Signal.LEAN in self.signals and math.hypot(*head.lean) > _DELIBERATE)

    def _free_seat(self) -> int | None:
        """An empty one, so that whoever stepped away finds theirs again, unless all have left."""
        left = [number for number, seat in self.seats.items() if seat.away]
        if len(self.seats) == SEATS:
            return left[0] if left else None
        empty = [number for number in range(SEATS) if number not in self.seats]
        return next(iter(empty + left if self.present() else left + empty), None)
