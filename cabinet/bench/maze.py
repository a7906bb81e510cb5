"""What a frame of Maze costs: one tick of the rules, and the drawing of it."""

import string
from collections.abc import Iterator

import numpy as np

from cabinet.art.stage import Player, Stage
from cabinet.bench.driver import DriverClock
from cabinet.bench.figure import Figure, Options
from cabinet.core.command import IDLE, SEATS, TICK_S
from cabinet.core.controls import InputKind
from cabinet.core.faces import Face
from cabinet.core.rounds import Phase, Setup, Strength
from cabinet.core.words import Words
from cabinet.games.maze.game import GAME
from cabinet.graphics import lettering
from cabinet.graphics.window import Mode, Window

_PIXELS = (160, 90)
"""Python's work is the same at any size, and a software renderer's is not."""
_ROUNDS = (Setup(2, seats=(0,)), Setup(3))
"""Alone, and with the enlarged radar and four players' cards."""
_DRAWN_EVERY = 3
"""In ticks. A software renderer takes a long time over each frame's vertices."""


def measure(options: Options) -> list[Figure]:
    # A running cabinet has long since made its letters.
    lettering.width_of(string.ascii_letters + string.digits + "!.")
    window = Window(Mode.HEADLESS)
    try:
        clock = DriverClock(window.canvas.gl)
        seconds, calls, triangles = np.array(
            [frame for setup in _ROUNDS for frame in _frames(clock, setup)]
        ).T
    finally:
        window.close()
    return [
        Figure("maze frame, draw calls", float(calls.max()), "calls", at_most=25),
        Figure("maze frame, 3D triangles", float(triangles.max()), "triangles", at_most=50_000),
        Figure("maze frame, Python time", float(np.percentile(seconds, 95)) * 1000, "ms", at_most=2),
    ]


def _frames(clock: DriverClock, setup: Setup) -> Iterator[tuple[float, int, int]]:
    """The CPU time, draw calls and triangles of frames from a whole round of bots."""
    canvas, settings = clock.canvas, GAME.settings_type()
    canvas.begin(_PIXELS)
    players = {seat: Player(InputKind.FACE, Face(seat, (0.5, 0.5), (0.2, 0.3))) for seat in setup.seats}
    stage = Stage(canvas, Words(), players=players, blend=0.5)
    round_, view = GAME.new_round(settings, setup), GAME.view(settings, stage)
    bots = {seat: GAME.bot(round_, seat, Strength.HARD, setup.seed) for seat in setup.seats}
    while round_.phase is not Phase.OVER:
        for _ in range(_DRAWN_EVERY):
            started_s = clock.own_s()
            stage.time_s += TICK_S
            events = round_.step([bots[seat]() if seat in bots else IDLE for seat in range(SEATS)])
            view.notice(round_, events, stage)
        canvas.begin(_PIXELS)
        view.draw(round_, stage)
        canvas.finish()
        yield clock.own_s() - started_s, canvas.draw_calls, canvas.triangles
