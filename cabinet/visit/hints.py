"""What the cabinet says over a round: to one player, or to an empty room."""

from collections.abc import Mapping, Sequence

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


def draw_hints(context: HasVisitors, welcomes: Mapping[int, str], prompts: Sequence[Prompt]) -> None:
    """`welcomes` has the key of a phrase for each seat that is yet to be told how to play."""
    stage, seating = context.stage, context.seating
    row = 0
    for number, seat in seating.seats.items():
        if key := _trouble(seat, context.camera.on) or welcomes.get(number):
            draw_seat_hint(stage, _place(stage, row), number, key)
            row += 1
    if seating.asked_s < WELCOME_S and seating.waiting:
        area = _place(stage, row)
        stage.canvas.add(card(area, None, 0.85, stage.palette))
        stage.say("results.waiting", area.inset(10), 44, count=seating.waiting)
        row += 1
    if not prompts:
        return
    free = _place(stage, row)
    lowest = Area(free.x, free.bottom - _PLATE_HEIGHT / 2, free.width, _PLATE_HEIGHT)
    places = (lowest.moved(y=-index * (_PLATE_HEIGHT + 10)) for index in range(_MOST_PLATES))
    draw_plates(stage, list(zip(prompts, places, strict=False)))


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


def _place(stage: Stage, row: int) -> Area:
    safe, height = stage.canvas.safe, 100.0 if stage.second_words else 76.0
    place = stage.hint_place or Area(safe.x, safe.bottom - 250, 640, height)
    return Area(place.x, place.bottom - height / 2 - row * (height + 10), min(place.width, 640), height)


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
