"""Sets up and plays rounds of Maze for tests."""

from hypothesis import strategies as st

from cabinet.games.maze.game import GAME
from cabinet.games.maze.rules.board import BODY_RADIUS
from cabinet.games.maze.rules.levels import FIRST
from cabinet.games.maze.rules.round import STANDARD, MazeRound, Tuning
from cabinet.play.command import IDLE, SEATS, Command
from cabinet.play.rounds import Phase, Setup, Strength

SLEEPING_CATS = Tuning(head_start_s=1000.0)
FORWARD = Command((0.0, -1.0))

_OFF_CENTRE = st.floats(-0.5, 0.5) | st.sampled_from([BODY_RADIUS - 0.4999, 0.4999 - BODY_RADIUS])
places = st.builds(
    lambda cell, dx, dy: (cell[0] + dx, cell[1] + dy), st.sampled_from(FIRST.floor), _OFF_CENTRE, _OFF_CENTRE
).filter(lambda place: FIRST.fits(*place))
"""Anywhere that a body fits, and often right against a wall."""


def in_play(tuning=STANDARD, seats=(0,), mouse=None, **setup):
    """Just after the count-in. A mouse that is given a place looks east, so forward is +x."""
    round_ = MazeRound(tuning, Setup(0, seats=seats, **setup))
    round_.phase = Phase.PLAY
    if mouse:
        round_.mouse.place, round_.orbit.yaw = mouse, 0.0
    return round_


def by_seat(commands):
    return [commands.get(seat, IDLE) for seat in range(SEATS)]


def run(round_, seconds, command=IDLE, others=None):
    """Returns the events."""
    commands = by_seat({round_.mouse_seat: command} | (others or {}))
    return [event for _ in range(round(seconds * 60)) for event in round_.step(commands)]


def bot_ticks(round_, seed, strength=Strength.HARD):
    """Bots play every seat, to the very end. Yields each tick's events."""
    bots = {
        seat: GAME.bot(round_, seat, strength, seed) for seat in (round_.mouse_seat, *round_.drivers.values())
    }
    while round_.phase is not Phase.OVER:
        yield round_.step(by_seat({seat: bot() for seat, bot in bots.items()}))


def to_nearest_wall(x, y):
    """In cells, and worked out the slow, plain way."""
    return min(
        (max(abs(x - column) - 0.5, 0) ** 2 + max(abs(y - row) - 0.5, 0) ** 2) ** 0.5
        for column, row in FIRST.walls
    )
