"""What a busy frame of the running cabinet costs: four tracked faces at play, and 46 phones in line."""

import time
from collections.abc import Iterator
from contextlib import closing

import numpy as np

from cabinet.bench.driver import DriverClock
from cabinet.bench.figure import Figure, Options
from cabinet.bench.phones import QUEUED
from cabinet.bench.scratch import portrait_video, scratch_home
from cabinet.core.command import SEATS, TICK_S
from cabinet.core.errors import CabinetError
from cabinet.core.rounds import Phase
from cabinet.games.catalogue import GAMES
from cabinet.graphics.window import Mode
from cabinet.phones.crowd import Crowd
from cabinet.scenes.flow import Flow
from cabinet.scenes.round import Round
from cabinet.service.devices import Launch
from cabinet.service.machine import Machine

FRAMES = 600
_FEWEST_FRAMES = 100
"""Enough, on a computer that is too slow for more."""
PYTHON_MS = 2.0
DRAW_CALLS, DRAW_CALLS_IN_3D = 20, 25
TRIANGLES = 50_000
_PIXELS = (320, 180)
"""Python's work is the same at any size, and a software renderer's is not."""
_PATIENCE_S = 150.0
_QUICK_VISITS = {"play.tutorial": "off", "play.lobby_s": 3, "privacy.portraits": False}


def measure(options: Options) -> list[Figure]:
    return [figure for game in GAMES for figure in _figures(game)]


def _figures(game: str) -> list[Figure]:
    with scratch_home({**_QUICK_VISITS, "play.games": [game]}) as home:
        launch = Launch(Mode.HEADLESS, _PIXELS, camera=str(portrait_video(home, SEATS)), seed=0)
        with closing(Machine(home, launch)) as machine, closing(Crowd(QUEUED)) as crowd:
            milliseconds, calls, triangles = np.array(list(_busy_frames(machine, crowd))).T
    in_3d = triangles.max() > 0
    figures = [
        Figure(f"{game}: Python time a frame, median", float(np.median(milliseconds)), "ms"),
        Figure(f"{game}: Python time a frame, p95", float(np.percentile(milliseconds, 95)), "ms", PYTHON_MS),
        Figure(f"{game}: most draw calls", float(calls.max()), "", DRAW_CALLS_IN_3D if in_3d else DRAW_CALLS),
    ]
    if in_3d:
        figures.append(Figure(f"{game}: most triangles", float(triangles.max()), "", TRIANGLES))
    return figures


def _busy_frames(machine: Machine, crowd: Crowd) -> Iterator[tuple[float, int, int]]:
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
                or "the computer is too busy to seat four faces and queue the phones"
            )
        # One tick a frame, as on a 60 Hz screen.
        now += TICK_S
        machine.frame(now, draw=busy)
        cpu_s = clock.own_s() - cpu_s
        if busy:
            counted += 1
            yield 1000 * cpu_s, clock.canvas.draw_calls, clock.canvas.triangles
        if (show := machine.show) and (codes := machine.devices.phones.join_codes):
            # The faces sit down first.
            crowd.poll(began_at, codes.url if len(show.flow.venue.seating.seats) == SEATS else None)
            busy = _is_busy(show.flow)
        time.sleep(max(0.0, began_at + TICK_S - time.monotonic()))


def _is_busy(flow: Flow) -> bool:
    """It also has bots play for the portraits, which cannot steer, and keeps them in their seats."""
    scene, seats = flow.scene, flow.venue.seating.seats
    for seat in seats.values():
        seat.rounds, seat.idle_s = int(flow.venue.visit.rounds > 0), 0.0
    if not isinstance(scene, Round):
        return False
    scene.match.experts = set(seats) if scene.match.game.traits.fills_seats else {scene.match.setup.lead}
    faces = sum(player.face is not None for player in flow.venue.stage.players.values())
    return faces == SEATS and flow.venue.seating.waiting >= QUEUED and scene.match.round.phase is Phase.PLAY
