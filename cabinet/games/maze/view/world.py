"""The 3D scene on the GPU. There is one for each canvas, and every round uses it."""

import struct
from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import zengl
from numpy.typing import NDArray
from PIL import Image, ImageOps

from cabinet.art.stage import PORTRAIT
from cabinet.games.maze.view import scenery
from cabinet.games.maze.view.animals import add_mouse
from cabinet.games.maze.view.cats import add_cats
from cabinet.games.maze.view.director import Shot
from cabinet.games.maze.view.holes import SIDE, cheese_holes
from cabinet.games.maze.view.model import VERTEX_FORMAT, Model
from cabinet.games.maze.view.sharpness import QUALITIES, Quality, Sharpness
from cabinet.graphics.canvas import Canvas
from cabinet.graphics.matrices import to_clip_space
from cabinet.graphics.shaders import source

_SHADOW_MAP = (1536, 1152)
_SHADOW_SOFTNESS = 0.45 / _SHADOW_MAP[1]
_MOST_LINES = 1080
_ANISOTROPY = 4.0
_PORTRAIT_SIZE = (512, 512)
_FRAME = struct.Struct(f"{40 + 7 * 24}f")
_INCLUDES = ("frame", "pose", "surface", "light")
_VERTEX_STAGES = {
    "shadow": ("shadow", (0, -1, -1, 3, 4)),
    "figure": ("figure", (0, 1, 2, 3, 4)),
    "portrait": ("portrait", (0, -1, -1, 3, 4)),
    "wall": ("still", (0, 1, 2, -1, 4)),
    "floor": ("still", (0, 1, 2, -1, 4)),
    "patch": ("patch", (0, -1, -1, -1, 4)),
    "beacon": ("beacon", (0, -1, -1, -1, -1)),
}
"""Each fragment shader's vertex shader, and where that takes the parts of a vertex; -1 skips one.

zengl refuses an input that the driver has optimised away, and drivers differ. So no shader may declare
an input that has no effect on its picture.
"""
_SEE_THROUGH = ("patch", "beacon")
_OVER: Any = {"enable": True, "src_color": "one", "dst_color": "one_minus_src_alpha"}


class _Geometry(NamedTuple):
    vertices: zengl.Buffer
    indices: zengl.Buffer


class _Target(NamedTuple):
    colour: zengl.Image
    depth: zengl.Image
    passes: list[zengl.Pipeline]


def _scaled(size: tuple[int, int], share: float) -> tuple[int, int]:
    return (max(1, round(size[0] * share)), max(1, round(size[1] * share)))


def _camera(shot: Shot, time_s: float, has_portrait: bool) -> tuple[float, ...]:
    """The numbers of `Frame` in `frame.glsl`, up to the poses."""
    viewpoint, lens, (thinnest, reach, fog_colour) = shot
    eye, (right_x, right_y, right_z), (up_x, up_y, up_z), (x, y, z) = viewpoint
    zoom_x, zoom_y, centre_x, centre_y, _, _ = lens
    across, above = centre_x / zoom_x, centre_y / zoom_y
    right = (right_x / zoom_x, right_y / zoom_x, right_z / zoom_x, 0.0)
    up = (up_x / zoom_y, up_y / zoom_y, up_z / zoom_y, has_portrait)
    ahead = (
        x - right_x * across - up_x * above,
        y - right_y * across - up_y * above,
        z - right_z * across - up_z * above,
        _SHADOW_SOFTNESS,
    )
    return (
        *to_clip_space(viewpoint, lens),
        *eye,
        time_s,
        *right,
        *up,
        *ahead,
        *thinnest,
        reach**-2,
        *fog_colour,
    )


