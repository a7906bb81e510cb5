"""The scores, the count-in, the clock and the end message."""

import math
from functools import cache, lru_cache

from cabinet.art.avatar import mark
from cabinet.art.easing import clamped, pop, settle, smooth
from cabinet.art.palette import CREAM, GOLD, INK, PANEL, SEAT_COLOURS, SEAT_TEXT_COLOURS
from cabinet.art.stage import RIM, Stage
from cabinet.core.command import TICKS_PER_S, Vector
from cabinet.core.rounds import Phase
from cabinet.games.chomp.rules.round import LAST_SECONDS, ChompRound
from cabinet.games.chomp.rules.timing import FIRST_FILL_AT, GO_SIGNAL, PLAY_AT
from cabinet.games.chomp.view.layout import Layout
from cabinet.graphics import shapes
from cabinet.graphics.geometry import Area, Colour, faded, mixed
from cabinet.graphics.stamps import Stamp

_PILL_WIDTH, _PILL_HEIGHT = 250.0, 92.0
_CLOCK_RADIUS = 150.0
_NOTICE_ROOM = 46.0
"""On a narrow screen, the camera notice does not fit between the two lower scores."""


def draw_scores(round_: ChompRound, stage: Stage, layout: Layout, scored_s: list[float]) -> None:
    canvas, places = stage.canvas, _corners(stage.canvas.safe, layout)
    shown = smooth(_seconds_since(PLAY_AT, round_, stage) * 3)
    best = max(round_.scores)
    for seat in round_.players:
        (x, y), score = places[seat], round_.scores[seat]
        left = 0.0 if stage.reduced_motion else 1 - (stage.time_s - scored_s[seat]) * 4
        swell = min(left, 1.0) ** 3 if left > 0 else 0.0
        canvas.add(_pill(seat, round(5 * swell), score == best > 0).at(x, y, 1.0, shown))
        colour = SEAT_TEXT_COLOURS[seat] if shown == 1 else faded(SEAT_TEXT_COLOURS[seat], shown)
        canvas.text(str(score), x + 34, y, 68 + round(10 * swell), colour, max_width=140)


@lru_cache(maxsize=2)
def _corners(safe: Area, layout: Layout) -> list[Vector]:
    """Each score is in its player's corner, just clear of where they start."""
    from_middle = min(safe.width / 2, layout.slot * (layout.field.width / 2 - 2.4)) - _PILL_WIDTH / 2
    from_middle = max(from_middle, _PILL_WIDTH / 2 + 12)
    top, bottom = safe.top + _PILL_HEIGHT / 2, safe.bottom - _PILL_HEIGHT / 2 - _NOTICE_ROOM * safe.tall
    return [(safe.x + side * from_middle, y) for y in (top, bottom) for side in (-1, 1)]


@cache
def _pill(seat: int, grown: int, crowned: bool) -> Stamp:
    pill = Area(0, 0, _PILL_WIDTH, _PILL_HEIGHT)
    return Stamp(
        shapes.box(pill, faded(PANEL, 0.94), _PILL_HEIGHT / 2, rim=5, rim_colour=SEAT_COLOURS[seat]),
        mark(seat, pill.left + 52, 0, 27 + grown),
        _crown(pill.left + 34, pill.top + 4, 27, angle=-0.4) if crowned else b"",
    )


@cache
def _crown(x: float, y: float, radius: float, angle: float) -> bytes:
    """Outlines first and gold second, so that its parts melt into one shape."""
    cos, sin = math.cos(angle) * radius, math.sin(angle) * radius
    parts = []
    for colour, grown in ((INK, radius * 0.16), (GOLD, 0.0)):
        band = Area(x - sin * 0.35, y + cos * 0.35, radius * 1.6 + 2 * grown, radius * 0.55 + 2 * grown)
        parts.append(shapes.box(band, colour, radius * 0.16 + grown, angle=angle))
        for across, down, lean in ((-0.56, -0.04, -0.3), (0.0, -0.2, 0.0), (0.56, -0.04, 0.3)):
            point = (x + cos * across - sin * down, y + sin * across + cos * down)
            parts.append(
                shapes.star(
                    *point, radius * 0.56 + grown * 1.5, colour, points=3, waist=0.42, angle=angle + lean
                )
            )
    return b"".join(parts)


