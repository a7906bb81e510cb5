"""Pictures of each way to play, doing what a `Controls` says."""

import math

from cabinet.art.palette import CREAM, GOLD, GREY, INK, MIST, SKY, VERMILION
from cabinet.art.person import PEOPLE, person
from cabinet.graphics.canvas import Canvas
from cabinet.graphics.geometry import WHITE, Area, Colour, faded, mixed, rgb
from cabinet.graphics.shapes import box, line, oval, star
from cabinet.play.command import Direction
from cabinet.play.controls import Controls, InputKind

_CASE = rgb(0x3B3F8F)


def arrow(x: float, y: float, radius: float, direction: Direction, colour: Colour = GOLD) -> bytes:
    across, down = direction.value
    angle = math.atan2(across, -down)
    ink = faded(INK, colour[3])
    return star(
        x, y, radius, colour, points=3, waist=1, rounding=0.3, angle=angle, rim=radius * 0.14, rim_colour=ink
    )


def draw_controls(
    canvas: Canvas, area: Area, kind: InputKind, controls: Controls, who: int = 0, *, analog: bool = False
) -> None:
    """With `analog`, a phone has its stick and camera strip."""
    area = area.square()
    if kind is InputKind.FACE:
        radius = area.height * 0.285
        looks = PEOPLE[who % len(PEOPLE)]
        canvas.add(
            person(
                area.x + controls.lean[0] * radius * 0.6,
                area.y - radius * 0.2,
                radius,
                controls.stick,
                controls.mouth,
                looks,
            )
        )
    elif kind is InputKind.KEYBOARD:
        _keys(canvas, area, controls)
    elif kind is InputKind.PHONE:
        _phone(canvas, area, controls, analog)
    else:
        _panel(canvas, area, controls)


def _panel(canvas: Canvas, area: Area, controls: Controls) -> None:
    size = area.width
    rim = size * 0.016
    base_x, base_y = area.x - size * 0.23, area.y + size * 0.15
    ball_x = base_x + controls.stick[0] * size * 0.15
    ball_y = base_y + size * (controls.stick[1] * 0.11 + abs(controls.stick[0]) * 0.03 - 0.31)
    canvas.add(
        box(Area(area.x, area.y + size * 0.2, size, size * 0.44), INK, size * 0.11),
        box(
            Area(area.x, area.y + size * 0.16, size, size * 0.44),
            _CASE,
            size * 0.11,
            rim=rim,
            rim_colour=INK,
            shade=0.25,
        ),
        oval(base_x, base_y, size * 0.13, INK, stretch=0.6),
        line(base_x, base_y, ball_x, ball_y, size * 0.075, INK),
        line(base_x, base_y - rim, ball_x, ball_y, size * 0.045, MIST),
        oval(ball_x, ball_y, size * 0.13, VERMILION, rim=rim, rim_colour=INK, shade=0.45),
        oval(
            ball_x - size * 0.04,
            ball_y - size * 0.05,
            size * 0.035,
            faded(WHITE, 0.7),
            stretch=0.7,
            angle=-0.6,
        ),
    )
    _button(canvas, area.x + size * 0.1, area.y + size * 0.2, size * 0.105, "A", GOLD, controls.a)
    _button(canvas, area.x + size * 0.34, area.y + size * 0.13, size * 0.105, "B", SKY, controls.b)


def _button(
    canvas: Canvas, x: float, y: float, radius: float, letter: str, colour: Colour, down: bool
) -> None:
    top = y - radius * (0.04 if down else 0.3)
    lit = mixed(colour, WHITE, 0.5) if down else colour
    canvas.add(
        oval(x, y, radius * 1.06, INK),
        oval(x, top, radius, lit, rim=radius * 0.13, rim_colour=INK, shade=0.25),
    )
    canvas.text(letter, x, top, radius * 1.15, INK, fleeting=True)


