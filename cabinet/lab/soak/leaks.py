"""Finds leaks of memory, threads, files and GPU objects, by measuring whenever the room is empty."""

import gc
from dataclasses import dataclass
from typing import NamedTuple

import psutil

from cabinet.graphics.canvas import Canvas
from cabinet.lab.bench.running import proportional_mb

MEMORY_GROWTH = 0.05


class Resources(NamedTuple):
    game_mb: float
    """The game process's own, without the pages of libraries, which the kernel drops and rereads."""
    all_mb: float
    threads: int
    files: int
    gpu_objects: int


def resources(canvas: Canvas) -> Resources:
    gc.collect()
    game = psutil.Process()
    memory = game.memory_info()
    everyone = [game, *_workers(game)]
    return Resources(
        round((memory.rss - memory.shared) / 1e6, 1),
        round(sum(map(proportional_mb, everyone[1:])) + game.memory_full_info().pss / 1e6, 1),
        sum(process.num_threads() for process in everyone),
        sum(process.num_fds() for process in everyone),
        len(canvas.gl.gc()),
    )


def _workers(game: psutil.Process) -> list[psutil.Process]:
    """The simulated phones' process is the soak's, not the cabinet's."""
    alive = (child for child in game.children() if child.status() != psutil.STATUS_ZOMBIE)
    return [child for child in alive if child.cmdline()[-1:] in (["vision"], ["sound"], ["phone"], ["GIF"])]


@dataclass(slots=True)
class LeakCheck:
    warm: Resources | None = None
    """The most of each during the warm-up."""
    last: Resources | None = None

    def record(self, now: Resources, warming_up: bool) -> None:
        if warming_up or self.warm is None:
            self.warm = Resources._make(map(max, now, self.warm or now))
        else:
            self.last = now

    def leaks(self) -> list[str]:
        if self.warm is None or self.last is None:
            return []
        return [
            f"{name} grew from {before} to {after}"
            for name, before, after in zip(Resources._fields, self.warm, self.last, strict=True)
            if after > before * (1 + MEMORY_GROWTH * name.endswith("_mb"))
        ]
