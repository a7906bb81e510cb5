"""Busy spells with faults, between spells in which the cabinet must find its own way back to attract."""

import itertools
import logging
import time
from collections import Counter, deque
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field
from random import Random

from gpiozero.pins.mock import MockFactory

from cabinet.core.errors import CabinetError
from cabinet.graphics.window import Mode
from cabinet.lab.bench.scratch import portrait_video, scratch_home
from cabinet.lab.phone_load import PhoneLoad
from cabinet.lab.soak.faults import FAULTS, Fault, Rig, Thermometer
from cabinet.lab.soak.leaks import LeakCheck, resources
from cabinet.lab.soak.visitors import Visitors
from cabinet.play.controls import Controller, Controls
from cabinet.play.registry import installed_games
from cabinet.runtime import loop
from cabinet.runtime.devices import Launch
from cabinet.runtime.machine import Machine

WARM_UP_SHARE = 0.5
LEAKS_JUDGED_FROM_S = 1800.0
"""A shorter warm-up has not drawn every game, and what one needs at its first use would pass for a leak."""
BUSY_S = 150.0
LEFT_ALONE_S = 120.0
LONGEST_SCENE_S = 240.0
_BETWEEN_FAULTS_S = 8.0
_SETTLING_S = 35.0
"""Real seconds from a fault until a device's back-off has started over."""
_PHONES = 7
_SIMULATED_SIZE = (320, 180)
_SIMULATED_FRAME_S = min(game.longest_frame_s for game in installed_games().values())
_DRAWN_EVERY = round(10 / _SIMULATED_FRAME_S)

log = logging.getLogger(__name__)


@dataclass(slots=True)
class Outcome:
    seconds: float = 0.0
    frames: int = 0
    visitors: int = 0
    scenes: Counter[str] = field(default_factory=Counter)
    faults: Counter[str] = field(default_factory=Counter)
    underruns: int = 0
    leak_check: LeakCheck = field(default_factory=LeakCheck)
    leaks_judged: bool = False
    problems: list[str] = field(default_factory=list)


def soak(seconds: float, simulated: bool, seed: int) -> Outcome:
    """On the real clock it also has a video for a camera, and phones on real sockets."""
    with scratch_home({"camera.source": "none"}) as home:
        pins, thermometer, random = MockFactory(), Thermometer(), Random(seed)
        video = None if simulated else portrait_video(home, people=1)
        size = _SIMULATED_SIZE if simulated else None
        launch = Launch(Mode.HEADLESS, size, seed=seed, unattended=True, pins=pins, read_health=thermometer)
        with closing(Machine(home, launch)) as machine:
            rig = Rig(machine, home, pins, Visitors(random, pins), thermometer, video)
            return _Soak(rig, seconds, simulated).run()


