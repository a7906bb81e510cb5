"""What stands still: the walls, the tablecloth, the picnic around the maze, and the cheese."""

import math
from dataclasses import replace
from itertools import pairwise

import numpy as np

from cabinet.games.maze.rules.board import COLUMNS, ROWS, WALLS
from cabinet.games.maze.rules.orbit import CELL, WALL_HEIGHT
from cabinet.games.maze.view.model import GLOWING, Actor, Model, blob
from cabinet.graphics.meshes import Mesh, X, Y, Z, block, curve, hoop, lathe, sheet, tube

CHEESE_RADIUS, CHEESE_HEIGHT = 1.08, 1.9
_PORTRAIT_RADIUS, _PORTRAIT_HEIGHT = 0.7, 1.06
_WALL_COLOURS = (0xFFC838, 0xFFD04A, 0xFFB92E, 0xFFD65C)
_BULB_COLOURS = (0xFFD27A, 0xFF8FB0, 0x8FE3FF, 0xB6FF9A)
_TABLE_EDGE = 250.0
_CHINA, _LEAF, _STALK = 0xF7F2FF, 0x3FAE4A, 0x6B4226


def walls() -> Model:
    model, random = Model(), np.random.default_rng(3)
    whole = block((CELL, WALL_HEIGHT, CELL), 0.14)
    facing = whole.normals[whole.triangles].mean(axis=1)
    for x, y in WALLS:
        hidden = np.zeros(len(facing), bool)
        for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)):
            if (x + dx, y + dy) in WALLS:
                hidden |= facing @ (dx, 0, dy) > 0.99
        shown = replace(whole, triangles=whole.triangles[~hidden]).moved(x * CELL, 0, y * CELL)
        # The marks shift the texture, so that no two blocks have the same holes.
        model.add(shown, _WALL_COLOURS[random.integers(4)], marks=(random.random(), random.random()))
    return model


def floor() -> Model:
    """Its first mark is how much of the sky each point sees."""
    xs, zs = (
        np.concatenate([[-_TABLE_EDGE], (np.arange(cells * 3 + 1) / 3 - 0.5) * CELL, [_TABLE_EDGE]])
        for cells in (COLUMNS, ROWS)
    )
    x, z = np.meshgrid(xs, zs[::-1])
    points = np.stack([x, 0 * x, z], axis=2)
    mesh = sheet(points, np.broadcast_to((0.0, 1.0, 0.0), points.shape))
    beyond = np.abs(mesh.points[:, None, ::2] - np.array(WALLS) * CELL) - CELL / 2
    to_wall = np.linalg.norm(np.maximum(beyond, 0), axis=2).min(axis=1)
    outside = (
        np.abs(mesh.points[:, ::2] / CELL - ((COLUMNS - 1) / 2, (ROWS - 1) / 2))
        > (COLUMNS / 2 - 0.1, ROWS / 2 - 0.1)
    ).any(axis=1)
    model = Model()
    model.add(mesh, 0x2F86D6, casts=False, marks=(np.where(outside, 1.0, 1 - np.exp(-to_wall * 1.5)), 0.0))
    return model


def add_cheese(model: Model) -> None:
    model.actor = Actor.CHEESE
    radius, top = CHEESE_RADIUS, CHEESE_HEIGHT
    plate = [(0.7, 0), (1.2, 0.05), (1.38, 0.16), (1.36, 0.2), (1.15, 0.14), (0, 0.14)]
    model.add(lathe(plate, 32), _CHINA, gloss=0.8)
    shoulder = curve([(radius, top - 0.25), (radius, top), (radius - 0.25, top)], 5)
    rind = [(radius - 0.2, 0.14), (radius - 0.05, 0.22), (radius, 0.4), (radius, 1.0), *shoulder, (0, top)]
    model.add(lathe(rind, 32), 0xE0202C, gloss=0.7)
    # The wax is peeled off the top.
    model.add(
        lathe([(0.95, top - 0.04), (0.92, top + 0.1), (0.8, top + 0.16), (0, top + 0.17)], 32), 0xFFD84A
    )
    wedge = lathe([(0, 0), (0.6, 0), (0.62, 0.03), (0.62, 0.37), (0.6, 0.4), (0, 0.4)], 3)
    model.add(wedge.scaled(1, 1, 0.7).moved(0, top + 0.16, 0), 0xFFC02E)
    model.add(tube([(0, top, 0, 0.025), (0, top + 1.35, 0, 0.02)], 2, 6), _CHINA)
    flag = lathe([(0, 0), (0.2, 0.01), (0.1, 0.3), (0, 0.6)], 6).scaled(1, 1, 0.12).turned(Z, -math.pi / 2)
    model.add(flag.moved(0, top + 1.15, 0), 0xE0202C)
    for side in range(4):
        frame = _on_the_rind(hoop(_PORTRAIT_RADIUS, 0.055, 24), side)
        model.add(frame, 0xFFC933, gloss=1.0, casts=False)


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
    angle, reach = across / CHEESE_RADIUS, out + CHEESE_RADIUS + 0.02
    points = np.stack([reach * np.cos(angle), up + _PORTRAIT_HEIGHT, reach * np.sin(angle)], axis=1)
    return replace(upright, points=points).turned(Y, side * math.pi / 2)


def beacon() -> Model:
    model = Model()
    model.actor = Actor.CHEESE
    shaft = lathe([(0.9, CHEESE_HEIGHT), (1.2, 6), (1.6, 14), (2.4, 34)], 20)
    model.add(shaft, 0xFFD873, casts=False)
    return model


def add_picnic(model: Model) -> None:
    """Giant things beyond each wall, by which a player can tell which way they face."""
    model.actor = Actor.SCENERY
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
    for (x, z), mesh, colour in props:
        model.add(mesh.moved(x, 0, z), colour, gloss=0.6, casts=False)
    _add_lights(model)


def _add_lights(model: Model) -> None:
    """Strings of bulbs along the outer wall."""
    right, bottom = (COLUMNS - 1) * CELL, (ROWS - 1) * CELL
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
