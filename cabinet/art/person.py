"""A drawn person, who shows the moves and stands in for a visitor in the gallery."""

import math
from functools import lru_cache
from typing import NamedTuple

from cabinet.art.palette import BLUE, GREEN, INK, SKY, VERMILION
from cabinet.graphics.geometry import WHITE, Area, Colour, faded, mixed, rgb
from cabinet.graphics.shapes import arc, box, line, oval
from cabinet.play.command import ZERO, Vector

_TONGUE = rgb(0xF2647A)
_THROAT = rgb(0x4A1030)


class Looks(NamedTuple):
    skin: Colour
    hair: Colour
    shirt: Colour
    curls: tuple[tuple[float, float, float], ...]
    """The discs that make up the hair behind the head: across, down and radius, in head radii."""


_CROWN = tuple(
    (0.88 * math.sin(turn), -0.22 - 0.8 * math.cos(turn), 0.42)
    for turn in (-1.4, -0.85, -0.28, 0.28, 0.85, 1.4)
)
PEOPLE = (
    Looks(rgb(0xC98A5B), rgb(0x4B2A22), SKY, _CROWN),
    Looks(rgb(0xFFD2B0), rgb(0xC8551F), GREEN, ((0, -0.2, 1.08), (-1.12, -0.62, 0.38), (1.12, -0.62, 0.38))),
    Looks(rgb(0x8D5838), rgb(0x2F2036), VERMILION, ((0, -0.18, 1.08), (0, -1.3, 0.42))),
    Looks(rgb(0xF1BE8B), rgb(0x38324F), BLUE, ((0, -0.2, 1.1), (-0.72, 0.4, 0.5), (0.72, 0.4, 0.5))),
)


@lru_cache(maxsize=16)
def person(
    x: float, y: float, radius: float, turn: Vector = ZERO, mouth: float = 0.0, looks: Looks = PEOPLE[0]
) -> bytes:
    """Head and shoulders, which reach 1.5 radii up and 1.9 down. `turn` runs from -1 to 1, as on screen."""
    rim = radius * 0.055
    chest = Area(x, y + radius * 1.52, radius * 2.1, radius * 0.76)
    neck = Area(x, y + radius * 1.05, radius * 0.62, radius * 0.7)
    head_x, head_y = x + turn[0] * radius * 0.1, y + turn[1] * radius * 0.08
    return b"".join(
        (
            box(chest, looks.shirt, radius * 0.38, rim=rim, rim_colour=INK, shade=0.3),
            box(neck, mixed(looks.skin, INK, 0.22), radius * 0.3, rim=rim, rim_colour=INK),
            *_head(head_x, head_y, radius, turn, mouth, looks),
            *_features(
                head_x + turn[0] * radius * 0.3, head_y + turn[1] * radius * 0.24, radius, turn, mouth, looks
            ),
        )
    )


def _head(x: float, y: float, radius: float, turn: Vector, mouth: float, looks: Looks) -> list[bytes]:
    rim = radius * 0.055
    back_x, back_y = x - turn[0] * radius * 0.12, y - turn[1] * radius * 0.06
    curls = [
        (back_x + across * radius, back_y + down * radius, size * radius)
        for across, down, size in looks.curls
    ]
    ear_y = y + radius * (0.1 - turn[1] * 0.06)
    jaw = mouth * 0.07
    fringe_x, fringe_y = x + turn[0] * radius * 0.12, y + radius * (turn[1] * 0.11 - 0.83)
    return [
        *(oval(curl_x, curl_y, size + rim, INK) for curl_x, curl_y, size in curls),
        *(oval(curl_x, curl_y, size, looks.hair) for curl_x, curl_y, size in curls),
        *(
            oval(back_x + side * radius * 0.96, ear_y, radius * 0.22, looks.skin, rim=rim, rim_colour=INK)
            for side in (-1, 1)
        ),
        oval(
            x, y + radius * jaw, radius, looks.skin, stretch=1.08 + jaw, rim=rim, rim_colour=INK, shade=0.12
        ),
        oval(fringe_x - radius * 0.3, fringe_y, radius * 0.56, looks.hair, stretch=0.5, angle=-0.42),
        oval(
            fringe_x + radius * 0.42,
            fringe_y + radius * 0.02,
            radius * 0.44,
            looks.hair,
            stretch=0.52,
            angle=0.6,
        ),
    ]


def _features(x: float, y: float, radius: float, turn: Vector, mouth: float, looks: Looks) -> list[bytes]:
    apart = radius * (0.36 - abs(turn[0]) * 0.05)
    drawn = []
    for side in (-1, 1):
        eye_x, eye_y = x + side * apart, y - radius * (0.1 + mouth * 0.04)
        pupil_x, pupil_y = eye_x + turn[0] * radius * 0.05, eye_y + turn[1] * radius * 0.06
        brow_y = eye_y - radius * (0.3 + mouth * 0.05)
        cheek = faded(_TONGUE, 0.4 * (1 - max(0.0, side * turn[0])))
        drawn += [
            oval(x + side * radius * 0.58, y + radius * 0.26, radius * 0.22, cheek, blur=radius * 0.16),
            oval(eye_x, eye_y, radius * 0.19, WHITE, stretch=1.15, rim=radius * 0.035, rim_colour=INK),
            oval(pupil_x, pupil_y, radius * 0.1, INK),
            oval(pupil_x - radius * 0.035, pupil_y - radius * 0.04, radius * 0.032, WHITE),
            arc(
                eye_x, brow_y + radius * 0.3, radius * 0.3, radius * 0.06, looks.hair, start=-0.36, sweep=0.72
            ),
        ]
    nose_x, nose_y = x + turn[0] * radius * 0.1, y + radius * (0.17 + turn[1] * 0.04)
    drawn.append(oval(nose_x, nose_y, radius * 0.12, mixed(looks.skin, _THROAT, 0.26), stretch=0.75))
    return drawn + _mouth(x, y + radius * 0.38, radius, mouth)


def _mouth(x: float, top: float, radius: float, mouth: float) -> list[bytes]:
    if mouth < 0.15:
        return [arc(x, top - radius * 0.2, radius * 0.38, radius * 0.06, INK, start=math.pi - 0.8, sweep=1.6)]
    gape = radius * (0.14 + 0.42 * mouth)
    teeth_y = top + radius * 0.085
    return [
        box(
            Area(x, top + gape / 2, radius * 0.62, gape),
            _THROAT,
            radius * 0.26,
            rim=radius * 0.045,
            rim_colour=INK,
        ),
        oval(x, top + gape * 0.8 - radius * 0.04, radius * 0.17, _TONGUE, stretch=gape / radius),
        line(x - radius * 0.11, teeth_y, x + radius * 0.11, teeth_y, radius * 0.085, WHITE),
    ]
