"""The 3D scene's meshes and textures on the GPU, and a pipeline for each thing that is drawn."""

from collections.abc import Mapping
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import zengl
from numpy.typing import NDArray

from cabinet.games.maze.rules.board import Board
from cabinet.games.maze.rules.levels import FIRST
from cabinet.games.maze.view import scenery, tablecloth
from cabinet.games.maze.view.animals import add_mouse
from cabinet.games.maze.view.cats import add_cats
from cabinet.games.maze.view.holes import cheese_holes
from cabinet.games.maze.view.looks import LOOKS, Look
from cabinet.games.maze.view.model import VERTEX_FORMAT, Model
from cabinet.games.maze.view.sky import sky
from cabinet.games.maze.view.sunlight import SUN, sunlight_on
from cabinet.games.maze.view.walls import walls
from cabinet.kit.solids import source

HEADINGS = ((1, 1), (1, -1), (-1, 1), (-1, -1))
"""The walls are stored nearest first for each, so that few are shaded only to be covered."""
_source = partial(source, package=__name__.removesuffix(".view.passes"))
_ROOM = {"wall": 2 << 20, "floor": 1 << 19, "picnic": 1 << 19}
"""Bytes of vertices, and of indices, for the largest board. A new buffer would need new pipelines."""
_ANISOTROPY = 4.0
_INCLUDES = ("frame", "light", "gloss", "pose")
_CONSTANTS = f"""
const vec3 SUN = vec3{SUN};
const float CHECK = {tablecloth.CHECK};
"""
_OVER = {"enable": True, "src_color": "one", "dst_color": "one_minus_src_alpha"}
_TAKE_SUNLIGHT = {
    "enable": True,
    "op_color": "reverse_subtract",
    "src_color": "dst_alpha",
    "dst_color": "one",
    "src_alpha": "zero",
    "dst_alpha": "zero",
}


class _Pass(NamedTuple):
    vertex_shader: str
    fragment_shader: str
    inputs: tuple[int, ...]
    """Which of a vertex's five parts it reads. zengl refuses one that the driver has optimised away."""
    textures: tuple[str, ...] = ()
    blend: Any = None


_PASSES = {
    "figure": _Pass("figure", "figure", (0, 1, 2, 3, 4)),
    "portrait": _Pass("portrait", "portrait", (0, 3, 4), ("u_portrait",)),
    "smile": _Pass("portrait", "smile", (0, 3, 4)),
    "wall": _Pass("wall", "wall", (0, 1, 2, 4), ("u_holes",)),
    "picnic": _Pass("picnic", "figure", (0, 1, 2)),
    "floor": _Pass("floor", "floor", (0, 4), ("u_stripe", "u_lightmap")),
    "shadow": _Pass("shadow", "shadow", (0, 3, 4), blend=_TAKE_SUNLIGHT),
    "patch": _Pass("patch", "plain", (0, 4), blend=_OVER),
    "sky": _Pass("sky", "plain", (0, 4)),
    "beacon": _Pass("beacon", "beacon", (0,), blend=_OVER),
}


class Geometry(NamedTuple):
    vertices: zengl.Buffer
    indices: zengl.Buffer
    spans: list[tuple[int, int]]
    """The first index and the count of each part that can be drawn alone."""


