"""The mouse, and the parts that it shares with the cats."""

import math

from cabinet.games.maze.view.model import GLOWING, HEAD, SEAT_COLOUR, Actor, Hinge, Joint, Model, blob
from cabinet.kit.solids import Point, X, Y, Z, ball, curve, hoop, lathe, tube

MOUSE_NECK: Point = (0.03, 0.72, 0.0)
PINK, DARK, WHITE = 0xFF92A8, 0x1B1428, 0xFFFFFF
_FUR, _BELLY = 0xA9795A, 0xFFE9CF


def add_eye(model: Model, at: Point, size: float, iris: int, splay: float, slit: float = 1.0) -> None:
    """`splay` turns it outward, and `slit` narrows its pupil."""
    hinge = Hinge(Joint.EYE, at)
    inward = -math.copysign(0.1, at[2])
    layers = (
        (blob((0, 0, 0), (0.55, 1.15, 1.0), 14), iris, 0.5),
        (blob((0.27, -0.02, inward), (0.36, 0.8, 0.66 * slit)), DARK, 1.0),
        (blob((0.55, 0.36, inward - 0.16), (0.1, 0.22, 0.2), 6), WHITE, GLOWING),
    )
    for mesh, colour, gloss in layers:
        placed = mesh.scaled(size, size, size).turned(Y, -math.copysign(splay, at[2])).moved(*at)
        model.add(placed, colour, hinge, gloss=gloss, casts=False)


def add_whiskers(model: Model, root: Point, length: float, colour: int) -> None:
    for lift in (-0.22, 0.0, 0.24):
        whisker = tube([(0, 0, 0, 0.009), (0.02, 0.04, length / 2, 0.008), (-0.06, 0, length, 0.003)], 3, 3)
        model.pair(whisker.turned(X, -lift).moved(*root), colour, HEAD, casts=False)


def add_mouse(model: Model) -> None:
    model.actor = Actor.MOUSE
    pear = curve([(0, 0.1), (0.52, 0.08), (0.42, 0.55), (0.2, 0.82), (0, 0.84)], 11)
    model.add(lathe(pear, 18), _FUR)
    model.add(blob((0.15, 0.38, 0), (0.225, 0.25, 0.25), 16), _BELLY, casts=False)
    hip, shoulder = Hinge(Joint.LEG, (0.01, 0.3, 0.16)), Hinge(Joint.ARM, (0.04, 0.62, 0.22))
    model.pair(blob((0, 0.19, 0.17), (0.13, 0.16, 0.11)), _FUR, hip)
    model.pair(blob((0.1, 0.05, 0.18), (0.18, 0.06, 0.095)), PINK, hip)
    model.pair(tube([(0.04, 0.62, 0.2, 0.07), (0.08, 0.38, 0.36, 0.05)], 3, 8), _FUR, shoulder)
    model.pair(blob((0.085, 0.35, 0.375), 0.07, 8), PINK, shoulder)
    tail = [(-0.25, 0.24, 0, 0.05), (-0.7, 0.05, 0, 0.04), (-0.5, 0.6, 0, 0.03), (-0.74, 0.7, 0, 0.018)]
    model.add(tube(tail, 12, 6), PINK, Hinge(Joint.TAIL, (-0.25, 0.24, 0)))
    model.add(hoop(0.21, 0.07, 16).moved(0.02, 0.7, 0), SEAT_COLOUR)
    scarf_end = blob((-0.16, 0, 0), (0.18, 0.03, 0.075), 8).turned(Z, 0.35).turned(Y, 0.45)
    model.pair(scarf_end.moved(-0.22, 0.69, 0), SEAT_COLOUR, Hinge(Joint.TAIL, (-0.2, 0.69, 0)))
    _add_head(model)
    _add_effects(model)


def _add_head(model: Model) -> None:
    model.add(blob((0.06, 0.98, 0), (0.33, 0.3, 0.34), 24), _FUR, HEAD)
    snout = lathe(curve([(0.22, 0), (0.2, 0.2), (0.09, 0.34), (0, 0.34)], 7), 14)
    model.add(snout.scaled(0.8, 1, 1.05).turned(Z, -math.pi / 2).moved(0.2, 0.89, 0), _BELLY, HEAD)
    model.add(blob((0.54, 0.92, 0), (0.055, 0.05, 0.065)), 0xFF5C86, HEAD, gloss=0.9, casts=False)
    model.add(blob((0.34, 0.775, 0), (0.085, 0.055, 0.1)), 0x6B1530, HEAD, casts=False)
    model.pair(blob((0.435, 0.775, 0.024), (0.012, 0.045, 0.026), 6), WHITE, HEAD, casts=False)
    model.pair(blob((0.255, 0.9, 0.215), (0.06, 0.05, 0.06), 8), PINK, HEAD, casts=False)
    for side in (1, -1):
        add_eye(model, (0.32, 1.07, 0.125 * side), 0.1, WHITE, 0.35)
    add_whiskers(model, (0.44, 0.89, 0.09), 0.34, DARK)
    ear = Hinge(Joint.EAR, (0.0, 1.15, 0.2))
    for forward, size, colour in ((0.0, (0.06, 0.27, 0.27), _FUR), (0.032, (0.04, 0.2, 0.2), PINK)):
        disc = ball(18).turned(Z, math.pi / 2).scaled(*size).moved(forward, 0, 0)
        model.pair(disc.turned(Y, -0.3).moved(-0.03, 1.31, 0.34), colour, ear)
    for lean in (-0.5, 0.0, 0.5):
        tuft = blob((0, 0.07, 0), (0.03, 0.09, 0.03), 6).turned(X, lean).turned(Z, -0.4)
        model.add(tuft.moved(0.1, 1.24, 0), _FUR, HEAD, casts=False)


def _add_effects(model: Model) -> None:
    """Dust at its heels, and stars for when it is caught. A pivot's x spaces them out in time."""
    for index in range(4):
        puff = Hinge(Joint.DUST, (index / 4, 0, (-1) ** index * 0.17))
        model.add(blob((0, 0, 0), 0.13, 8), WHITE, puff, casts=False)
        for point in range(5):
            ray = lathe([(0.05, 0), (0.035, 0.06), (0, 0.14)], 4).turned(X, point * math.tau / 5)
            model.add(ray, 0xFFD83A, Hinge(Joint.STAR, (index / 4, 0, 0)), gloss=GLOWING, casts=False)
