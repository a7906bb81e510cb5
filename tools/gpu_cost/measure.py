"""The two passes over the screens: one on the Pi's driver, which paints nothing, and one in software."""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Mapping
from contextlib import closing
from fnmatch import fnmatch

from cabinet.kit.conformance.counters import Counters, Draw, Frame
from tools.gpu_cost.screens import play_tour
from tools.gpu_cost.v3d_log import DriverLog, DriverReport, Shaders
from tools.host.errors import ToolError
from tools.host.machine import CHECKOUT

_COARSENESS = 6
_RECORD = 1.02
"""A frame is counted in full when its coarse count is this much above that of the last such frame."""


def instructions(draw: Draw, shaders: Shaders) -> int:
    return draw.fragments * shaders.fragment + draw.vertices * (shaders.vertex + shaders.vertex_bin)


def frame_instructions(frame: Frame, programs: Mapping[str, Shaders]) -> int:
    return sum(instructions(draw, programs[draw.program]) for draw in frame.draws)


def frame_bytes(frame: Frame) -> int:
    return frame.bytes_uploaded + sum(draw.bytes_read for draw in frame.draws)


def ask_driver(
    environment: Mapping[str, str], pixels: tuple[int, int], only: str, gap: int, background: str
) -> DriverReport:
    """In a process of its own, as the shim must be loaded before anything else."""
    done = subprocess.run(
        [sys.executable, "-Pm", __name__],
        input=pickle.dumps((pixels, only, gap, background)),
        stdout=subprocess.PIPE,
        env=os.environ | environment | {"PYTHONPATH": str(CHECKOUT)},
        check=False,
    )
    if done.returncode:
        raise ToolError("the game did not run on the v3d driver")
    report: DriverReport = pickle.loads(done.stdout)
    return report


def count_frames(
    renderer: str,
    pixels: tuple[int, int],
    only: str,
    gap: int,
    background: str,
    programs: Mapping[str, Shaders],
) -> tuple[dict[str, list[Frame]], dict[str, set[str]]]:
    """By screen: the frames that set a record for instructions or bytes, and the stalls of all its frames."""
    counters, records = Counters(renderer), dict[str, tuple[float, float]]()
    frames, stalls = dict[str, list[Frame]](), dict[str, set[str]]()

    def watch(screen: str, draw: Callable[[], None]) -> None:
        if not fnmatch(screen, only):
            return
        coarse = counters.count(draw, _COARSENESS)
        stalls.setdefault(screen, set()).update(coarse.stalls)
        work, traffic = frame_instructions(coarse, programs), frame_bytes(coarse)
        most_work, most_traffic = records.get(screen, (0, 0))
        if work > most_work or traffic > most_traffic:
            records[screen] = (max(most_work, work * _RECORD), max(most_traffic, traffic * _RECORD))
            full = counters.count(draw)
            # What changed was uploaded when the frame was first drawn.
            full.bytes_uploaded = coarse.bytes_uploaded
            frames.setdefault(screen, []).append(full)

    play_tour(counters, pixels, watch, gap, background=background)
    return frames, stalls


def _report_of_driver(pixels: tuple[int, int], only: str, gap: int, background: str) -> DriverReport:
    with closing(DriverLog()) as log:

        def watch(screen: str, draw: Callable[[], None]) -> None:
            if fnmatch(screen, only):
                log.begin()
                draw()
                log.end(screen)

        play_tour(log, pixels, watch, gap, background=background)
    if not all(
        shaders.fragment and shaders.vertex and shaders.vertex_bin for shaders in log.report.programs.values()
    ):
        sys.exit("the driver did not give the length of every shader, so it cannot be v3d")
    return log.report


if __name__ == "__main__":
    sys.stdout.buffer.write(pickle.dumps(_report_of_driver(*pickle.load(sys.stdin.buffer))))
