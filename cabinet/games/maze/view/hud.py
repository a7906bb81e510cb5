"""Everything flat that lies over the scene: the clock, the radar, the players and a few words."""

import math
from collections.abc import Sequence
from functools import lru_cache

from cabinet.games.maze.rules.round import LAST_SECONDS, Event, MazeRound, Result
from cabinet.games.maze.view.icons import ALARM, MOUSE_ICON, cat_icon
from cabinet.games.maze.view.layout import Layout
from cabinet.games.maze.view.motion import Moment
from cabinet.games.maze.view.radar import draw_radar
from cabinet.kit import SEATS, TICK_S, InputKind, seconds_text
from cabinet.kit.draw import (
    CREAM,
    GOLD,
    INK,
    POP_S,
    SEAT_COLOURS,
    SEAT_TEXT_COLOURS,
    Area,
    Chomper,
    Colour,
    Label,
    Sparks,
    Stage,
    Stamp,
    Words,
    arc,
    box,
    card,
    clamped,
    draw_chompers,
    draw_count_in,
    faded,
    label,
    line_under,
    oval,
    popped_in,
    ring,
    settle,
    towards,
)

_CATS_S = 1.5
_BADGE, _BADGE_RISE = 0.19, 20.0
_RING, _RING_WIDTH = 0.425, 0.07
"""In widths of the clock."""
_FULL_TURN = 1.15
"""How far round its gauge a full turn of the head moves the needle, in radians."""
_GAUGE = Stamp(
    oval(0, 0, 1, faded(INK, 0.8)),
    arc(0, 0, 0.86, 0.11, faded(CREAM, 0.25), start=math.pi - _FULL_TURN, sweep=2 * _FULL_TURN),
)

_Badge = tuple[int, float, float, float]
"""A seat, and the centre and radius of its face."""


class Hud:
    def __init__(self) -> None:
        self.alarm = 0.0
        """From 0 to 1, as a cat closes in."""
        self._confetti = Sparks()

    def notice(self, round_: MazeRound, events: Sequence[Event], stage: Stage) -> None:
        self.alarm = towards(self.alarm, float(round_.in_danger), 7.0, TICK_S)
        if Event.WON in events:
            self._confetti.shower(stage)

    def draw(self, round_: MazeRound, moment: Moment, stage: Stage, layout: Layout) -> None:
        self._confetti.draw(stage)
        if stage.demo:
            return
        if round_.result:
            _draw_result(round_, stage, layout.verdict)
            return
        draw_radar(stage, layout.radar, round_, moment)
        _draw_clock(round_, stage, layout.clock)
        if round_.level > 1:
            stage.canvas.label(_level_tag(layout.radar, stage.words, round_.level))
        _draw_calls(round_, stage, layout.banner)
        players = _roster(round_, stage, layout.roster) if round_.drivers else []
        draw_chompers(stage, players + _mirror(round_.mouse_seat, stage, layout.avatar))


def _draw_clock(round_: MazeRound, stage: Stage, area: Area) -> None:
    clock, left_s = round_.clock, round_.left_s
    hurry = clock <= LAST_SECONDS
    beat = 1 - settle((clock - left_s) / 0.5) if hurry and not stage.reduced_motion else 0.0
    stage.canvas.label(_dial(area, clock, beat, ALARM if hurry else CREAM))
    if left_s:
        (x, y, width, _), sweep = area, math.tau * left_s / round_.tuning.time_limit_s
        stage.canvas.add(arc(x, y, width * _RING, width * _RING_WIDTH, ALARM if hurry else GOLD, sweep=sweep))


@lru_cache(maxsize=2)
def _dial(area: Area, clock: int, beat: float, colour: Colour) -> Label:
    x, y, width, _ = area
    face = oval(x, y, width * (0.5 + 0.07 * beat), faded(INK, 0.86))
    track = ring(x, y, width * _RING, width * _RING_WIDTH, 0.0)
    return label(face + track, str(clock), x, y, width * (0.45 + 0.175 * beat), colour, width * 0.65)


@lru_cache(maxsize=2)
def _level_tag(radar: Area, words: Words, level: int) -> Label:
    tag = Area(radar.x, radar.bottom, 230, 54)
    return label(box(tag, INK, 27), words("maze.level", level=level), tag.x, tag.y, 38, GOLD, tag.width - 30)


