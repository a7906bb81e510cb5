"""The cheese with its shaft of light, the picnic around the maze, and the dark under each animal."""

import math
from dataclasses import replace
from itertools import pairwise, product

import numpy as np

from cabinet.games.maze.rules.board import Board
from cabinet.games.maze.rules.levels import CATS, FIRST
from cabinet.games.maze.rules.orbit import CELL, WALL_HEIGHT
from cabinet.games.maze.view.model import GLOWING, Actor, Model, blob
from cabinet.kit.solids import Floats, Mesh, X, Y, Z, curve, hoop, lathe, slab, tube

CHEESE_RADIUS, CHEESE_HEIGHT = 1.32, 1.78
_PORTRAIT_RADIUS, _PORTRAIT_HEIGHT = 0.68, 0.9
_BULB_COLOURS = (0xFFC456, 0xFF6C96, 0x5CCBFF, 0x8CFF70)
_CHINA, _LEAF, _STALK = 0xF7F2FF, 0x3FAE4A, 0x6B4226


def patches() -> Model:
    """Under each animal. The first mark is how dark each point is."""
    model = Model()
    disc = lathe([(share, 0.02) for share in (1, 0.75, 0.45, 0)], 14)
    darkness = np.repeat((0.0, 0.14, 0.42, 0.55), 14)
    for model.actor in range(Actor.MOUSE, Actor.FIRST_CAT + CATS):
        length, width = (0.62, 0.6) if model.actor == Actor.MOUSE else (1.0, 0.72)
        model.add(disc.scaled(length, 1, width), 0, casts=False, marks=(darkness, 0.0))
    return model


def add_cheese(model: Model) -> None:
    model.actor = Actor.CHEESE
    plate = [(1.3, 0), (1.42, 0.03), (1.49, 0.13), (1.45, 0.16), (1.25, 0.08), (0, 0.08)]
    model.add(lathe(plate, 32), _CHINA, gloss=0.8)
    heights, top = np.linspace(0.08, CHEESE_HEIGHT - 0.14, 7), CHEESE_HEIGHT
    side = np.stack([_girth(heights), heights], axis=1)
    shoulder = curve([side[-1], (side[-1, 0] - 0.08, top), (side[-1, 0] - 0.35, top)], 4)
    model.add(lathe([*side, *shoulder[1:], (0, top)], 32), 0xE0202C, gloss=0.7)
    _add_wedge(model)
    for quarter in range(4):
        frame = _on_the_rind(hoop(_PORTRAIT_RADIUS, 0.04, 28), quarter)
        model.add(frame, _CHINA, gloss=1.0, casts=False)


def _girth(heights: Floats) -> Floats:
    """The wheel bulges."""
    return CHEESE_RADIUS - 0.26 * (heights - _PORTRAIT_HEIGHT) ** 2


def _add_wedge(model: Model) -> None:
    """On top of the wheel, and side on to the mouse, in the shape that it has on the radar."""
    thickness = 0.62
    parts = [(slab([(-0.85, 0), (0.8, 0), (0.8, -0.95), (0.62, -1.0), (-0.85, -0.14)], thickness), 0xFFE98C)]
    holes = ((0.42, -0.58, 0.17), (0.0, -0.25, 0.14), (0.52, -0.19, 0.1), (-0.45, -0.15, 0.07))
    for (x, z, size), y in product(holes, (0.0, thickness)):
        parts.append((lathe([(0, -0.01), (size, 0), (0, 0.01)], 12).moved(x, y, z), 0xF0A030))
    for mesh, colour in parts:
        upright = mesh.moved(0, -thickness / 2, 0).turned(X, math.pi / 2).turned(Y, -1.15)
        model.add(upright.moved(0, CHEESE_HEIGHT, 0), colour, gloss=0.0)


def portraits() -> Model:
    """Its marks run from -1 to 1, rightward and upward across each."""
    model = Model()
    model.actor = Actor.CHEESE
    disc = lathe([(_PORTRAIT_RADIUS * share, 0.0) for share in (1, 0.75, 0.5, 0.25, 0)], 24)
    across, up = -disc.points[:, Z] / _PORTRAIT_RADIUS, -disc.points[:, X] / _PORTRAIT_RADIUS
    for side in range(4):
        model.add(_on_the_rind(disc, side), 0xFFFFFF, casts=False, marks=(across, up))
    return model


def _on_the_rind(flat: Mesh, side: int) -> Mesh:
    """Stand a flat thing up, and bend it round one side of the cheese."""
    upright = flat.turned(Z, -math.pi / 2)
    out, up, across = upright.points.T
    angle, reach = across / CHEESE_RADIUS, out + _girth(up + _PORTRAIT_HEIGHT) + 0.02
    points = np.stack([reach * np.cos(angle), up + _PORTRAIT_HEIGHT, reach * np.sin(angle)], axis=1)
    return replace(upright, points=points).turned(Y, side * math.pi / 2)


