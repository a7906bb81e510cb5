"""Seeded visitors who arrive, mash and leave."""

from collections.abc import Mapping
from dataclasses import dataclass
from random import Random

from gpiozero.pins.mock import MockFactory

from cabinet.inputs.settings import ButtonSettings
from cabinet.play.command import TICKS_PER_S, ZERO, Direction
from cabinet.play.controls import AT_REST, Controller, Controls, InputKind

_PANELS = 2
_ARRIVES_EVERY_S = 12
_STAYS_S = (3, 150)
_RESTLESSNESS_S = (0.1, 0.4, 2.0, 40.0)
"""How long each kind of visitor keeps doing one thing."""
_STEERS = (None, *Direction)


@dataclass(slots=True)
class _Visitor:
    leaves_at: int
    restlessness_s: float
    changes_at: int = 0
    controls: Controls = AT_REST


class Visitors:
    """Sticks go through mock pins. Faces and phones are given as the controls that they would produce."""

    def __init__(self, random: Random, pins: MockFactory) -> None:
        self.arriving = True
        self.arrivals = 0
        self.jammed: int | None = None
        """A pin that stays down whatever they do."""
        self._random = random
        self._pins = pins
        self._wiring = ButtonSettings()
        self._ticks = 0
        self._here: dict[Controller, _Visitor] = {}

    def tick(self) -> Mapping[Controller, Controls]:
        self._ticks += 1
        if self.arriving and self._random.random() < 1 / (_ARRIVES_EVERY_S * TICKS_PER_S):
            self._arrive()
        for who, visitor in list(self._here.items()):
            if self._ticks >= visitor.leaves_at or not self.arriving:
                del self._here[who]
                self._work_panel(who, AT_REST)
            elif self._ticks >= visitor.changes_at:
                visitor.changes_at = self._later(0.06, 2 * visitor.restlessness_s)
                visitor.controls = self._random_controls(who.kind)
                self._work_panel(who, visitor.controls)
        return {who: it.controls for who, it in self._here.items() if who.kind is not InputKind.BUTTONS}

    def _arrive(self) -> None:
        self.arrivals += 1
        kind = self._random.choice((InputKind.FACE, InputKind.BUTTONS, InputKind.PHONE))
        # Clear of the numbers that real faces and phones get.
        number = self._random.randrange(_PANELS) if kind is InputKind.BUTTONS else -self.arrivals
        self._here[Controller(kind, number)] = _Visitor(
            self._later(*_STAYS_S), self._random.choice(_RESTLESSNESS_S)
        )

    def _later(self, soonest_s: float, latest_s: float) -> int:
        return self._ticks + round(self._random.uniform(soonest_s, latest_s) * TICKS_PER_S)

    def _random_controls(self, kind: InputKind) -> Controls:
        chance, steer, by_face = self._random.random, self._random.choice(_STEERS), kind is InputKind.FACE
        a, mouth = chance() < 0.5, chance() * 1.3
        return Controls(
            steer,
            steer.value if steer else ZERO,
            a,
            b=not by_face and chance() < 0.1,
            start=not by_face and chance() < 0.03,
            drag=(chance() * 8 - 4, 0.0) if kind is InputKind.PHONE and chance() < 0.1 else ZERO,
            joining=a and mouth > 0.7,
            too_far=by_face and chance() < 0.05,
            mouth=mouth * a * by_face,
        )

    def _work_panel(self, who: Controller, controls: Controls) -> None:
        if who.kind is not InputKind.BUTTONS:
            return
        switches = {way.name.lower(): controls.steer is way for way in Direction}
        for name, down in {**switches, "a": controls.a, "b": controls.b, "start": controls.start}.items():
            number = getattr(self._wiring, f"panel{who.number + 1}_{name}")
            pin = self._pins.pin(number)
            (pin.drive_low if down or number == self.jammed else pin.drive_high)()
            # A mock pin keeps every change, which would pass for a leak of the cabinet's.
            pin.clear_states()