def _draw_calls(round_: MazeRound, stage: Stage, banner: Area) -> None:
    """The goal, the count, and the news that the cats are awake."""
    awake_s = round_.played_s - round_.tuning.head_start_s
    if not draw_count_in(stage, round_, banner, "maze.goal") and 0 <= awake_s < _CATS_S:
        fading = clamped((_CATS_S - awake_s) / POP_S)
        stage.say("maze.cats", banner, 92 * popped_in(stage, awake_s), faded(CREAM, fading))


def _draw_result(round_: MazeRound, stage: Stage, banner: Area) -> None:
    size = 150 * popped_in(stage, round_.phase_s)
    under = line_under(banner)
    if round_.result is Result.WON:
        stage.say("maze.won", banner, size, GOLD)
        stage.write(seconds_text(stage.words, round_.scores[round_.mouse_seat]), under, 84)
    elif round_.result is Result.OUT_OF_TIME:
        stage.say("maze.time_up", banner, size, ALARM)
    else:
        stage.say("maze.caught", banner, size, ALARM)
        if (seat := round_.drivers.get(round_.nearest_cat)) is not None:
            caught_by = stage.words("maze.catcher", name=stage.words(f"seat.{seat}"))
            stage.write(caught_by, under, 64, SEAT_TEXT_COLOURS[seat])


def _roster(round_: MazeRound, stage: Stage, area: Area) -> list[Chomper]:
    """A card for each player that says what they are. Returns their chompers, to be drawn at once."""
    cards, badges = _cards(area, stage.words, round_.mouse_seat, *round_.drivers.values())
    for each in cards:
        stage.canvas.label(each)
    return [_chomper(seat, stage, x, y, radius) for seat, x, y, radius in badges]


@lru_cache(maxsize=4)
def _cards(area: Area, words: Words, mouse: int, *cats: int) -> tuple[list[Label], list[_Badge]]:
    seats = (mouse, *sorted(cats))
    columns = area.columns(*[1] * SEATS, gap=14)
    shift = (SEATS - len(seats)) * (columns[1].x - columns[0].x) / 2
    places = [column.moved(shift) for column in columns[: len(seats)]]
    cards, badges = [], []
    for seat, place in zip(seats, places, strict=True):
        colour, radius = SEAT_COLOURS[seat], place.width * _BADGE
        x, y = place.x + radius * 1.15, place.y - _BADGE_RISE
        icon = (
            MOUSE_ICON.at(x, y, radius * 0.8) if seat == mouse else cat_icon(colour).at(x, y, radius * 0.85)
        )
        part, ink = words("maze.mouse" if seat == mouse else "maze.cat"), SEAT_TEXT_COLOURS[seat]
        cards.append(
            label(card(place, colour) + icon, part, place.x, place.bottom - 38, 42, ink, place.width - 30)
        )
        badges.append((seat, place.x - radius * 1.1, y, radius))
    return cards, badges


def _mirror(seat: int, stage: Stage, area: Area) -> list[Chomper]:
    """Shows a face player what the cabinet makes of their head and mouth."""
    if stage.kind_of(seat) is not InputKind.FACE:
        return []
    x, y, radius = area.x, area.y, area.width / 2
    face = stage.face_of(seat)
    stage.canvas.add(_GAUGE.at(x, y, radius))
    if face:
        turn = max(-1.0, min(1.0, face.turn[0])) * _FULL_TURN
        needle = ALARM if face.too_far else GOLD
        stage.canvas.add(
            arc(x, y, radius * 0.86, radius * 0.11, needle, start=math.pi - max(turn, 0), sweep=abs(turn)),
            oval(
                x + math.sin(turn) * radius * 0.86, y + math.cos(turn) * radius * 0.86, radius * 0.12, needle
            ),
        )
    return [_chomper(seat, stage, x, y - radius * 0.02, radius * 0.64)]


def _chomper(seat: int, stage: Stage, x: float, y: float, radius: float) -> Chomper:
    face = stage.face_of(seat)
    chomper = Chomper(seat, x, y, radius)
    if face:
        chomper.face, chomper.mouth, chomper.tint = face, clamped(face.mouth), 0.3
        chomper.rim_colour, chomper.squash = CREAM if face.mouth_open else INK, -0.06 * chomper.mouth
    elif stage.kind_of(seat) is InputKind.FACE:
        chomper.opacity = 0.45
    return chomper
