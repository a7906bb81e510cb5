"""Counts a frame's fragments, vertices and bytes while Mesa's software renderer paints it."""
# ruff: noqa: N802 (methods are named after the GL functions that they stand in for)

import ctypes
import re
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

import numpy as np

from cabinet.kit.conformance.gl_hooks import FRAGMENT_SHADER, GlHooks

_TEXTURE_2D, _TEXTURE0, _RENDERER, _UNSIGNED_SHORT = 0x0DE1, 0x84C0, 0x1F01, 0x1403
_ELEMENT_ARRAY_BUFFER, _ATOMIC_COUNTER_BUFFER = 0x8893, 0x92C0
_BUFFER_SIZE, _STREAM_READ, _MAP_READ, _ACTIVE_UNIFORMS = 0x8764, 0x88E1, 1, 0x8B86
_SAMPLERS = (0x8B5E, 0x8B62)
_WIDTH, _HEIGHT, _CHANNEL_BITS = 0x1000, 0x1001, (0x805C, 0x805D, 0x805E, 0x805F, 0x884A)
_ENABLED, _STRIDE, _BUFFER, _DIVISOR = 0x8622, 0x8624, 0x889F, 0x88FE
_MOST_ATTRIBUTES, _MOST_LEVELS, _MOST_DRAWS = 16, 13, 1024
_VERTEX_CACHE = 32
"""V3D keeps two batches of 16 shaded vertices, so one that is met again later is shaded again."""
_TEXELS_A_READ = 4
_ANISOTROPY = 0x84FE


class Draw(NamedTuple):
    program: str
    fragments: int
    vertices: int
    bytes_read: int


@dataclass(slots=True)
class Frame:
    draws: list[Draw] = field(default_factory=list)
    bytes_uploaded: int = 0
    stalls: set[str] = field(default_factory=set)
    """Uploads for which V3D's driver would wait until the GPU had finished the frame before."""


