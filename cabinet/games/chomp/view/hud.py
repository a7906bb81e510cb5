"""The scores, the count-in, the clock and the end message."""

import math
from functools import cache, lru_cache

from cabinet.games.chomp.rules.round import LAST_SECONDS, ChompRound
from cabinet.games.chomp.rules.timing import FIRST_FILL_AT, GO_SIGNAL, PLAY_AT
from cabinet.games.chomp.view.layout import Layout
from cabinet.kit import SEATS, TICKS_PER_S, Phase, Vector
from cabinet.kit.draw import (
    CREAM,
    GOLD,
    INK,
    PANEL,
    RIM,
    SEAT_COLOURS,
    SEAT_TEXT_COLOURS,
    Area,
    Colour,
    Label,
    Life,
    Stage,
    Stamp,
    arc,
    box,
    clamped,
    faded,
    label,
    mark,
    mixed,
    oval,
    pop,
    settle,
    smooth,
    star,
)

_PILL_WIDTH, _PILL_HEIGHT = 250.0, 92.0
_BADGE_X, _DIGITS_X = -73.0, 34.0
_THROB_S = 0.25
_CLOCK_RADIUS = 150.0
_NOTICE_ROOM = 46.0
"""On a narrow screen, the camera notice does not fit between the two lower scores."""


def draw_scores(round_: ChompRound, stage: Stage, layout: Layout, scored_s: list[float | None]) -> None:
    canvas, places, scores = stage.canvas, _corners(stage.canvas.safe, layout), round_.scores
    shown = smooth(_seconds_since(PLAY_AT, round_, stage) * 3)
    best, canvas.clock_s = max(scores), stage.time_s
    for seat in round_.players:
        throb_s = None if stage.reduced_motion else scored_s[seat]
        canvas.label(_score(seat, places[seat], scores[seat], scores[seat] == best > 0, shown, throb_s))


@lru_cache(maxsize=2 * SEATS)
def _score(seat: int, place: Vector, score: int, crowned: bool, shown: float, throb_s: float | None) -> Label:
    (x, y), (pill, badge) = place, _pill(seat, crowned)
    digits, text, area, _ = label(b"", str(score), 0, 0, 68, SEAT_TEXT_COLOURS[seat], 128)
    parts = [pill.at(x, y, 1.0, shown)]
    for stamp, across in ((badge, x + _BADGE_X), (Stamp(digits), x + _DIGITS_X)):
        parts.append(
            stamp.at(across, y, 1.0, shown)
            if throb_s is None or shown < 1
            else stamp.living(Life.THROB, throb_s, _THROB_S, across, y)
        )
    return Label(b"".join(parts), text, area.moved(x + _DIGITS_X, y))


def _corners(safe: Area, layout: Layout) -> list[Vector]:
    """Each score is in its player's corner, just clear of where they start."""
    from_middle = min(safe.width / 2, layout.slot * (layout.field.width / 2 - 2.4)) - _PILL_WIDTH / 2
    from_middle = max(from_middle, _PILL_WIDTH / 2 + 12)
    top, bottom = safe.top + _PILL_HEIGHT / 2, safe.bottom - _PILL_HEIGHT / 2 - _NOTICE_ROOM * safe.tall
    return [(safe.x + side * from_middle, y) for y in (top, bottom) for side in (-1, 1)]


@cache
def _pill(seat: int, crowned: bool) -> tuple[Stamp, Stamp]:
    """And the seat's mark, which goes on it."""
    pill = Area(0, 0, _PILL_WIDTH, _PILL_HEIGHT)
    plate = box(pill, faded(PANEL, 0.94), _PILL_HEIGHT / 2, rim=5, rim_colour=SEAT_COLOURS[seat])
    crown = _crown(-18, pill.top + 4, 27, angle=-0.4) if crowned else b""
    return Stamp(plate), Stamp(mark(seat, 0, 0, 27), crown)


