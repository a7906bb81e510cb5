"""What several scenes put on the screen."""

from functools import lru_cache

from cabinet.art.avatar import Chomper
from cabinet.art.codes import draw_code
from cabinet.art.easing import clamped, pop
from cabinet.art.palette import CREAM, GOLD, INK, MIST
from cabinet.art.panels import GAP, cut_bottom, cut_right, cut_top, draw_countdown
from cabinet.art.stage import RIM, Stage
from cabinet.graphics import lettering
from cabinet.graphics.geometry import Area, faded
from cabinet.graphics.shapes import box
from cabinet.play.words import Words
from cabinet.visit.context import Codes
from cabinet.visit.seating import Seat

NOTICE_HEIGHT = 30.0
_NOTICE_WIDTH = 500.0
_CODE_SIDE = 236.0
_LABEL_HEIGHT = 92.0
_SMALLEST_ADDRESS = 20.0


def page(stage: Stage) -> Area:
    """The part of the screen that a menu may fill."""
    return cut_bottom(stage.canvas.safe, NOTICE_HEIGHT, gap=14)[1]


def swell(stage: Stage, age_s: float) -> float:
    """The scale of something that appeared this long ago."""
    return float(age_s >= 0) if stage.reduced_motion else pop(age_s / 0.35)


def mirror(stage: Stage, number: int, seat: Seat, x: float, y: float, radius: float) -> Chomper:
    """A player's chomper, doing what they do."""
    controls, face = seat.controls, stage.face_of(number)
    mouth = max(clamped(controls.mouth), float(controls.a))
    return Chomper(
        number,
        x + controls.stick[0] * radius * 0.14,
        y + (controls.stick[1] * 0.12 + 0.025 * stage.wave(0.7, number / 4)) * radius,
        radius,
        mouth=mouth,
        face=face,
        tint=0.18,
        squash=-0.06 * mouth,
        tilt=0.0 if face else controls.stick[0] * 0.2,
        opacity=0.45 if seat.missing_s > 0.5 else 1.0,
    )


def draw_heading(stage: Stage, area: Area, key: str, left_s: float, whole_s: float) -> Area:
    """A scene's title and its countdown. Returns the room below them."""
    strip, rest = cut_top(area, 190 if area.tall else 140)
    draw_countdown(stage, cut_right(strip, 130)[0], left_s, whole_s)
    stage.say(key, Area(strip.x, strip.y, strip.width - 300, strip.height), 104, GOLD)
    return rest


def draw_camera_notice(stage: Stage) -> None:
    stage.canvas.label(_notice(stage.words_in_turn, stage.canvas.safe))


@lru_cache(maxsize=2)
def _notice(words: Words, safe: Area) -> lettering.Label:
    text = words("sign.camera")
    width = min(lettering.width_of(text) * 26, _NOTICE_WIDTH)
    area = Area(safe.x, safe.bottom - NOTICE_HEIGHT / 2, width + 36, NOTICE_HEIGHT + 8)
    plate = box(area, faded(INK, 0.62), area.height / 2)
    return lettering.label(plate, text, area.x, area.y, 26, MIST, _NOTICE_WIDTH)


def labelled_codes(codes: Codes) -> list[tuple[str, str, str]]:
    """The texture slot, text and label of each join code, in the order that they are to be scanned."""
    if codes.wifi:
        return [("wifi", codes.wifi, "sign.wifi"), ("join", codes.url, "sign.then_play")]
    return [("join", codes.url, "sign.play")]


def split_for_codes(area: Area, codes: Codes | None) -> tuple[Area, Area]:
    """The strip that the join codes need, and the rest."""
    if codes is None:
        return area, area
    return cut_bottom(area, _CODE_SIDE) if area.tall else cut_right(area, _CODE_SIDE)


def draw_join_codes(stage: Stage, strip: Area, codes: Codes | None) -> None:
    if codes is None:
        return
    labelled, pictures = labelled_codes(codes), []
    for index, (slot, text, key) in enumerate(labelled):
        if strip.tall:
            height = _CODE_SIDE + _LABEL_HEIGHT
            y = strip.bottom - height / 2 - (len(labelled) - 1 - index) * (height + GAP)
            code, label = cut_bottom(Area(strip.x, y, strip.width, height), _CODE_SIDE, gap=8)
        else:
            row = Area(strip.x, strip.y, min(strip.width, 560 * len(labelled)), strip.height)
            code, label = cut_right(row.columns(*[1] * len(labelled), gap=GAP)[index], _CODE_SIDE, gap=14)
        stage.write(stage.words_in_turn(key), label, 40, CREAM, align=0 if strip.tall else 1)
        pictures.append((slot, text, code))
    _draw_address(stage, codes, code)
    for picture in pictures:
        draw_code(stage.canvas, *picture)


def _draw_address(stage: Stage, codes: Codes, code: Area) -> None:
    """Under its code, for a phone that will not scan. It shares that line with the camera notice."""
    width = code.right - stage.canvas.safe.x - _NOTICE_WIDTH / 2 - GAP
    address = codes.url.removeprefix("http://")
    if lettering.width_of(address) * _SMALLEST_ADDRESS <= width:
        y = stage.canvas.safe.bottom - NOTICE_HEIGHT / 2
        stage.canvas.text(
            address, code.right, y, 26, CREAM, align=1, max_width=width, rim=RIM, rim_colour=INK
        )