class Counters(GlHooks):
    """Needs OpenGL ES 3.1, for the atomic counter that it adds to each fragment shader."""

    def __init__(self, renderer: str) -> None:
        """`renderer` is the GPU's name that the game is given, so that it chooses that board's quality."""
        super().__init__()
        self._renderer = ctypes.create_string_buffer(renderer.encode())
        self._frame, self._coarseness = Frame(), 1
        self._pending: list[tuple[Draw, list[tuple[int, int]]]] | None = None
        """This frame's draws, each with its textures' bytes in all and for each texel."""
        self._counter_buffer = self._vertex_array = self._unit = 0
        self._bound: dict[int, int] = {}
        self._read_before: set[int] = set()
        self._read_now: set[int] = set()
        self._units: dict[str, list[int]] = {}
        self._strides: dict[tuple[str, int], tuple[int, int]] = {}
        self._shaded: dict[tuple[int, int, int | None], int] = {}

    def count(self, draw: Callable[[], None], coarseness: int = 1) -> Frame:
        """With a `coarseness` of 4, a sixteenth of the pixels are painted, and the counts are scaled up."""
        self._begin(coarseness)
        draw()
        return self._end()

    def _begin(self, coarseness: int) -> None:
        self._counter_buffer = self._counter_buffer or self.ask("glGenBuffers", 1)
        self.real("glBindBuffer")(_ATOMIC_COUNTER_BUFFER, self._counter_buffer)
        self.real("glBufferData")(
            _ATOMIC_COUNTER_BUFFER, 4 * _MOST_DRAWS, bytes(4 * _MOST_DRAWS), _STREAM_READ
        )
        self._frame, self._pending, self._coarseness = Frame(), [], coarseness
        self._read_before, self._read_now = self._read_now, set()

    def _end(self) -> Frame:
        self.real("glFinish")()
        counts = np.frombuffer(self._read(_ATOMIC_COUNTER_BUFFER, 0, 4 * _MOST_DRAWS), np.uint32).tolist()
        for count, (draw, textures) in zip(counts, self._pending or (), strict=False):
            fragments = count * self._coarseness**2
            # An upper bound on the texels that it reads, each counted once.
            texels = sum(min(whole, fragments * _TEXELS_A_READ * each) for whole, each in textures)
            self._frame.draws.append(draw._replace(fragments=fragments, bytes_read=draw.bytes_read + texels))
        frame, self._frame, self._pending, self._coarseness = self._frame, Frame(), None, 1
        return frame

    def rewrite(self, source: str, stage: int) -> str:
        source = source.replace("#version 300 es", "#version 310 es", 1)
        if stage != FRAGMENT_SHADER:
            return source
        # A shader that may discard is run before the depth test on a Pi too.
        early = "" if re.search(r"\bdiscard\s*;", source) else "layout(early_fragment_tests) in;"
        return re.sub(r"\bvoid\s+main\s*\(", "void uncounted_main(", source) + (
            f"\n{early}\nlayout(binding = 0) uniform highp atomic_uint fragments_run;\n"
            "void main() { atomicCounterIncrement(fragments_run); uncounted_main(); }\n"
        )

    def glGetString(self, name: int) -> int:
        return ctypes.addressof(self._renderer) if name == _RENDERER else self.real("glGetString")(name)

    def glSamplerParameterf(self, sampler: int, name: int, value: float) -> None:
        """Anisotropic filtering changes no count, and takes seconds in software."""
        if name != _ANISOTROPY:
            self.real("glSamplerParameterf")(sampler, name, value)

    def glViewport(self, *box: int) -> None:
        self.real("glViewport")(*(length // self._coarseness for length in box))

    def glBindVertexArray(self, array: int) -> None:
        self._vertex_array = array
        self.real("glBindVertexArray")(array)

    def glActiveTexture(self, unit: int) -> None:
        self._unit = unit - _TEXTURE0
        self.real("glActiveTexture")(unit)

    def glBindTexture(self, target: int, texture: int) -> None:
        self._bound[self._unit] = texture
        self.real("glBindTexture")(target, texture)

    def glTexSubImage2D(self, *arguments: int) -> None:
        width, height = arguments[4:6]
        self._frame.bytes_uploaded += width * height * self._texel_bytes()
        if self._bound[self._unit] in self._read_before | self._read_now:
            self._frame.stalls.add(f"{width}x{height} texels are written to a texture that is in use")
        self.real("glTexSubImage2D")(*arguments)

    def glBufferSubData(self, target: int, offset: int, size: int, data: int) -> None:
        self._frame.bytes_uploaded += size
        if size < self.ask("glGetBufferParameteriv", target, _BUFFER_SIZE):
            self._frame.stalls.add("a part of a buffer is rewritten")
        self.real("glBufferSubData")(target, offset, size, data)

    def glDrawArraysInstanced(self, mode: int, first: int, count: int, instances: int) -> None:
        self._draw(count, instances, partial(self.real("glDrawArraysInstanced"), mode, first, count))

    def glDrawElementsInstanced(
        self, mode: int, count: int, kind: int, at: int | None, instances: int
    ) -> None:
        key = (self._vertex_array, count, at)
        if key not in self._shaded:
            index = np.dtype(np.uint16 if kind == _UNSIGNED_SHORT else np.uint32)
            indices = self._read(_ELEMENT_ARRAY_BUFFER, at or 0, count * index.itemsize) if count else b""
            self._shaded[key] = _cache_misses(np.frombuffer(indices, index).tolist())
        self._draw(
            self._shaded[key], instances, partial(self.real("glDrawElementsInstanced"), mode, count, kind, at)
        )

    def _draw(self, vertices: int, instances: int, draw: Callable[[int], None]) -> None:
        """Nothing is painted between frames, where the stand-in camera draws its people."""
        if self._pending is None:
            return
        self.real("glBindBufferRange")(
            _ATOMIC_COUNTER_BUFFER, 0, self._counter_buffer, 4 * len(self._pending), 4
        )
        draw(instances)
        units = self._sampler_units()
        self._read_now.update(self._bound[unit] for unit in units)
        each_vertex, each_instance = self._attribute_bytes()
        # Once to bin them, and once to draw them.
        fetched = 2 * instances * (vertices * each_vertex + each_instance)
        self._pending.append(
            (Draw(self.program, 0, vertices * instances, fetched), [*map(self._texture, units)])
        )

    def _sampler_units(self) -> list[int]:
        if self.program not in self._units:
            units = self._units[self.program] = []
            name, kind, count = ctypes.create_string_buffer(256), ctypes.c_uint(), ctypes.c_int()
            for index in range(self.ask("glGetProgramiv", self.program_id, _ACTIVE_UNIFORMS)):
                answers = (None, ctypes.byref(count), ctypes.byref(kind), name)
                self.real("glGetActiveUniform")(self.program_id, index, len(name), *answers)
                if kind.value in _SAMPLERS:
                    location = self.real("glGetUniformLocation")(self.program_id, name)
                    units.append(self.ask("glGetUniformiv", self.program_id, location))
        return self._units[self.program]

    def _attribute_bytes(self) -> tuple[int, int]:
        """For each vertex, and for each instance."""
        key = (self.program, self._vertex_array)
        if key not in self._strides:
            buffers = {
                tuple(self.ask("glGetVertexAttribiv", index, what) for what in (_BUFFER, _DIVISOR, _STRIDE))
                for index in range(_MOST_ATTRIBUTES)
                if self.ask("glGetVertexAttribiv", index, _ENABLED)
            }
            each_instance = sum(stride for _, divisor, stride in buffers if divisor)
            self._strides[key] = (sum(stride for *_, stride in buffers) - each_instance, each_instance)
        return self._strides[key]

    def _texture(self, unit: int) -> tuple[int, int]:
        self.real("glActiveTexture")(_TEXTURE0 + unit)
        texels = 0
        for level in range(_MOST_LEVELS):
            if not (width := self.ask("glGetTexLevelParameteriv", _TEXTURE_2D, level, _WIDTH)):
                break
            texels += width * self.ask("glGetTexLevelParameteriv", _TEXTURE_2D, level, _HEIGHT)
        each = self._texel_bytes()
        self.real("glActiveTexture")(_TEXTURE0 + self._unit)
        return texels * each, each

    def _texel_bytes(self) -> int:
        return sum(self.ask("glGetTexLevelParameteriv", _TEXTURE_2D, 0, bits) for bits in _CHANNEL_BITS) // 8

    def _read(self, target: int, offset: int, size: int) -> bytes:
        data = ctypes.string_at(self.real("glMapBufferRange")(target, offset, size, _MAP_READ), size)
        self.real("glUnmapBuffer")(target)
        return data


def _cache_misses(indices: list[int]) -> int:
    cache, misses = deque[int](maxlen=_VERTEX_CACHE), 0
    for index in indices:
        if index not in cache:
            cache.append(index)
            misses += 1
    return misses
