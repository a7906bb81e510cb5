"""`cabinet bench`."""

import importlib
import json
import multiprocessing
import platform
from concurrent.futures import ProcessPoolExecutor
from dataclasses import asdict
from enum import StrEnum, auto
from pathlib import Path
from typing import Annotated

import typer

from cabinet.cli.options import AsJson
from cabinet.core.errors import CabinetError
from cabinet.lab.bench.figure import Figure
from cabinet.vision.cameras.source import check_source

app = typer.Typer()


class Part(StrEnum):
    """Each is a module in `cabinet.lab.bench`."""

    VISION = auto()
    RULES = auto()
    FRAME = auto()
    RUNNING = auto()
    SOUND = auto()
    PHONES = auto()
    STORAGE = auto()


@app.command()
def bench(
    video: Annotated[Path | None, typer.Argument(help="A recording with faces, to time tracking on.")] = None,
    only: Annotated[
        list[Part] | None, typer.Option(case_sensitive=False, help="Run this part. Repeatable.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Measure speed and memory on this computer. It takes a few minutes: stop the cabinet first."""
    if video:
        check_source(str(video.absolute()))
    figures, failures = [], {}
    for part in only or Part:
        try:
            measured = _apart(part, video)
        except CabinetError as error:
            failures[part.value], measured = str(error), []
        figures += [{"part": part, **asdict(it), "within_budget": it.within_budget} for it in measured]
        if not as_json:
            print("\n  ".join([part, *map(_line, measured)]), flush=True)
    if as_json:
        print(json.dumps({"machine": platform.machine(), "figures": figures, "failures": failures}))
    if failures:
        raise CabinetError("; ".join(f"{part} was not measured: {cause}" for part, cause in failures.items()))


def _apart(part: Part, video: Path | None) -> list[Figure]:
    """In a fresh process, so that no part inherits another's libraries, threads or GL context."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(_measure, part, video).result()


def _measure(part: Part, video: Path | None) -> list[Figure]:
    measure = importlib.import_module(f"cabinet.lab.bench.{part}").measure
    figures: list[Figure] = measure(video) if part is Part.VISION else measure()
    return figures


def _line(figure: Figure) -> str:
    value = f"{figure.value:.0f}" if figure.value >= 100 else f"{figure.value:.3g}"
    verdict = f" ({figure.budget}{'' if figure.within_budget else ': MISSED'})" if figure.budget else ""
    return f"{figure.name:<60} {value:>6} {figure.unit}".rstrip() + verdict
