"""Two GL calls that zengl lacks, without which a tiled GPU moves a 3D target through memory five times."""

import ctypes
from typing import Any

import zengl

_COLOUR_AND_DEPTH = 0x4000 | 0x100
_DRAW_FRAMEBUFFER, _DEPTH_ATTACHMENT = 0x8CA9, 0x8D00


class Tiles:
    def __init__(self, gl: zengl.Context) -> None:
        loader: Any = gl.loader
        self._clear = ctypes.CFUNCTYPE(None, ctypes.c_uint)(loader.load_opengl_function("glClear"))
        self._invalidate = ctypes.CFUNCTYPE(None, ctypes.c_uint, ctypes.c_int, ctypes.c_void_p)(
            loader.load_opengl_function("glInvalidateFramebuffer")
        )
        self._depth = (ctypes.c_uint * 1)(_DEPTH_ATTACHMENT)

    def clear(self, pipeline: zengl.Pipeline) -> None:
        """Clear the target of a pipeline that writes depth, and leave its `vertex_count` at 0.

        zengl clears each image through a framebuffer of its own, which is stored and then loaded again.
        """
        pipeline.vertex_count = 0
        pipeline.render()
        self._clear(_COLOUR_AND_DEPTH)

    def discard_depth(self) -> None:
        """Call it after the last draw into a target."""
        self._invalidate(_DRAW_FRAMEBUFFER, 1, self._depth)
