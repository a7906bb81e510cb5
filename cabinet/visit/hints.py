"""What the cabinet says over a round: to one player, or to an empty room."""

from collections.abc import Iterator, Mapping, Sequence

from cabinet.art.avatar import mark
from cabinet.art.join_signs import Prompt, draw_plates
from cabinet.art.palette import CREAM, GOLD, SEAT_COLOURS
from cabinet.art.panels import card, cut_left, draw_card, draw_countdown
from cabinet.art.stage import Stage
from cabinet.graphics.geometry import Area
from cabinet.visit.context import HasVisitors
from cabinet.visit.seating import Seat

IDLE_HINT_S = 12.0
_LOST_HINT_S = 0.6
"""A face is often lost for a few frames, behind a hand or in a quick turn."""
WELCOME_S = 4.0
_FAREWELL_S = 10.0
_PLATE_WIDTH, _NARROWEST_PLATE = 640.0, 460.0
_PLATE_HEIGHT, _HIGHEST_PLATE = 100.0, 150.0
_MOST_PLATES = 2
_NARROWEST_HINT, _GAP = 560.0, 10.0


def draw_hints(context: HasVisitors, welcomes: Mapping[int, str], prompts: Sequence[Prompt]) -> None:
    """`welcomes` has the key of a phrase for each seat that is yet to be told how to play."""
    stage, seating = context.stage, context.seating
    hints = [
        (number, key)
        for number, seat in seating.seats.items()
        if (key := _trouble(seat, context.camera.on) or welcomes.get(number))
    ]
    waiting = seating.waiting if seating.asked_s < WELCOME_S else 0
    if not (hints or waiting or prompts):
        return
    prompts, height = prompts[:_MOST_PLATES], _hint_height(stage)
    places = _places(stage, [height] * (len(hints) + bool(waiting)) + [_PLATE_HEIGHT] * len(prompts))
    for number, key in hints:
        draw_seat_hint(stage, next(places), number, key)
    if waiting:
        area = next(places)
        stage.canvas.add(card(area, None, 0.85, stage.palette))
        stage.say("results.waiting", area.inset(10), 44, count=waiting)
    if prompts:
        draw_plates(stage, list(zip(prompts, places, strict=True)))


def draw_prompts(stage: Stage, prompts: Sequence[Prompt], line: Area) -> bool:
    """Side by side, on a line that a menu gives up for them. False if there are none, and it need not."""
    if shown := prompts[: max(1, int(line.width / _NARROWEST_PLATE))]:
        width = min(line.width, _PLATE_WIDTH * len(shown))
        height = min(max(line.height, _PLATE_HEIGHT), _HIGHEST_PLATE)
        places = Area(line.x, min(line.y, line.bottom - height / 2), width, height).columns(
            *[1] * len(shown), gap=12
        )
        draw_plates(stage, list(zip(shown, places, strict=True)))
    return bool(shown)


def _hint_height(stage: Stage) -> float:
    return 100.0 if stage.second_words else 76.0


def _places(stage: Stage, heights: Sequence[float]) -> Iterator[Area]:
    """Side by side as far as there is room, and then in rows towards the middle of the screen."""
    safe, height = stage.canvas.safe, _hint_height(stage)
    place = stage.hint_place or Area(safe.x, safe.bottom - 250, _PLATE_WIDTH, height)
    across = max(1, int(place.width / _NARROWEST_HINT))
    edge, way = (place.top, 1) if place.y < safe.y else (place.bottom, -1)
    for start in range(0, len(heights), across):
        row = heights[start : start + across]
        height, width = max(row), min(place.width, _PLATE_WIDTH * len(row))
        yield from Area(place.x, edge + way * height / 2, width, height).columns(*[1] * len(row), gap=_GAP)
        edge += way * (height + _GAP)


def draw_seat_hint(stage: Stage, area: Area, number: int, key: str) -> None:
    badge, words = cut_left(area.inset(10), 70, gap=0)
    stage.canvas.add(
        card(area, SEAT_COLOURS[number], 0.85, stage.palette), mark(number, badge.x + 6, badge.y, 24)
    )
    stage.say(key, words._replace(width=words.width - 30), 44)


def _trouble(seat: Seat, camera_on: bool) -> str | None:
    if seat.away:
        return "round.stand_in" if seat.missing_s < _FAREWELL_S else None
    if seat.missing_s >= _LOST_HINT_S:
        return "round.lost" if seat.by_face and camera_on else "round.gone"
    if seat.idle_s >= IDLE_HINT_S:
        return "round.idle"
    return "tutorial.too_far" if seat.too_far_s >= _LOST_HINT_S else None


def draw_last_call(stage: Stage, left_s: float, whole_s: float) -> None:
    safe = stage.canvas.safe
    area = Area(safe.x, safe.bottom - 240, 940, 240)
    clock, words = cut_left(area.inset(20), 200)
    question, answer = words.rows(3, 2)
    draw_card(stage, area, GOLD, over_play=True)
    draw_countdown(stage, clock, left_s, whole_s)
    stage.say("round.anyone", question, 96, GOLD)
    stage.say("round.carry_on", answer, 52, CREAM)
