"""Four cats that differ in build, coat and hat."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from cabinet.games.maze.view.animals import DARK, PINK, WHITE, add_eye, add_whiskers
from cabinet.games.maze.view.model import HEAD, SEAT_COLOUR, Actor, Hinge, Joint, Model, blob
from cabinet.kit.solids import Point, X, Y, Z, curve, hoop, lathe, tube

CAT_NECK: Point = (0.25, 0.95, 0.0)
_GOLD = 0xFFC933


class _Breed(NamedTuple):
    fur: int
    bib: int
    points: int
    """The ears, paws and tail."""
    eyes: int
    girth: float
    ears: float
    stripes: float
    dress: Callable[[Model], None]
    sides_with_eyes: tuple[int, ...] = (1, -1)


def _top_hat(model: Model) -> None:
    crown = [
        (0, 0),
        (0.34, 0),
        (0.36, 0.03),
        (0.22, 0.05),
        (0.2, 0.08),
        (0.24, 0.42),
        (0.22, 0.45),
        (0, 0.45),
    ]
    for mesh, colour in ((lathe(crown, 16), 0x5B2A9E), (hoop(0.195, 0.04, 14).moved(0, 0.11, 0), _GOLD)):
        model.add(mesh.turned(X, 0.14).turned(Z, 0.12).moved(0.32, 1.7, 0.02), colour, HEAD, gloss=0.4)


def _chefs_hat(model: Model) -> None:
    model.add(lathe([(0.2, 0), (0.2, 0.13), (0.21, 0.26)], 12).moved(0.3, 1.68, 0), WHITE, HEAD)
    for angle in np.arange(5) * math.tau / 5:
        model.add(blob((0.3 + 0.14 * math.cos(angle), 2.0, 0.14 * math.sin(angle)), 0.17, 8), WHITE, HEAD)


def _bow(model: Model) -> None:
    loop = lathe(curve([(0, 0), (0.1, 0.1), (0.28, 0.32), (0, 0.3)], 6), 8).scaled(0.55, 1, 1)
    model.pair(loop.turned(X, 1.3).moved(0.46, 1.76, 0), 0xFF3D8B, HEAD, gloss=0.5)
    model.add(blob((0.47, 1.77, 0), 0.075, 8), 0xD81B6A, HEAD, gloss=0.5)


def _pirate(model: Model) -> None:
    model.add(blob((0.33, 1.52, 0), (0.44, 0.3, 0.49), 16), 0xE0283C, HEAD)
    model.pair(blob((0, 0, 0.14), (0.04, 0.07, 0.17), 8).turned(X, 0.6).moved(-0.14, 1.5, 0), 0xE0283C, HEAD)
    model.add(blob((0, 0, 0), (0.06, 0.16, 0.17)).turned(Y, 0.42).moved(0.76, 1.36, -0.22), DARK, HEAD)
    strap = hoop(1.0, 0.035, 20).scaled(0.485, 0.6, 0.555).turned(X, -0.38)
    model.add(strap.moved(0.34, 1.42, 0), DARK, HEAD, casts=False)
    model.add(hoop(0.07, 0.018, 10).turned(Z, math.pi / 2).moved(0.3, 1.6, 0.56), _GOLD, HEAD, gloss=1.0)


_BREEDS = (
    _Breed(0x35304A, 0xFFFFFF, 0x35304A, 0xFFD93A, 0.92, 1.05, 0.0, _top_hat),
    _Breed(0xF0691E, 0xFFEBD0, 0xF0691E, 0xA6F060, 1.2, 0.9, 0.62, _chefs_hat),
    _Breed(0x7183A8, 0xDDE4F5, 0x5A6A90, 0xFFB52E, 1.05, 0.95, 0.55, _pirate, (1,)),
    _Breed(0xFFF3E6, 0xC9A08C, 0x6B4536, 0x62C8FF, 0.8, 1.3, 0.0, _bow),
)


def add_cats(model: Model) -> None:
    for index, breed in enumerate(_BREEDS):
        model.actor = Actor.FIRST_CAT + index
        _add_body(model, breed)
        _add_head(model, breed)
        breed.dress(model)


def _add_body(model: Model, breed: _Breed) -> None:
    girth = breed.girth
    trunk = blob((0, 0, 0), (0.38 * girth, 0.58, 0.4 * girth), 16).turned(Z, -1.35).moved(-0.08, 0.64, 0)
    on_the_back = np.clip(trunk.normals[:, Y] * 2 + 1, 0, 1)
    model.add(trunk, breed.fur, marks=(trunk.points[:, X] * 4.2, breed.stripes * on_the_back))
    model.add(blob((0.3, 0.68, 0), (0.23, 0.29, 0.27 * girth), 14), breed.bib, casts=False)
    for x in (0.24, -0.38):
        z = 0.21 * girth
        hip = Hinge(Joint.LEG, (x, 0.55, z))
        model.pair(
            tube([(x, 0.68, z * 0.6, 0.11), (x, 0.5, z * 1.1, 0.17), (x, 0.1, z, 0.1)], 5, 8), breed.fur, hip
        )
        paw = breed.bib if breed.points == breed.fur else breed.points
        model.pair(blob((x + 0.05, 0.085, z), (0.16, 0.095, 0.13), 8), paw, hip)
    tail = tube(
        [(-0.55, 0.7, 0, 0.08), (-1.0, 0.9, 0, 0.09), (-0.5, 1.4, 0, 0.1), (-0.8, 1.68, 0, 0.1)], 10, 8
    )
    model.add(
        tail, breed.points, Hinge(Joint.TAIL, (-0.55, 0.7, 0)), marks=(tail.points[:, Y] * 4, breed.stripes)
    )
    model.add(hoop(0.3, 0.065, 14).turned(Z, -0.35).moved(0.28, 0.93, 0), SEAT_COLOUR, casts=False)
    model.add(blob((0.6, 0.76, 0), 0.085, 8), _GOLD, gloss=1.0, casts=False)


def _add_head(model: Model, breed: _Breed) -> None:
    skull = blob((0.34, 1.32, 0), (0.47, 0.43, 0.55), 24)
    on_the_crown = np.clip(skull.normals[:, Y] * 5 - 1.8, 0, 1)
    model.add(skull, breed.fur, HEAD, marks=(skull.points[:, Z] * 5.5 + 0.5, breed.stripes * on_the_crown))
    for droop in (1.55, 2.0):
        tuft = lathe([(0.13, 0), (0.08, 0.14), (0, 0.28)], 6).scaled(0.7, 1, 1).turned(X, droop)
        model.pair(tuft.moved(0.36, 1.2, 0.42), breed.fur, HEAD, casts=False)
    cone = lathe(curve([(0.23, 0), (0.2, 0.2), (0.06, 0.42), (0, 0.42)], 5), 10)
    ear = Hinge(Joint.EAR, (0.3, 1.6, 0.32))
    for forward, size, colour in ((0.0, 1.0, breed.points), (0.065, 0.72, PINK)):
        shaped = cone.scaled(0.5 * size, breed.ears * size, size).moved(forward, 0.04 * (size < 1), 0)
        model.pair(shaped.turned(X, 0.42).moved(0.3, 1.56, 0.31), colour, ear)
    for side in breed.sides_with_eyes:
        add_eye(model, (0.72, 1.37, 0.22 * side), 0.145, breed.eyes, 0.42, slit=0.55)
        brow = tube(
            [(0.8, 1.48, 0.08 * side, 0.03), (0.75, 1.56, 0.24 * side, 0.04), (0.63, 1.6, 0.36 * side, 0.02)],
            4,
            5,
        )
        model.add(brow, DARK if breed.bib != WHITE else 0x9A94B8, HEAD, casts=False)
    model.pair(blob((0.75, 1.15, 0.1), (0.11, 0.1, 0.135)), breed.bib, HEAD, casts=False)
    model.add(blob((0.85, 1.225, 0), (0.045, 0.042, 0.068), 8), 0xFF6F91, HEAD, gloss=0.8, casts=False)
    model.add(blob((0.69, 1.05, 0), (0.1, 0.085, 0.15), 8), 0x5A1028, HEAD, casts=False)
    fang = lathe([(0.03, 0), (0.02, 0.05), (0, 0.1)], 5).turned(X, math.pi)
    model.pair(fang.moved(0.79, 1.08, 0.09), WHITE, HEAD, casts=False)
    add_whiskers(model, (0.8, 1.16, 0.18), 0.5, WHITE if breed.fur != 0xFFF3E6 else DARK)