class _Soak:
    def __init__(self, rig: Rig, seconds: float, simulated: bool) -> None:
        self._rig, self._machine = rig, rig.machine
        self._seconds, self._simulated = seconds, simulated
        self._outcome = Outcome(leaks_judged=seconds >= LEAKS_JUDGED_FROM_S)
        self._frames = self._simulated_frames() if simulated else loop.frames(rig.machine)
        self._began = next(self._frames)
        possible = [fault for fault in FAULTS if rig.video or not fault.needs_camera]
        self._faults = itertools.cycle(possible)
        self._slow_faults = deque(fault for fault in possible if fault.in_real_time)
        self._settled_at = 0.0
        self._scene: object = None
        self._phones: PhoneLoad | None = None
        rig.machine.controllers = self._controllers

    def run(self) -> Outcome:
        outcome = self._outcome
        while outcome.seconds < self._seconds or outcome.leak_check.last is None:
            self._busy_spell()
            self._empty_room()
        outcome.frames, outcome.visitors = self._machine.frames, self._rig.visitors.arrivals
        outcome.underruns = self._machine.devices.sound.underruns
        if (surprises := self._machine.crash_reports.count - outcome.faults["scene fails"]) > 0:
            outcome.problems.append(f"scenes failed by themselves: {surprises}")
        if outcome.leaks_judged:
            outcome.problems += outcome.leak_check.leaks()
        return outcome

    @property
    def _warming_up(self) -> bool:
        return self._outcome.seconds < self._seconds * WARM_UP_SHARE

    def _simulated_frames(self) -> Iterator[float]:
        for count in itertools.count():
            self._machine.frame(count * _SIMULATED_FRAME_S, draw=count % _DRAWN_EVERY == 0)
            yield count * _SIMULATED_FRAME_S

    def _controllers(self) -> dict[Controller, Controls]:
        return {**self._rig.visitors.tick(), **self._machine.devices.controllers()}

    def _busy_spell(self) -> None:
        rig, end = self._rig, self._outcome.seconds + BUSY_S
        rig.visitors.arriving = True
        if rig.video:
            self._machine.settings.change_all({"camera.source": str(rig.video), "faces.zone_right": 1.0})
            self._phones = PhoneLoad(_PHONES)
        try:
            while self._outcome.seconds < end:
                self._pass(_BETWEEN_FAULTS_S)
                self._inject(next(self._faults))
        finally:
            if self._phones:
                self._phones.close()
                self._phones = None

    def _inject(self, fault: Fault) -> None:
        # A fresh process or GL context would hide a leak in the old one.
        if fault.restarts_something and not self._warming_up:
            self._slow_faults = deque(other for other in self._slow_faults if other is not fault)
            return
        # On a fast clock these must be rare, and each waits for its own turn.
        if fault.in_real_time and self._simulated:
            if time.monotonic() < self._settled_at or fault is not self._slow_faults[0]:
                return
            self._slow_faults.rotate(-1)
        self._outcome.faults[fault.name] += 1
        with fault.during(self._rig):
            self._pass(fault.lasts_s, really=fault.in_real_time)
        if fault.in_real_time:
            self._settled_at = time.monotonic() + _SETTLING_S

    def _empty_room(self) -> None:
        machine, outcome = self._machine, self._outcome
        self._rig.visitors.arriving = False
        if self._rig.video:
            # The portrait is then a passer-by, whom the same vision process goes on tracking.
            machine.settings.change("faces.zone_right", 0.2)
        began = outcome.seconds
        while machine.show and (machine.show.in_use or machine.show.flow.context.seating.waiting):
            self._pass(1)
            if outcome.seconds - began > LEFT_ALONE_S:
                outcome.problems.append(
                    f"left alone at {began:.0f} s, it stayed in {machine.show.scene_name}"
                )
                machine.show.flow.end_visit()
        self._pass(40 if self._simulated else 5)
        deadline = time.monotonic() + _SETTLING_S
        while (unrecovered := self._unrecovered()) and time.monotonic() < deadline:
            self._pass(_SIMULATED_FRAME_S, really=True)
        outcome.problems += [f"at {began:.0f} s, {source} did not recover" for source in unrecovered]
        if machine.display.window is None:
            raise CabinetError(machine.display.fault)
        held = resources(machine.display.window.canvas)
        log.info("after %.0f min: %s", outcome.seconds / 60, held)
        outcome.leak_check.record(held, self._warming_up)

    def _unrecovered(self) -> list[str]:
        """A computer with no sound card has a working sound process all the same."""
        devices = self._machine.devices
        faults = set(self._machine.current_faults()) - {"game", "sound"}
        signs = {"sound": devices.sound.reporting, "phones": devices.phones.join_codes}
        return sorted(faults | {source for source, sign in signs.items() if not sign})

    def _pass(self, seconds: float, really: bool = False) -> None:
        """`really` also lets up to two real seconds go by, for threads and processes to notice."""
        outcome, end = self._outcome, self._outcome.seconds + seconds
        really_until = time.monotonic() + really * min(seconds, 2.0)
        while outcome.seconds < end or time.monotonic() < really_until:
            if self._simulated and outcome.seconds >= end:
                time.sleep(_SIMULATED_FRAME_S / 2)
            outcome.seconds = next(self._frames) - self._began
            self._watch()

    def _watch(self) -> None:
        machine, outcome = self._machine, self._outcome
        if self._phones:
            codes = machine.devices.phones.join_codes
            self._phones.poll(time.monotonic(), codes.url if codes else None)
        if machine.show is None:
            return
        scene = machine.show.flow.scene
        if scene is not self._scene:
            self._scene = scene
            outcome.scenes[scene.name] += 1
        elif scene.name != "attract" and scene.age_s > LONGEST_SCENE_S:
            outcome.problems.append(f"{scene.name} was stuck at {outcome.seconds:.0f} s")
            machine.show.flow.end_visit()
