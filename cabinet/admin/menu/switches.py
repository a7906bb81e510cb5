"""A drawing of one player's seven switches."""

from collections.abc import Mapping

from cabinet.art.controls import arrow
from cabinet.art.palette import INK
from cabinet.graphics.canvas import Canvas
from cabinet.graphics.geometry import Area, Colour, faded, rgb
from cabinet.graphics.shapes import box, oval
from cabinet.inputs.roles import STICK, Role
from cabinet.play.command import Direction

SHAPE = 2.2
"""Width to height."""
UNLIT = rgb(0x565BA8)


def draw_switches(canvas: Canvas, area: Area, colours: Mapping[Role, Colour]) -> None:
    """A role with no colour is not wired, and is left as a hole."""
    unit = min(area.height, area.width / SHAPE)
    hole = faded(INK, 0.5)
    x, y = area.x - unit * 0.55, area.y
    canvas.add(oval(x, y, unit * 0.48, hole), oval(x, y, unit * 0.08, UNLIT, shade=0.4))
    for role in STICK:
        direction = Direction[role.name]
        across, down = (part * unit * 0.27 for part in direction.value)
        canvas.add(arrow(x + across, y + down, unit * 0.18, direction, colours.get(role, hole)))
    rim = unit * 0.025
    for role, across in ((Role.A, 0.3), (Role.B, 0.78)):
        x, y = area.x + unit * across, area.y + unit * 0.18
        canvas.add(oval(x, y, unit * 0.21, colours.get(role, hole), rim=rim, rim_colour=INK, shade=0.3))
        canvas.text(role.upper(), x, y, unit * 0.25, INK, fleeting=True)
    start = Area(area.x + unit * 0.54, area.y - unit * 0.26, unit * 0.7, unit * 0.26)
    canvas.add(box(start, colours.get(Role.START, hole), unit * 0.13, rim=rim, rim_colour=INK, shade=0.3))
    canvas.text("Start", start.x, start.y, unit * 0.16, INK, fleeting=True)
