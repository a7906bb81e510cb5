"""Tells our own time in a frame from the GL driver's."""

import time
from functools import partial
from typing import Any, cast

import zengl

from cabinet.graphics.canvas import Canvas

_MAKERS = ("buffer", "image", "pipeline")


class DriverClock:
    """Times each call from its `canvas` into zengl, where a software renderer does much of its work."""

    def __init__(self, gl: zengl.Context) -> None:
        self.spent_s = 0.0
        self.canvas = Canvas(cast(zengl.Context, _Timed(gl, self)), on_screen=False)

    def own_s(self) -> float:
        """This thread's CPU time so far, without the driver's."""
        return time.thread_time() - self.spent_s


class _Timed:
    """Stands for the context, or for something that it made."""

    real: Any
    clock: DriverClock

    def __init__(self, real: Any, clock: DriverClock) -> None:
        vars(self).update(real=real, clock=clock)
        # Frames ask for an image's size, and the way round by `__getattr__` would be counted as their time.
        if hasattr(real, "size"):
            vars(self)["size"] = real.size

    def __getattr__(self, name: str) -> Any:
        found = getattr(self.real, name)
        return vars(self).setdefault(name, partial(self._call, name)) if callable(found) else found

    def __setattr__(self, name: str, value: object) -> None:
        setattr(self.real, name, value)

    def _call(self, name: str, *arguments: Any, **options: Any) -> Any:
        started_s = time.thread_time()
        result = getattr(self.real, name)(*_real(arguments), **_real(options))
        self.clock.spent_s += time.thread_time() - started_s
        return _Timed(result, self.clock) if name in _MAKERS else result


def _real(thing: Any) -> Any:
    if isinstance(thing, dict):
        return {key: _real(value) for key, value in thing.items()}
    if isinstance(thing, list | tuple):
        return type(thing)(map(_real, thing))
    return thing.real if isinstance(thing, _Timed) else thing