def draw_clock(round_: ChompRound, stage: Stage) -> None:
    """Large and central, but faint and under the play until the last seconds."""
    start = PLAY_AT + GO_SIGNAL
    if round_.phase is not Phase.PLAY or round_.tick < start:
        return
    x, y = stage.canvas.screen[:2]
    left_s = -_seconds_since(round_.ends_at, round_, stage)
    urgency = smooth((LAST_SECONDS + 0.3 - left_s) / 0.3)
    colour, dial = _dial(urgency, smooth(_seconds_since(start, round_, stage) * 3))
    beat = 1 - settle(round_.tick % TICKS_PER_S / 24) if urgency and not stage.reduced_motion else 0.0
    scale = 1 + urgency * (0.25 + 0.15 * beat)
    sweep = math.tau * clamped(left_s * TICKS_PER_S / (round_.ends_at - start))
    hand = shapes.arc(x, y, _CLOCK_RADIUS * scale, 12 * scale, colour, start=math.tau - sweep, sweep=sweep)
    stage.canvas.add(dial.at(x, y, scale), hand)
    stage.canvas.text(str(round_.seconds_shown), x, y, 170 * scale, colour, max_width=230 * scale)


@lru_cache(maxsize=2)
def _dial(urgency: float, shown: float) -> tuple[Colour, Stamp]:
    opacity = shown * (0.55 + 0.45 * urgency)
    colour = faded(mixed(CREAM, GOLD, urgency), opacity)
    face = shapes.oval(0, 0, _CLOCK_RADIUS + 18, faded(INK, 0.5 * opacity))
    return colour, Stamp(face, shapes.arc(0, 0, _CLOCK_RADIUS, 12, faded(colour, 0.2)))


def draw_message(round_: ChompRound, stage: Stage) -> None:
    if round_.phase is Phase.PLAY and round_.tick >= PLAY_AT + GO_SIGNAL:
        return
    screen, safe = stage.canvas.screen, stage.canvas.safe
    headline = Area(screen.x, screen.y, min(safe.width, 1400), 380)
    if round_.phase is Phase.COUNT_IN:
        _draw_count_in(round_, stage)
    elif round_.phase is not Phase.PLAY:
        age_s = _seconds_since(round_.ends_at, round_, stage)
        band = Area(screen.x, screen.y, screen.width * 1.2, 400 * _grown(stage, age_s))
        stage.canvas.add(shapes.box(band, faded(INK, 0.72 * smooth(age_s * 6)), rim=6, rim_colour=GOLD))
        stage.say("chomp.time_up", headline.scaled(0.9 * _grown(stage, age_s)), 210, GOLD)
    else:
        age_s = _seconds_since(PLAY_AT, round_, stage)
        stage.say("round.go", headline.scaled(_grown(stage, age_s)), 330, _leaving(GOLD, age_s))


def _draw_count_in(round_: ChompRound, stage: Stage) -> None:
    screen = stage.canvas.screen
    goal = Area(screen.x, screen.y + 290, 860, 170 if stage.second_words else 124)
    shown = smooth(_seconds_since(FIRST_FILL_AT, round_, stage) * 6)
    stage.canvas.add(shapes.box(goal, faded(INK, 0.88 * shown), 62))
    stage.say("chomp.goal", Area(goal.x, goal.y, goal.width - 90, goal.height - 26), 72, faded(CREAM, shown))
    if round_.seconds_shown <= LAST_SECONDS:
        age_s = _seconds_since(PLAY_AT - round_.seconds_shown * TICKS_PER_S, round_, stage)
        x, y, gone = screen.x, screen.y, math.tau * clamped(age_s)
        stage.canvas.add(
            shapes.oval(x, y, 186, faded(INK, 0.88 * shown)),
            shapes.arc(x, y, 164, 16, faded(GOLD, shown), start=gone, sweep=math.tau - gone),
        )
        size = 260 * _grown(stage, age_s)
        stage.canvas.text(str(round_.seconds_shown), x, y, size, CREAM, rim=RIM, rim_colour=INK)


def _seconds_since(tick: int, round_: ChompRound, stage: Stage) -> float:
    return (round_.tick - 1 + stage.blend - tick) / TICKS_PER_S


def _grown(stage: Stage, age_s: float) -> float:
    return 1.0 if stage.reduced_motion else 0.5 + 0.5 * pop(age_s * 3.5)


def _leaving(colour: Colour, age_s: float) -> Colour:
    return faded(colour, smooth((1 - age_s) * 4))