class World:
    def __init__(self, canvas: Canvas) -> None:
        self._canvas, self._gl = canvas, canvas.gl
        self.sharpness = Sharpness()
        gl = canvas.gl
        self._frame = gl.buffer(size=_FRAME.size, uniform=True)
        self._holes = gl.image((SIDE, SIDE), "rgba8unorm", cheese_holes(), levels=SIDE.bit_length())
        self._holes.mipmaps()
        self._shadows = gl.image(_SHADOW_MAP, "depth16unorm")
        figures = Model()
        for add in (add_mouse, add_cats, scenery.add_cheese, scenery.add_picnic):
            add(figures)
        # Nearest first, so that little is shaded only to be covered.
        models = {
            "figure": figures,
            "portrait": scenery.portraits(),
            "wall": scenery.walls(),
            "floor": scenery.floor(),
            "patch": scenery.patches(),
            "beacon": scenery.beacon(),
        }
        self._geometry = {
            name: _Geometry(gl.buffer(model.vertices()), gl.buffer(model.triangles(), index=True))
            for name, model in models.items()
        }
        self._shadow_passes = [
            self._pipeline("shadow", [self._shadows], self._geometry[name]._replace(indices=casters))
            for name in ("figure", "wall")
            for casters in [gl.buffer(models[name].casters(), index=True)]
        ]
        canvas.textures.write(PORTRAIT, np.zeros((*_PORTRAIT_SIZE, 4), np.uint8))
        self._triangles = 0
        self._pixels = (0, 0)
        self._quality: Quality | None = None
        self._shares = (1.0, 1.0)
        self._targets: dict[int, _Target] = {}
        """By samples. A lower resolution uses a corner of one, as `painter.py` forbids new pipelines."""

    def draw(
        self, shot: Shot, poses: Sequence[float], time_s: float, portrait: NDArray[np.uint8] | None
    ) -> None:
        canvas, quality = self._canvas, self.sharpness.quality
        if portrait is not None and canvas.textures.is_new(PORTRAIT, portrait):
            square = ImageOps.fit(Image.fromarray(portrait), _PORTRAIT_SIZE, Image.Resampling.BILINEAR)
            canvas.textures.write(PORTRAIT, np.asarray(square))
        if canvas.pixels != self._pixels:
            self._rebuild()
        if quality is not self._quality:
            self._aim(quality)
        numbers = _FRAME.pack(*_camera(shot, time_s, portrait is not None), *poses)
        paint = partial(self._paint, self._targets[quality.samples], numbers)
        canvas.cover(self._targets[1].colour, paint, *self._shares)

    def _paint(self, target: _Target, numbers: bytes) -> None:
        canvas, shown = self._canvas, self._targets[1].colour
        colour, depth, passes = target
        canvas.draw_calls += len(self._shadow_passes) + len(passes) + (colour is not shown)
        canvas.triangles += self._triangles
        self._frame.write(numbers)
        self._shadows.clear()
        for pipeline in self._shadow_passes:
            pipeline.render()
        # Clearing the colour too spares a tiled GPU from loading the last frame.
        colour.clear()
        depth.clear()
        for pipeline in passes:
            pipeline.render()
        if colour is not shown:
            colour.blit(shown)

    def _aim(self, quality: Quality) -> None:
        self._quality, target = quality, self._targets[quality.samples]
        width, height = size = target.colour.size
        across, down = _scaled(size, quality.share)
        self._shares = (across / width, down / height)
        for pipeline in target.passes:
            pipeline.viewport = (0, 0, across, down)

    def _rebuild(self) -> None:
        old, self._pixels, self._quality = self._targets, self._canvas.pixels, None
        size = _scaled(self._pixels, min(1.0, _MOST_LINES / min(self._pixels)))
        self._targets = {samples: self._target(size, samples) for samples in {it.samples for it in QUALITIES}}
        self._triangles = sum(it.vertex_count for it in self._shadow_passes + self._targets[1].passes) // 3
        # Only now, or zengl would drop each linked program with its last user.
        for colour, depth, passes in old.values():
            for pipeline in passes:
                self._gl.release(pipeline)
            self._gl.release(colour)
            self._gl.release(depth)

    def _target(self, size: tuple[int, int], samples: int) -> _Target:
        gl = self._gl
        samples = min(samples, gl.info["max_samples"])
        colour = gl.image(size, "rgba8unorm", samples=samples)
        depth = gl.image(size, "depth24plus", samples=samples, texture=False)
        passes = [self._pipeline(name, [colour, depth], each) for name, each in self._geometry.items()]
        passes.insert(-1, self._sky([colour, depth]))
        return _Target(colour, depth, passes)

    def _pipeline(self, name: str, target: list[zengl.Image], geometry: _Geometry) -> zengl.Pipeline:
        vertex_shader, inputs = _VERTEX_STAGES[name]
        layout: list[Any] = [{"name": "Frame", "binding": 0}]
        resources: list[Any] = [{"type": "uniform_buffer", "binding": 0, "buffer": self._frame}]
        for binding, (uniform, sampler) in enumerate(self._samplers(name).items()):
            layout.append({"name": uniform, "binding": binding})
            resources.append({"type": "sampler", "binding": binding, **sampler})
        return self._gl.pipeline(
            vertex_shader=source(f"maze/{vertex_shader}.vert"),
            fragment_shader=source(f"maze/{name}.frag"),
            includes={name: source(f"maze/{name}.glsl") for name in _INCLUDES},
            layout=layout,
            resources=resources,
            depth={"func": "less", "write": name not in _SEE_THROUGH},
            blend=_OVER if name in _SEE_THROUGH else None,
            framebuffer=target,
            vertex_buffers=zengl.bind(geometry.vertices, VERTEX_FORMAT, *inputs),
            index_buffer=geometry.indices,
            # The sun's map is a mirror image, so it keeps the far sides, which cannot shade themselves.
            cull_face="back",
            vertex_count=geometry.indices.size // 4,
        )

    def _samplers(self, name: str) -> dict[str, Any]:
        clamped = {"wrap_x": "clamp_to_edge", "wrap_y": "clamp_to_edge"}
        shadows = {
            "image": self._shadows,
            "compare_mode": "ref_to_texture",
            "compare_func": "lequal",
            **clamped,
        }
        if name == "portrait":
            return {"u_texture": {"image": self._canvas.textures.images[PORTRAIT], **clamped}}
        if name == "wall":
            # Mesa's software renderer offers it too, but then takes seconds over a frame.
            anisotropy = 1.0 if "llvmpipe" in self._gl.info["renderer"] else _ANISOTROPY
            holes = {"image": self._holes, "min_filter": "linear_mipmap_linear", "max_anisotropy": anisotropy}
            return {"u_shadows": shadows, "u_texture": holes}
        return {"u_shadows": shadows} if name in ("figure", "floor") else {}

    def _sky(self, target: list[zengl.Image]) -> zengl.Pipeline:
        return self._gl.pipeline(
            vertex_shader=source("maze/sky.vert"),
            fragment_shader=source("maze/sky.frag"),
            includes={"frame": source("maze/frame.glsl")},
            layout=[{"name": "Frame", "binding": 0}],
            resources=[{"type": "uniform_buffer", "binding": 0, "buffer": self._frame}],
            depth={"func": "lequal", "write": False},
            framebuffer=target,
            vertex_count=3,
        )
