"""Sends a frame's batches to the GPU, one draw call each.

Pipelines are kept for as long as their textures. zengl 2.7 leaks about 12 kB for each that is made, even if
it is released, so making some for every visitor would fill a Pi's memory in weeks.
"""

import struct
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

import zengl

from cabinet.graphics import atlas
from cabinet.graphics.glyphs import SPREAD
from cabinet.graphics.shaders import source
from cabinet.graphics.shapes import KINDS, SIZE, VECTORS
from cabinet.graphics.stamps import CLOCK_PERIOD_S, Life
from cabinet.graphics.textures import Textures

_SMALLEST_BUFFER = 1 << 12
_CLOCK = struct.Struct("f12x")
_INCLUDES = ("view", "lives", "backdrop", "chomper")
_CONSTANTS = {
    "GLYPH_SPREAD": SPREAD,
    "STAR_CELL": atlas.STAR_CELL / atlas.SIDE,
    "STAR_REACH": atlas.STAR_REACH,
    "CLOCK_PERIOD_S": CLOCK_PERIOD_S,
    **{kind: number for number, kind in enumerate(KINDS)},
    **{life.name: life.value for life in Life},
}


@dataclass(frozen=True, slots=True, eq=False)
class Material:
    """What the instances in one batch share. Make each once, since it is known by its identity.

    `view.glsl` shows how a vertex shader gets an instance.
    """

    vertex_shader: str
    fragment_shader: str
    texture: str | None = None
    """A slot of `Textures`."""
    defines: tuple[str, ...] = ()
    """Each follows `#define` in both shaders."""
    vertices: int = 4
    """Of an instance."""
    topology: Literal["triangle_strip", "triangles"] = "triangle_strip"
    blend: Literal["premultiplied", "straight", "opaque"] = "premultiplied"
    batches: int = 1
    """How many the busiest frame has. Their pipelines are all made at its first use."""


Batch = tuple[Material, list[bytes]]
_Ring = tuple[zengl.Image, ...] | None


@dataclass(slots=True)
class _Pass:
    buffer: zengl.Buffer
    room: int
    ring: _Ring
    pipelines: dict[zengl.Image | None, zengl.Pipeline]
    """One for each texture of the ring."""
    data: bytes = b""


class Painter:
    """Paints into `target`, or onto the screen when that is None."""

    def __init__(self, gl: zengl.Context, target: zengl.Image | None) -> None:
        self._gl = gl
        self._target = target
        self._view = gl.buffer(size=32 + _CLOCK.size, uniform=True)
        self._screen = bytes(32)
        self._viewport = (0, 0, 1, 1)
        # OpenGL ES 3.0 cannot start a draw in the middle of an instance buffer, and rewriting one between
        # two draws stalls a tiled GPU. So each batch of a frame has a buffer of its own.
        self._passes: dict[tuple[Material, int], _Pass] = {}

    def aim(self, view: bytes, pixels: tuple[int, int]) -> None:
        self._screen = view
        self._viewport = (0, 0, *pixels)
        for known in self._passes.values():
            for pipeline in known.pipelines.values():
                pipeline.viewport = self._viewport

    def load(self, batches: Sequence[Batch], textures: Textures, clock_s: float) -> list[zengl.Pipeline]:
        """Upload a frame. Returns the pipelines that paint it, to be rendered in order."""
        self._view.write(self._screen + _CLOCK.pack(clock_s % CLOCK_PERIOD_S))
        uses: dict[Material, int] = {}
        pipelines = []
        for material, instances in batches:
            data, slot = b"".join(instances), material.texture
            use = uses[material] = uses.get(material, 0) + 1
            ring, chosen = textures.rings[slot] if slot else None, self._passes.get((material, use))
            if not (chosen and chosen.ring == ring and chosen.room >= len(data)):
                chosen = self._prepare(material, use, ring, len(data))
            if data != chosen.data:
                _refill(chosen, data)
            pipelines.append(chosen.pipelines[textures.images[slot] if slot else None])
        return pipelines

    def release(self) -> None:
        for known in self._passes.values():
            self._release(known)
        self._gl.release(self._view)

    def _prepare(self, material: Material, use: int, ring: _Ring, size: int) -> _Pass:
        known, following = self._passes.get((material, use)), self._passes.get((material, use + 1))
        if use < material.batches and not (following and following.ring == ring):
            self._prepare(material, use + 1, ring, 0)
        room = max(_SMALLEST_BUFFER, 1 << (size + size // 4).bit_length())
        buffer = self._gl.buffer(size=room, access="stream_draw")
        pipelines = {image: self._pipeline(material, buffer, image) for image in ring or [None]}
        made = self._passes[material, use] = _Pass(buffer, room, ring, pipelines)
        # Only now, or zengl would drop the linked program with its last user.
        if known:
            self._release(known)
        return made

    def _release(self, known: _Pass) -> None:
        for pipeline in known.pipelines.values():
            self._gl.release(pipeline)
        self._gl.release(known.buffer)

    def _pipeline(
        self, material: Material, buffer: zengl.Buffer, texture: zengl.Image | None
    ) -> zengl.Pipeline:
        defines = (*(f"{name} {value}" for name, value in _CONSTANTS.items()), *material.defines)
        layout: list[Any] = [{"name": "View", "binding": 0}]
        resources: list[Any] = [{"type": "uniform_buffer", "binding": 0, "buffer": self._view}]
        if texture:
            layout.append({"name": "u_texture", "binding": 0})
            resources.append(
                {
                    "type": "sampler",
                    "binding": 0,
                    "image": texture,
                    "min_filter": "linear",
                    "mag_filter": "linear",
                    "wrap_x": "clamp_to_edge",
                    "wrap_y": "clamp_to_edge",
                }
            )
        return self._gl.pipeline(
            vertex_shader=source(f"{material.vertex_shader}.vert"),
            fragment_shader=source(f"{material.fragment_shader}.frag"),
            includes={
                "constants": "\n".join(f"#define {each}" for each in defines),
                **{name: source(f"{name}.glsl") for name in _INCLUDES},
            },
            layout=layout,
            resources=resources,
            blend=None
            if material.blend == "opaque"
            else {
                "enable": True,
                "src_color": "one" if material.blend == "premultiplied" else "src_alpha",
                "dst_color": "one_minus_src_alpha",
                "src_alpha": "one",
                "dst_alpha": "one_minus_src_alpha",
            },
            framebuffer=[self._target] if self._target else None,
            viewport=self._viewport,
            vertex_buffers=zengl.bind(buffer, " ".join(["4f"] * VECTORS), *range(VECTORS), instance=True),
            topology=material.topology,
            vertex_count=material.vertices,
        )


def _refill(known: _Pass, data: bytes) -> None:
    # Mesa gives a buffer that is written whole new memory. For a part, it waits for the last frame.
    known.buffer.write(data.ljust(known.room, b"\0"))
    if len(data) != len(known.data):
        for pipeline in known.pipelines.values():
            pipeline.instance_count = len(data) // SIZE
    known.data = data
