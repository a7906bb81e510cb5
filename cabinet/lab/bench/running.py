"""`cabinet run` as a process of its own: its start, its memory, and its recovery."""

import itertools
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import median
from typing import Any

import psutil

from cabinet.admin import control_client
from cabinet.core.errors import CabinetError
from cabinet.core.paths import Home
from cabinet.lab.bench.figure import Figure
from cabinet.lab.bench.scratch import portrait_video, scratch_home
from cabinet.lab.bench.stand_ins import QUICK_VISITS
from cabinet.play.command import SEATS
from cabinet.play.registry import installed_games
from cabinet.settings import editing

MEMORY_MB = 550
_STARTS = 3
_PATIENCE_S = 180.0

Status = dict[str, Any]


def measure() -> list[Figure]:
    clocked = (
        name for name, it in installed_games().items() if "round_seconds" in it.settings_type.model_fields
    )
    with scratch_home(
        {**QUICK_VISITS, **{f"{name}.round_seconds": 10 for name in itertools.islice(clocked, 1)}}
    ) as home:
        video = portrait_video(home, SEATS)
        start_s = median(_first_frame_s(home, video) for _ in range(_STARTS))
        with _running(home, video) as process:
            memory_mb = max(_memory_mb(home, process))
            recovery_s, frames = _recovery(home)
    return [
        Figure("Start to first frame", start_s, "s", at_most=2),
        Figure("Peak memory of all processes", memory_mb, "MB", at_most=MEMORY_MB),
        Figure("Faces tracked again after the vision process is killed", recovery_s, "s", at_most=5),
        Figure("Frames drawn meanwhile", frames, "", at_least=1),
    ]


def proportional_mb(process: psutil.Process) -> float:
    """Summed over a process and its children, with each shared page divided among those that use it."""
    total = 0
    for each in (process, *process.children(recursive=True)):
        with suppress(psutil.Error):
            total += each.memory_full_info().pss
    return total / 1e6


@contextmanager
def _running(home: Home, video: Path) -> Iterator[psutil.Process]:
    command = [sys.executable, "-P", "-m", "cabinet", "run", "--headless", "--camera", str(video)]
    environment = os.environ | {"CABINET_HOME": str(home.data_dir)}
    with subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL) as process:
        try:
            yield psutil.Process(process.pid)
        finally:
            process.terminate()


def _watch(home: Home, done: Callable[[Status], object], pause_s: float = 0.02) -> Iterator[Status]:
    """Each status, up to the first that is wanted."""
    deadline, status = time.monotonic() + _PATIENCE_S, {}
    while time.monotonic() < deadline:
        with suppress(control_client.NotRunningError):
            yield (status := control_client.status(home))
            if done(status):
                return
        time.sleep(pause_s)
    raise CabinetError(f"the cabinet did not get on: {status.get('faults') or 'it does not answer'}")


def _wait(home: Home, done: Callable[[Status], object]) -> Status:
    return list(_watch(home, done))[-1]


def _first_frame_s(home: Home, video: Path) -> float:
    began = time.monotonic()
    with _running(home, video):
        _wait(home, lambda status: status["frames"])
        return time.monotonic() - began


def _memory_mb(home: Home, process: psutil.Process) -> Iterator[float]:
    """Through a round of each game, and the making of its GIFs."""
    for game in installed_games():
        editing.change(home, {"play.games": [game]})
        for scene in ("round", "results", "lobby"):
            for _ in _watch(home, _showing(scene, game), pause_s=0.25):
                yield proportional_mb(process)


def _showing(scene: str, game: str) -> Callable[[Status], bool]:
    return lambda status: (status["scene"], status["game"]) == (scene, game)


def _recovery(home: Home) -> tuple[float, int]:
    before = _wait(home, lambda status: status["vision"]["faces"])
    began = time.monotonic()
    psutil.Process(before["vision_pid"]).kill()
    after = _wait(
        home, lambda status: status["vision_pid"] != before["vision_pid"] and status["vision"]["faces"]
    )
    return time.monotonic() - began, after["frames"] - before["frames"]
