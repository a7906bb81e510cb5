"""What a busy frame of the running cabinet costs: four faces or phones at play, and 46 phones queued."""

import time
from collections.abc import Iterator
from contextlib import closing

import numpy as np

from cabinet.core.errors import CabinetError
from cabinet.graphics.window import Mode
from cabinet.lab.bench.driver import DriverClock
from cabinet.lab.bench.figure import Figure
from cabinet.lab.bench.phones import QUEUED
from cabinet.lab.bench.scratch import portrait_video, scratch_home
from cabinet.lab.bench.stand_ins import QUICK_VISITS, keep_playing
from cabinet.lab.phone_load import PhoneLoad
from cabinet.play.command import SEATS, TICK_S
from cabinet.play.controls import InputKind
from cabinet.play.registry import installed_games
from cabinet.runtime.devices import Launch
from cabinet.runtime.machine import Machine
from cabinet.settings.values import Values

FRAMES = 600
_FEWEST_FRAMES = 100
"""Enough, on a computer that is too slow for more."""
DRAW_CALLS, DRAW_CALLS_IN_3D = 20, 25
TRIANGLES = 50_000
_PIXELS = (320, 180)
"""Python's work is the same at any size, and a software renderer's is not."""
_PATIENCE_S = 150.0
_PLAYERS: dict[InputKind, Values] = {InputKind.FACE: {}, InputKind.PHONE: {"faces.zone_left": 0.95}}
"""With the settings for each. The people who hold phones are tracked too, but stand outside the zone."""


def measure() -> list[Figure]:
    return [figure for game in installed_games() for kind in _PLAYERS for figure in _figures(game, kind)]


def _figures(game: str, kind: InputKind) -> list[Figure]:
    phones = QUEUED + SEATS * (kind is InputKind.PHONE)
    with scratch_home({**QUICK_VISITS, **_PLAYERS[kind], "play.games": [game]}) as home:
        launch = Launch(Mode.HEADLESS, _PIXELS, camera=str(portrait_video(home, SEATS)), seed=0)
        with closing(Machine(home, launch)) as machine, closing(PhoneLoad(phones)) as load:
            milliseconds, calls, triangles = np.array(list(_busy_frames(machine, load, kind))).T
    name = f"{game} by {kind}"
    in_3d = triangles.max() > 0
    figures = [
        Figure(f"{name}: Python time a frame, median", float(np.median(milliseconds)), "ms"),
        Figure(f"{name}: Python time a frame, p95", float(np.percentile(milliseconds, 95)), "ms"),
        Figure(f"{name}: most draw calls", float(calls.max()), "", DRAW_CALLS_IN_3D if in_3d else DRAW_CALLS),
    ]
    if in_3d:
        figures.append(Figure(f"{name}: most triangles", float(triangles.max()), "", TRIANGLES))
    return figures


def _busy_frames(machine: Machine, load: PhoneLoad, kind: InputKind) -> Iterator[tuple[float, int, int]]:
    assert machine.display.window
    clock = DriverClock(machine.display.window.canvas.gl)
    machine.display.window.canvas = clock.canvas
    deadline, now, counted = time.monotonic() + _PATIENCE_S, 0.0, 0
    busy = False
    while counted < FRAMES:
        began_at, cpu_s = time.monotonic(), clock.own_s()
        if began_at > deadline and counted >= _FEWEST_FRAMES:
            return
        if began_at > deadline:
            raise CabinetError(
                machine.devices.faces.fault
                or "the computer is too busy to seat four players and queue the phones"
            )
        # One tick a frame, as on a 60 Hz screen.
        now += TICK_S
        machine.frame(now, draw=busy)
        cpu_s = clock.own_s() - cpu_s
        if busy:
            counted += 1
            yield 1000 * cpu_s, clock.canvas.draw_calls, clock.canvas.triangles
        if (show := machine.show) and (codes := machine.devices.phones.join_codes):
            # Faces that are to play sit down first.
            may_scan = kind is InputKind.PHONE or len(show.flow.context.seating.seats) == SEATS
            load.poll(began_at, codes.url if may_scan else None)
            busy = keep_playing(show.flow, kind) and show.flow.context.seating.waiting >= QUEUED
        time.sleep(max(0.0, began_at + TICK_S - time.monotonic()))