def _keys(canvas: Canvas, area: Area, controls: Controls) -> None:
    side = area.width * 0.28

    def key(x: float, y: float, width: float, height: float, down: bool) -> float:
        top = y - (0.0 if down else side * 0.1)
        canvas.add(
            box(Area(x, y + side * 0.03, width, height), GREY, side * 0.2, rim=side * 0.06, rim_colour=INK),
            box(
                Area(x, top, width, height),
                GOLD if down else CREAM,
                side * 0.2,
                rim=side * 0.06,
                rim_colour=INK,
            ),
        )
        return top

    for direction in Direction:
        x = area.x + direction.value[0] * side * 1.06
        y = area.y - (side * 1.1 if direction is Direction.UP else 0.0)
        top = key(x, y, side, side * 0.94, controls.steer is direction)
        canvas.add(arrow(x, top, side * 0.24, direction, INK))
    key(area.x, area.y + side * 1.08, side * 3.12, side * 0.8, controls.a)


def _phone(canvas: Canvas, area: Area, controls: Controls, analog: bool) -> None:
    size = area.width
    body = Area(area.x, area.y, size, size * 0.54)
    canvas.add(
        box(body, MIST, size * 0.1, rim=size * 0.016, rim_colour=INK, shade=0.3),
        box(body.inset(size * 0.04), _CASE, size * 0.065, rim=size * 0.01, rim_colour=INK),
    )
    if analog:
        canvas.add(
            _thumb_stick(area.x - size * 0.24, area.y, size * 0.17, controls),
            _camera_strip(Area(area.x + size * 0.2, area.y - size * 0.08, size * 0.42, size * 0.2), controls),
        )
        _button(canvas, area.x + size * 0.12, area.y + size * 0.135, size * 0.06, "B", SKY, controls.b)
        _button(canvas, area.x + size * 0.28, area.y + size * 0.135, size * 0.06, "A", GOLD, controls.a)
    else:
        canvas.add(_cross(area.x - size * 0.23, area.y, size * 0.105, controls))
        _button(canvas, area.x + size * 0.12, area.y + size * 0.08, size * 0.085, "B", SKY, controls.b)
        _button(canvas, area.x + size * 0.32, area.y - size * 0.02, size * 0.085, "A", GOLD, controls.a)


def _cross(x: float, y: float, arm: float, controls: Controls) -> bytes:
    shapes = box(Area(x, y, arm * 3.1, arm * 1.1), INK, arm * 0.25)
    shapes += box(Area(x, y, arm * 1.1, arm * 3.1), INK, arm * 0.25)
    for direction in Direction:
        across, down = direction.value
        colour, grown = (GOLD, 0.7) if controls.steer is direction else (MIST, 0.42)
        shapes += arrow(x + across * arm, y + down * arm, arm * grown, direction, colour)
    return shapes


def _thumb_stick(x: float, y: float, radius: float, controls: Controls) -> bytes:
    across, down = (part * radius * 0.55 for part in controls.stick)
    colour, rim = GOLD if across or down else MIST, radius * 0.07
    knob = oval(x + across, y + down, radius * 0.52, colour, rim=rim, rim_colour=INK, shade=0.35)
    return oval(x, y, radius, INK, rim=rim, rim_colour=CREAM) + knob


def _camera_strip(area: Area, controls: Controls) -> bytes:
    """The eye slides as a thumb would."""
    unit, colour = area.height, GOLD if controls.orbit[0] else MIST
    shapes = box(area, INK, unit * 0.25, rim=unit * 0.06, rim_colour=CREAM)
    for way in (Direction.LEFT, Direction.RIGHT):
        shapes += arrow(area.x + way.value[0] * unit * 0.78, area.y, unit * 0.19, way, colour)
    x = area.x + controls.orbit[0] * unit * 0.32
    return shapes + oval(x, area.y, unit * 0.32, CREAM, stretch=0.62) + oval(x, area.y, unit * 0.13, INK)
