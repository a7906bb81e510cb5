"""Counts what the worst frame of each screen costs the GPU of a Pi 4 and a Pi 5, at their peak rates."""

import argparse
import json
import os
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import NamedTuple

from tools.gpu_cost import measure, mesa
from tools.host.errors import ToolError, report
from tools.host.machine import say

MOST_MS, MOST_MEGABYTES = 10.0, 32.0
SHAPES = {"wide": (1920, 1080), "tall": (1080, 1920)}


class Board(NamedTuple):
    renderer: str
    instructions_a_ms: float


PI4, PI5 = Board("V3D 4.2", 16.0e6), Board("V3D 7.1", 38.4e6)


@dataclass(slots=True)
class Screen:
    name: str
    pi4_ms: float
    pi5_ms: float | None
    megabytes: float
    spills: int
    stalls: list[str]
    draws: list[dict[str, object]]
    """Of its worst frame on a Pi 4."""

    @property
    def misses(self) -> list[str]:
        found = {
            f"over {MOST_MS:g} ms": max(self.pi4_ms, self.pi5_ms or 0) > MOST_MS,
            f"over {MOST_MEGABYTES:g} MB": self.megabytes > MOST_MEGABYTES,
            "a shader spills": self.spills,
            "it stalls": self.stalls and self.name.startswith("round-"),
        }
        return [text for text, missed in found.items() if missed]


def main(arguments: Sequence[str]) -> None:
    parser = argparse.ArgumentParser(prog="tools/gpu-cost", description=__doc__)
    parser.add_argument("--json", action="store_true", help="print JSON, and succeed whatever the figures")
    parser.add_argument("--only", default="*", metavar="PATTERN", help="such as 'lobby-*'")
    parser.add_argument("--shape", choices=SHAPES, help="default: both")
    parser.add_argument("--quick", action="store_true", help="draw fewer frames, and leave the Pi 5 out")
    parser.add_argument("--background", type=Path, metavar="FILE", help="a picture for look.background")
    parser.add_argument("--draws", action="store_true", help="list the draws of each worst frame")
    parser.add_argument(
        "--folder",
        type=lambda text: Path(text).absolute(),
        default=Path("/var/tmp/facecade-gpu-cost"),
        help="for the driver, which the next run reuses (default: %(default)s)",
    )
    options = parser.parse_args(arguments)
    background = str(options.background.absolute()) if options.background else ""
    if background and not options.background.is_file():
        raise ToolError(f"there is no file {background}")
    driver = mesa.environment(options.folder)
    os.environ["LIBGL_ALWAYS_SOFTWARE"], driver["LIBGL_ALWAYS_SOFTWARE"] = "true", "false"
    screens = [
        screen
        for shape in ([options.shape] if options.shape else SHAPES)
        for screen in _screens(driver, shape, options.only, options.quick, background)
    ]
    if not screens:
        raise ToolError(f"no screen's name matches {options.only!r}")
    if options.json:
        print(json.dumps({"screens": [asdict(screen) for screen in screens]}))
        return
    _print(screens, options.draws)
    if missed := [screen.name for screen in screens if screen.misses]:
        raise ToolError(f"{len(missed)} of {len(screens)} screens miss a target")


def _screens(driver: dict[str, str], shape: str, only: str, quick: bool, background: str) -> Iterator[Screen]:
    pixels, gap = SHAPES[shape], 90 if quick else 20
    say(f"Playing every {shape} screen on the Pi 4's driver, then counting its pixels")
    log = measure.ask_driver(driver, pixels, only, gap, background)
    programs = log.programs
    pi4, stalls = measure.count_frames(PI4.renderer, pixels, only, gap, background, programs)
    pi5 = {} if quick else measure.count_frames(PI5.renderer, pixels, only, gap, background, programs)[0]
    for name, frames in pi4.items():
        worst = max(frames, key=lambda frame: measure.frame_instructions(frame, programs))
        on_pi5 = [measure.frame_instructions(frame, programs) for frame in pi5.get(name, ())]
        yield Screen(
            f"{name}-{shape}",
            round(measure.frame_instructions(worst, programs) / PI4.instructions_a_ms, 2),
            round(max(on_pi5) / PI5.instructions_a_ms, 2) if on_pi5 else None,
            round((log.tile_bytes[name] + max(map(measure.frame_bytes, frames))) / 1e6, 1),
            sum(programs[program].spills for program in {it.program for each in frames for it in each.draws}),
            sorted(stalls[name] | log.stalls[name]),
            [
                {
                    "ms": round(
                        measure.instructions(draw, programs[draw.program]) / PI4.instructions_a_ms, 2
                    ),
                    **draw._asdict(),
                    **asdict(programs[draw.program]),
                }
                for draw in worst.draws
            ],
        )


def _print(screens: Sequence[Screen], with_draws: bool) -> None:
    print(f"{'Screen':<30}{'Pi 4, ms':>9}{'Pi 5, ms':>10}{'MB':>7}")
    for it in screens:
        print(f"{it.name:<30}{it.pi4_ms:>9}{it.pi5_ms or '':>10}{it.megabytes:>7}", *it.misses, sep="  ")
        for draw in it.draws if with_draws else ():
            print(
                "  {ms:>6} ms {program} {fragments:>8} fragments × {fragment:<4}{vertices:>6} vertices × "
                "({vertex} + {vertex_bin}), {bytes_read} bytes".format_map(draw)
            )
        for stall in it.stalls if with_draws else ():
            print(f"  stall: {stall}")


if __name__ == "__main__":
    report(main)