def _crown(x: float, y: float, radius: float, angle: float) -> bytes:
    """Outlines first and gold second, so that its parts melt into one shape."""
    cos, sin = math.cos(angle) * radius, math.sin(angle) * radius
    parts = []
    for colour, grown in ((INK, radius * 0.16), (GOLD, 0.0)):
        band = Area(x - sin * 0.35, y + cos * 0.35, radius * 1.6 + 2 * grown, radius * 0.55 + 2 * grown)
        parts.append(box(band, colour, radius * 0.16 + grown, angle=angle))
        for across, down, lean in ((-0.56, -0.04, -0.3), (0.0, -0.2, 0.0), (0.56, -0.04, 0.3)):
            point = (x + cos * across - sin * down, y + sin * across + cos * down)
            parts.append(
                star(*point, radius * 0.56 + grown * 1.5, colour, points=3, waist=0.42, angle=angle + lean)
            )
    return b"".join(parts)


def draw_clock(round_: ChompRound, stage: Stage) -> None:
    """Large and central, but faint and under the play until the last seconds."""
    start = PLAY_AT + GO_SIGNAL
    if round_.phase is not Phase.PLAY or round_.tick < start:
        return
    canvas = stage.canvas
    x, y, _, _ = canvas.screen
    left_s = -_seconds_since(round_.ends_at, round_, stage)
    urgency = smooth((LAST_SECONDS + 0.3 - left_s) / 0.3)
    beat = 1 - settle(round_.tick % TICKS_PER_S / 24) if urgency and not stage.reduced_motion else 0.0
    scale = 1 + urgency * (0.25 + 0.15 * beat)
    shown = smooth(_seconds_since(start, round_, stage) * 3)
    opacity = shown * (0.55 + 0.45 * urgency)
    colour = faded(mixed(CREAM, GOLD, urgency), opacity)
    face = oval(x, y, (_CLOCK_RADIUS + 18) * scale, faded(INK, 0.5 * opacity))
    track = arc(x, y, _CLOCK_RADIUS * scale, 12 * scale, faded(colour, 0.2))
    sweep = math.tau * clamped(left_s * TICKS_PER_S / (round_.ends_at - start))
    canvas.label(label(face + track, str(round_.seconds_shown), x, y, 170 * scale, colour, 230 * scale))
    canvas.add(arc(x, y, _CLOCK_RADIUS * scale, 12 * scale, colour, start=math.tau - sweep, sweep=sweep))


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
        stage.canvas.add_flat(box(band, faded(INK, 0.72 * smooth(age_s * 6))))
        stage.canvas.add(*(box(band._replace(y=y, height=6), GOLD) for y in (band.top, band.bottom)))
        stage.say("chomp.time_up", headline.scaled(0.9 * _grown(stage, age_s)), 210, GOLD)
    else:
        age_s = _seconds_since(PLAY_AT, round_, stage)
        stage.say("round.go", headline.scaled(_grown(stage, age_s)), 330, _leaving(GOLD, age_s))


def _draw_count_in(round_: ChompRound, stage: Stage) -> None:
    screen = stage.canvas.screen
    goal = Area(screen.x, screen.y + 290, 860, 170 if stage.second_words else 124)
    shown = smooth(_seconds_since(FIRST_FILL_AT, round_, stage) * 6)
    stage.canvas.add(box(goal, faded(INK, 0.88 * shown), 62))
    stage.say("chomp.goal", Area(goal.x, goal.y, goal.width - 90, goal.height - 26), 72, faded(CREAM, shown))
    if round_.seconds_shown <= LAST_SECONDS:
        age_s = _seconds_since(PLAY_AT - round_.seconds_shown * TICKS_PER_S, round_, stage)
        x, y, gone = screen.x, screen.y, math.tau * clamped(age_s)
        stage.canvas.add(
            oval(x, y, 186, faded(INK, 0.88 * shown)),
            arc(x, y, 164, 16, faded(GOLD, shown), start=gone, sweep=math.tau - gone),
        )
        size = 260 * _grown(stage, age_s)
        stage.canvas.text(str(round_.seconds_shown), x, y, size, CREAM, rim=RIM, rim_colour=INK)


def _seconds_since(tick: int, round_: ChompRound, stage: Stage) -> float:
    return (round_.tick - 1 + stage.blend - tick) / TICKS_PER_S


def _grown(stage: Stage, age_s: float) -> float:
    return 1.0 if stage.reduced_motion else 0.5 + 0.5 * pop(age_s * 3.5)


def _leaving(colour: Colour, age_s: float) -> Colour:
    return faded(colour, smooth((1 - age_s) * 4))
