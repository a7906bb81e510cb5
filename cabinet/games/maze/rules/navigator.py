"""The mouse bot's route planner. It tries random detours, and simulates the cats' pursuit along each."""

import math
from collections.abc import Generator, Iterator
from random import Random

from cabinet.games.maze.rules.board import Board, Cell, cell_of
from cabinet.games.maze.rules.movement import bearing, nearer
from cabinet.games.maze.rules.round import CAUGHT_WITHIN, MazeRound
from cabinet.kit import Vector

Route = tuple[Cell, ...]
"""The cells to pass, ending with the cheese."""

ARRIVED = 0.6
_STRIDE, _STRIDES_A_CELL = 0.55, 2.3
"""It looks this many strides ahead for each cell of the board's width and height."""
_STRIDES_A_STEP = 6
"""A whole route at once would take as long as all the rest of a frame."""
_CANDIDATES_BETWEEN_CHECKS = 5
_SAFE = 1000.0
"""The worth of a route that reaches the cheese with room to spare."""


def way_to(board: Board, goal: Cell, place: Vector) -> float:
    """The heading of the shortest way, whatever the cats do."""
    own = cell_of(place)
    aims = (goal, board.furthest_in_sight(own, goal), board.next_steps(goal)[own])
    return bearing(place, next((aim for aim in aims if board.clear_line(place, aim)), own))


class Navigator:
    """`berth` is the room, in cells, that it wants beyond a cat's reach."""

    def __init__(self, round_: MazeRound, random: Random, berth: float) -> None:
        self._round = round_
        self._random = random
        self._berth = berth
        self._board = board = round_.board
        openings = [(x, y) for x, y in board.floor if x < board.columns * 0.7]
        self._route: Route = (random.choice(openings), board.cheese)
        self._search_steps = self._search()

    def heading(self) -> float:
        place = self._round.mouse.place
        if len(self._route) > 1 and math.dist(place, self._route[0]) < ARRIVED:
            self._route = self._route[1:]
        return way_to(self._board, self._route[0], place)

    def think(self) -> None:
        """Imagine a few more strides."""
        next(self._search_steps)

    def _search(self) -> Iterator[None]:
        while True:
            best = yield from self._simulate(self._route)
            yield
            for _ in range(_CANDIDATES_BETWEEN_CHECKS):
                if best >= _SAFE:
                    yield
                else:
                    candidate = self._candidate()
                    if (worth := (yield from self._simulate(candidate))) > best:
                        self._route, best = candidate, worth
                yield

    def _candidate(self) -> Route:
        random, place = self._random, self._round.mouse.place
        floor, cheese = self._board.floor, self._board.cheese
        anywhere = random.choice(floor)
        further = (*self._route[:-1][:1], anywhere, cheese)
        if not self._round.cats_awake:
            # It keeps to its opening, or every round would take the one best way.
            return further
        near = min(random.sample(floor, 4), key=lambda cell: math.dist(cell, place))
        return random.choice(
            (further, (near, cheese), (near, anywhere, cheese), (near, *self._route[1:-1], cheese))
        )

    def _simulate(self, route: Route) -> Generator[None, None, float]:
        """`_SAFE`, or else more for a route that stays clear for longer."""
        round_, board = self._round, self._board
        most_strides = round(_STRIDES_A_CELL * (board.columns + board.rows))
        cat_stride = _STRIDE * round_.cat_speed / round_.mouse_speed
        asleep = (round_.tuning.head_start_s - round_.played_s) * round_.mouse_speed / _STRIDE
        mouse, cats = round_.mouse.place, [cat.place for cat in round_.cats]
        leg, cell, cost = 0, cell_of(mouse), 0.0
        for stride in range(most_strides):
            if stride and stride % _STRIDES_A_STEP == 0:
                yield
            mouse = nearer(mouse, board.furthest_in_sight(cell, route[leg]), _STRIDE)
            # Imagined bodies cut corners, and can be over a wall for a moment.
            cell = under if (under := cell_of(mouse)) in board.open else cell
            leg += math.dist(mouse, route[leg]) < ARRIVED
            if leg == len(route):
                return _SAFE - cost
            room = (
                _chase(cats, mouse, board.detours(cell), cat_stride if stride >= asleep else 0.0)
                - CAUGHT_WITHIN
            )
            if room < 0:
                return stride - cost
            if room < self._berth:
                cost += self._berth - room
        return most_strides - cost


def _chase(cats: list[Vector], mouse: Vector, detours: dict[Cell, Cell], stride: float) -> float:
    """Move each cat a stride, and return the gap that is left. A bot spends most of its time here."""
    least = math.inf
    for index, cat in enumerate(cats):
        x, y = cat
        aim = detours.get((math.floor(x + 0.5), math.floor(y + 0.5)), mouse)
        share = stride / far if (far := math.dist(cat, aim)) > stride else 1.0
        cat = cats[index] = (x + (aim[0] - x) * share, y + (aim[1] - y) * share)
        if (gap := math.dist(cat, mouse)) < least:
            least = gap
    return least