def beacon() -> Model:
    model = Model()
    heights = np.concatenate([np.arange(2.2, 4, 0.6), np.arange(4, 33, 1.2)])
    radii = np.interp(heights, (CHEESE_HEIGHT, 6, 14, 34), (1.0, 1.25, 1.6, 2.4))
    shaft = lathe(np.stack([radii, heights], axis=1), 16)
    model.add(shaft, 0, casts=False)
    return model


def add_picnic(model: Model, board: Board) -> None:
    """Giant things beyond each wall, by which a player can tell which way they face."""
    bottle = [(3.2, 0), (3.5, 1), (3.5, 9), (3.1, 11), (1.9, 13.5), (1.7, 16), (2.0, 16.5)]
    props = [
        ((58, 6), lathe(bottle, 16), _CHINA),
        ((58, 6), lathe([(3.56, 4), (3.58, 6), (3.56, 8)], 16), 0x2F86D6),
        ((58, 6), lathe([(2.1, 16.3), (2.1, 17.2), (0, 17.4)], 16), 0xE0202C),
    ]
    apple = lathe(curve([(0, 0.6), (5, -2), (7.5, 10.5), (1, 8.6), (0, 7)], 10), 16)
    for at, colour in (((57, 24), 0xE5303A), ((9, 46), 0x8FD13F), ((-15, 22), 0xE5303A)):
        leaf = blob((1.6, 0, 0), (1.7, 0.2, 0.8), 8).turned(Z, 0.6).moved(0, 8.4, 0)
        stalk = tube([(0, 7, 0, 0.25), (0, 9, 0, 0.25), (-0.8, 10, 0, 0.3)], 4, 5)
        props += [(at, apple, colour), (at, leaf, _LEAF), (at, stalk, _STALK)]
    pot = lathe(curve([(4, 0), (11, 2), (7, 11), (0, 10.5)], 9), 18)
    spout = tube([(5, 3, 0, 1.7), (10, 3, 0, 1.2), (8, 8, 0, 0.8), (11.5, 9.5, 0, 0.7)], 7, 8)
    handle = tube([(-5, 8, 0, 0.6), (-13, 11, 0, 0.7), (-12, 2, 0, 0.6), (-6, 2.5, 0, 0.6)], 9, 6)
    for at, colour in (((34, 50), 0x35C2B0), ((22, -20), 0xF08CB8)):
        props += [(at, part, colour) for part in (pot, spout, handle)]
        props.append((at, blob((0, 11.2, 0), 1.1, 8), _CHINA))
    wider, deeper = (board.columns - FIRST.columns) * CELL, (board.rows - FIRST.rows) * CELL
    for (x, z), mesh, colour in props:
        # They stand beyond the walls of the first board, and make way for a larger one.
        place = x + wider * (x > FIRST.columns * CELL), 0, z + deeper * (z > FIRST.rows * CELL)
        model.add(mesh.moved(*place), colour, gloss=0.6, casts=False)
    _add_lights(model, board)


def _add_lights(model: Model, board: Board) -> None:
    """Strings of bulbs along the outer wall."""
    right, bottom = (board.columns - 1) * CELL, (board.rows - 1) * CELL
    along, down = np.linspace(0, right, 5), np.linspace(0, bottom, 4)
    posts = [(x, 0.0) for x in along] + [(right, z) for z in down[1:]]
    posts += [(right - x, bottom - z) for x, z in posts[1:]]
    top, sag = WALL_HEIGHT + 3.4, 2.4
    for (x, z), (next_x, next_z) in pairwise(posts):
        model.add(tube([(x, WALL_HEIGHT, z, 0.09), (x, top, z, 0.06)], 2, 5), 0xF2D6A2, casts=False)
        model.add(blob((x, top + 0.1, z), (0.3, 0.38, 0.3), 6), _LEAF, gloss=0.6, casts=False)
        wire = [
            (x, top, z, 0.025),
            ((x + next_x) / 2, top - sag, (z + next_z) / 2, 0.025),
            (next_x, top, next_z, 0.025),
        ]
        model.add(tube(wire, 7, 3), 0x241A40, casts=False)
        for index, (*at, _) in enumerate(curve(wire, 7)[1:-1]):
            bulb = blob((at[0], at[1] - 0.2, at[2]), (0.16, 0.21, 0.16), 6)
            model.add(bulb, _BULB_COLOURS[index % 4], gloss=GLOWING, casts=False)
