"""Sends a frame's batches to the GPU, one draw call each.

Pipelines are kept for as long as their textures. zengl 2.7 leaks about 12 kB for each that is made, even if
it is released, so making some for every visitor would fill a Pi's memory in weeks.
"""

import struct
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import zengl

from cabinet.graphics.glyphs import EM, SPREAD
from cabinet.graphics.shaders import source
from cabinet.graphics.shapes import GLYPH, SIZE, VECTORS
from cabinet.graphics.stamps import CLOCK_PERIOD_S, Life
from cabinet.graphics.textures import SHEET

_SMALLEST_BUFFER = 1 << 12
_CLOCK = struct.Struct("f12x")


class Material(NamedTuple):
    """What the instances in one batch share."""

    shader: str
    """Names a `.frag` file, which gets the instance as `v_place`, `v_form` and so on. See `quad.vert`."""
    texture: str
    smooth: bool = True
    opaque: bool = False
    batches: int = 1
    """How many the busiest frame has. Their pipelines are all made at its first use."""


Batch = tuple[Material, list[bytes]]


@dataclass(slots=True)
class _Pass:
    pipeline: zengl.Pipeline
    buffer: zengl.Buffer
    texture: zengl.Image
    room: int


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
            known.pipeline.viewport = self._viewport

    def load(
        self, batches: Sequence[Batch], textures: Mapping[str, zengl.Image], clock_s: float
    ) -> list[zengl.Pipeline]:
        """Upload a frame. Returns the pipelines that paint it, to be rendered in order."""
        self._view.write(self._screen + _CLOCK.pack(clock_s % CLOCK_PERIOD_S))
        uses: dict[Material, int] = {}
        pipelines = []
        for material, instances in batches:
            data = b"".join(instances)
            use = uses[material] = uses.get(material, 0) + 1
            chosen = self._pass(material, use, textures[material.texture], len(data))
            chosen.buffer.write(data)
            chosen.pipeline.instance_count = len(data) // SIZE
            pipelines.append(chosen.pipeline)
        return pipelines

    def release(self) -> None:
        for known in self._passes.values():
            self._release(known)
        self._gl.release(self._view)

    def _pass(self, material: Material, use: int, texture: zengl.Image, size: int) -> _Pass:
        known = self._passes.get((material, use))
        if known is None and use < material.batches:
            self._pass(material, use + 1, texture, 0)
        if known and known.texture is texture and known.room >= size:
            return known
        room = max(_SMALLEST_BUFFER, 2 << size.bit_length())
        buffer = self._gl.buffer(size=room, access="stream_draw")
        made = _Pass(self._pipeline(material, buffer, texture), buffer, texture, room)
        self._passes[material, use] = made
        # Only now, or zengl would drop the linked program with its last user.
        if known:
            self._release(known)
        elif material.texture == SHEET:
            # QR codes are sharp and GIFs smooth. The first GIF may be hours away, and would look like a leak.
            self._pass(material._replace(smooth=not material.smooth), use, texture, 0)
        return made

    def _release(self, known: _Pass) -> None:
        self._gl.release(known.pipeline)
        self._gl.release(known.buffer)

    def _pipeline(self, material: Material, buffer: zengl.Buffer, texture: zengl.Image) -> zengl.Pipeline:
        values = {
            "SPRITES": int(material.shader == "sprite"),
            "GLYPH": GLYPH,
            "GLYPH_SPREAD": SPREAD / EM,
            "CLOCK_PERIOD_S": CLOCK_PERIOD_S,
            **{life.name: life.value for life in Life},
        }
        constants = "\n".join(f"#define {name} {value}" for name, value in values.items())
        return self._gl.pipeline(
            vertex_shader=source("quad.vert"),
            fragment_shader=source(f"{material.shader}.frag"),
            includes={"constants": constants, "quad": source("quad.glsl"), "lives": source("lives.glsl")},
            layout=[{"name": "View", "binding": 0}, {"name": "u_texture", "binding": 0}],
            resources=[
                {"type": "uniform_buffer", "binding": 0, "buffer": self._view},
                {
                    "type": "sampler",
                    "binding": 0,
                    "image": texture,
                    "min_filter": "linear",
                    "mag_filter": "linear" if material.smooth else "nearest",
                    "wrap_x": "clamp_to_edge",
                    "wrap_y": "clamp_to_edge",
                },
            ],
            blend=None
            if material.opaque
            else {
                "enable": True,
                "src_color": "one",
                "dst_color": "one_minus_src_alpha",
                "src_alpha": "zero",
                "dst_alpha": "one",
            },
            framebuffer=[self._target] if self._target else None,
            viewport=self._viewport,
            vertex_buffers=zengl.bind(buffer, " ".join(["4f"] * VECTORS), *range(VECTORS), instance=True),
            topology="triangle_strip",
            vertex_count=4,
        )
