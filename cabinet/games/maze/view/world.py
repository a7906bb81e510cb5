"""Draws the 3D scene into an image of its own. There is one for each canvas, and every round uses it."""

import math
import struct
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
import zengl
from numpy.typing import NDArray
from PIL import Image, ImageOps

from cabinet.games.maze.rules.board import Board
from cabinet.games.maze.view.director import Shot
from cabinet.games.maze.view.looks import Look
from cabinet.games.maze.view.model import Actor
from cabinet.games.maze.view.passes import HEADINGS, Passes
from cabinet.games.maze.view.poses import ACTORS, POSE_NUMBERS
from cabinet.games.maze.view.sharpness import Quality, Sharpness
from cabinet.games.maze.view.sunlight import sunlight_on
from cabinet.kit.draw import PORTRAIT, Canvas
from cabinet.kit.solids import Tiles, to_clip_space

_PORTRAIT_SIZE = (512, 512)
_BEHIND_A_PORTRAIT = (255, 214, 77, 255)
_FRAME = struct.Struct(f"{40 + ACTORS * POSE_NUMBERS}f")
_ACTOR_RADIUS = 1.9
"""About a point one unit above its feet."""
_ROUGH_BEYOND = 17.0
"""Further away, an animal is drawn with a quarter of its triangles."""
_FIXED = (("picnic", 0), ("floor", 0), ("shadow", 0), ("patch", 0), ("sky", 0), ("beacon", 0))

_Draw = tuple[str, int]
"""A pass, and which of its spans."""


class _Target(NamedTuple):
    colour: zengl.Image
    depth: zengl.Image
    pipelines: dict[str, zengl.Pipeline]


class World:
    def __init__(self, canvas: Canvas) -> None:
        self._canvas, self._gl = canvas, canvas.gl
        self.sharpness = Sharpness(canvas.gl.info["renderer"])
        self._frame = canvas.gl.buffer(size=_FRAME.size, uniform=True)
        canvas.textures.write(PORTRAIT, np.zeros((*_PORTRAIT_SIZE, 4), np.uint8))
        self._passes = Passes(canvas.gl, self._frame, canvas.textures.images[PORTRAIT])
        self._tiles = Tiles(canvas.gl)
        self._pixels = (0, 0)
        self._built: tuple[Board, Look] | None = None
        self._level_numbers: tuple[float, ...] = ()
        self._targets: dict[int, _Target] = {}
        """By samples. A lower resolution uses a corner of one, as `painter.py` forbids new pipelines."""

    def show_level(self, board: Board, look: Look) -> None:
        if (board, look) != self._built:
            self._built = (board, look)
            self._level_numbers = (*sunlight_on(board).covers, *look.shade, 0, *look.dusk, 0)
            self._passes.build(board, look)

    def draw(
        self, shot: Shot, poses: Sequence[float], time_s: float, portrait: NDArray[np.uint8] | None
    ) -> None:
        canvas, quality = self._canvas, self.sharpness.quality
        if portrait is not None and canvas.textures.is_new(PORTRAIT, portrait):
            canvas.textures.write(PORTRAIT, _square(portrait))
        if canvas.pixels != self._pixels:
            self._rebuild()
        viewpoint, lens, (thinnest, reach, fog_colour) = shot
        numbers = _FRAME.pack(
            *to_clip_space(viewpoint, lens),
            *viewpoint.eye,
            time_s,
            *thinnest,
            reach**-2,
            *fog_colour,
            *self._level_numbers,
            *poses,
        )
        heading = tuple(1 if part >= 0 else -1 for part in viewpoint.ahead[::2])
        # Nearest first, so that little is shaded only to be covered.
        draws = [*_actors(shot, poses, portrait is not None), ("wall", HEADINGS.index(heading)), *_FIXED]
        shown, size = self._targets[1].colour, self._size(quality)
        paint = partial(self._paint, self._targets[quality.samples], size, numbers, draws)
        canvas.cover(shown, paint, size[0] / shown.size[0], size[1] / shown.size[1])

    def _paint(self, target: _Target, size: tuple[int, int], numbers: bytes, draws: list[_Draw]) -> None:
        canvas, shown = self._canvas, self._targets[1].colour
        self._frame.write(numbers)
        self._tiles.clear(target.pipelines["wall"])
        for name, span in draws:
            pipeline = target.pipelines[name]
            pipeline.viewport = (0, 0, *size)
            first, count = self._passes.geometry[name].spans[span]
            pipeline.first_vertex, pipeline.vertex_count = first, count
            pipeline.render()
            canvas.triangles += count // 3
        canvas.draw_calls += len(draws)
        self._tiles.discard_depth()
        if target.colour is not shown:
            target.colour.blit(shown)

    def _size(self, quality: Quality) -> tuple[int, int]:
        """A small screen gives way in the same steps as one of 1080 lines."""
        lines, best = min(self._pixels), self.sharpness.qualities[0]
        share = min(1.0, best.lines / lines) * quality.lines / best.lines
        return max(1, round(self._pixels[0] * share)), max(1, round(self._pixels[1] * share))

    def _rebuild(self) -> None:
        old, self._pixels, qualities = self._targets, self._canvas.pixels, self.sharpness.qualities
        size = self._size(qualities[0])
        self._targets = {samples: self._target(size, samples) for samples in {it.samples for it in qualities}}
        # Only now, or zengl would drop each linked program with its last user.
        for colour, depth, pipelines in old.values():
            for pipeline in pipelines.values():
                self._gl.release(pipeline)
            self._gl.release(colour)
            self._gl.release(depth)

    def _target(self, size: tuple[int, int], samples: int) -> _Target:
        gl = self._gl
        samples = min(samples, gl.info["max_samples"])
        colour = gl.image(size, "rgba8unorm", samples=samples)
        depth = gl.image(size, "depth24plus", samples=samples, texture=False)
        return _Target(colour, depth, self._passes.pipelines([colour, depth]))


def _actors(shot: Shot, poses: Sequence[float], has_portrait: bool) -> Iterator[_Draw]:
    """Those in view, nearest first. Posing a vertex costs as much as ten pixels."""
    viewpoint, lens, _ = shot
    seen = []
    for actor in range(ACTORS):
        x, y, z = poses[actor * POSE_NUMBERS : actor * POSE_NUMBERS + 3]
        right, _, ahead = viewpoint.relative((x, y + 1, z))
        slope = (1 - math.copysign(1, right) * lens.centre_x) / lens.zoom_x
        if abs(right) - slope * ahead < _ACTOR_RADIUS * math.hypot(1, slope):
            seen.append((math.hypot(right, ahead), actor))
    for distance, actor in sorted(seen):
        if actor == Actor.CHEESE:
            yield "portrait" if has_portrait else "smile", 0
        yield "figure", 2 * actor + (distance > _ROUGH_BEYOND and actor != Actor.CHEESE)


def _square(portrait: NDArray[np.uint8]) -> NDArray[np.uint8]:
    square = ImageOps.fit(Image.fromarray(portrait), _PORTRAIT_SIZE, Image.Resampling.BILINEAR)
    return np.asarray(Image.alpha_composite(Image.new("RGBA", _PORTRAIT_SIZE, _BEHIND_A_PORTRAIT), square))