class Passes:
    def __init__(self, gl: zengl.Context, frame: zengl.Buffer, portrait: zengl.Image) -> None:
        self._gl, self._frame = gl, frame
        figures = Model()
        for add in (scenery.add_cheese, add_mouse, add_cats):
            add(figures)
        portraits, posed = (
            self._upload(scenery.portraits()),
            self._upload(figures, figures.levels_of_detail()),
        )
        self.geometry: Mapping[str, Geometry] = {
            "figure": posed,
            "portrait": portraits,
            "smile": portraits,
            **{
                name: Geometry(gl.buffer(size=size), gl.buffer(size=size, index=True), [])
                for name, size in _ROOM.items()
            },
            "shadow": self._indexed(posed.vertices, [figures.casters()]),
            "patch": self._upload(scenery.patches()),
            "sky": self._upload(sky()),
            "beacon": self._upload(scenery.beacon()),
        }
        clamped = {"wrap_x": "clamp_to_edge", "wrap_y": "clamp_to_edge"}
        # Mesa's software renderer offers it too, but then takes seconds over a frame.
        anisotropy = 1.0 if "llvmpipe" in gl.info["renderer"] else _ANISOTROPY
        self._samplers: dict[str, Any] = {
            "u_portrait": {"image": portrait, **clamped},
            "u_holes": {**self._mipmapped(cheese_holes()), "max_anisotropy": anisotropy},
            "u_stripe": self._mipmapped(tablecloth.stripe(LOOKS[0].dye)),
            "u_lightmap": {"image": self._texture(tablecloth.lightmap(sunlight_on(FIRST))), **clamped},
        }

    def build(self, board: Board, look: Look) -> None:
        """Fill the buffers and textures that differ from one level to the next."""
        wall, picnic = walls(board, look.walls), Model()
        scenery.add_picnic(picnic, board)
        self._refill("wall", wall, [wall.nearest_first(*heading) for heading in HEADINGS])
        for name, model in (("floor", tablecloth.floor(board)), ("picnic", picnic)):
            self._refill(name, model, [model.triangles()])
        self._samplers["u_lightmap"]["image"].write(tablecloth.lightmap(sunlight_on(board)))
        self._samplers["u_stripe"]["image"].write(tablecloth.stripe(look.dye))
        self._samplers["u_stripe"]["image"].mipmaps()

    def pipelines(self, target: list[zengl.Image]) -> dict[str, zengl.Pipeline]:
        return {name: self._pipeline(name, target) for name in _PASSES}

    def _upload(self, model: Model, parts: list[NDArray[np.uint32]] | None = None) -> Geometry:
        return self._indexed(self._gl.buffer(model.vertices()), parts or [model.triangles()])

    def _indexed(self, vertices: zengl.Buffer, parts: list[NDArray[np.uint32]]) -> Geometry:
        return Geometry(vertices, self._gl.buffer(np.concatenate(parts), index=True), _spans(parts))

    def _refill(self, name: str, model: Model, parts: list[NDArray[np.uint32]]) -> None:
        vertices, indices, spans = self.geometry[name]
        vertices.write(model.vertices())
        indices.write(np.concatenate(parts))
        spans[:] = _spans(parts)

    def _texture(self, rgba: NDArray[np.uint8], levels: int = 1) -> zengl.Image:
        return self._gl.image((rgba.shape[1], rgba.shape[0]), "rgba8unorm", rgba, levels=levels)

    def _mipmapped(self, rgba: NDArray[np.uint8]) -> dict[str, Any]:
        image = self._texture(rgba, rgba.shape[1].bit_length())
        image.mipmaps()
        return {"image": image, "min_filter": "linear_mipmap_linear"}

    def _pipeline(self, name: str, target: list[zengl.Image]) -> zengl.Pipeline:
        each, geometry = _PASSES[name], self.geometry[name]
        layout: list[Any] = [{"name": "Frame", "binding": 0}]
        resources: list[Any] = [{"type": "uniform_buffer", "binding": 0, "buffer": self._frame}]
        for binding, uniform in enumerate(each.textures):
            layout.append({"name": uniform, "binding": binding})
            resources.append({"type": "sampler", "binding": binding, **self._samplers[uniform]})
        locations = (part if part in each.inputs else -1 for part in range(5))
        return self._gl.pipeline(
            vertex_shader=_source(f"{each.vertex_shader}.vert"),
            fragment_shader=_source(f"{each.fragment_shader}.frag"),
            includes={"constants": _CONSTANTS} | {name: _source(f"{name}.glsl") for name in _INCLUDES},
            layout=layout,
            resources=resources,
            # The stars lie on the sky, which is seen from inside.
            depth={"func": "less", "write": not each.blend and name != "sky"},
            cull_face="none" if name == "sky" else "back",
            blend=each.blend,
            framebuffer=target,
            vertex_buffers=zengl.bind(geometry.vertices, VERTEX_FORMAT, *locations),
            index_buffer=geometry.indices,
        )


def _spans(parts: list[NDArray[np.uint32]]) -> list[tuple[int, int]]:
    counts = [part.size for part in parts]
    return [(sum(counts[:index]), count) for index, count in enumerate(counts)]
