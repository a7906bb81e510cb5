"""The report of `cabinet doctor --acceptance`: plain ASCII, to be pasted."""

import json
import math
import platform
from dataclasses import asdict
from importlib.metadata import version

import typer

from cabinet.core.paths import APP, Home
from cabinet.graphics.window import Mode
from cabinet.inputs.chip import BOARD_MODEL, has_header
from cabinet.lab.bench import acceptance
from cabinet.lab.bench.acceptance import Trial
from cabinet.lab.bench.figure import Figure
from cabinet.settings.live import in_force


def accept(home: Home, headless: bool, size: tuple[int, int] | None, seconds: float, as_json: bool) -> bool:
    mode = acceptance.choose_mode(home, headless)
    typer.echo(
        f"Playing each game for {seconds:g} s with four stand-in faces. Leave the controls alone.", err=True
    )
    trials = list(acceptance.trials(in_force(home), mode, size, seconds))
    facts, passed = _facts(trials, mode), all(trial.passed for trial in trials)
    if as_json:
        print(json.dumps({"ok": passed, **facts, "games": [_as_json(trial) for trial in trials]}))
    else:
        print("Facecade acceptance", *(f"  {name:<8} {fact}" for name, fact in facts.items()), sep="\n")
        for trial in trials:
            print("", *_lines(trial), sep="\n")
        print(f"\nResult: {_verdict(passed)}" + (", off screen" if mode is Mode.HEADLESS else ""))
    return passed


def _facts(trials: list[Trial], mode: Mode) -> dict[str, str]:
    system = platform.freedesktop_os_release()["PRETTY_NAME"]
    rate = next((f"{trial.refresh_hz:g} Hz" for trial in trials if trial.refresh_hz), "unknown")
    return {
        "version": version(APP),
        "board": BOARD_MODEL.read_text().rstrip("\0") if has_header() else f"not a Pi ({platform.machine()})",
        "system": f"{system}, Linux {platform.release()}, Python {platform.python_version()}",
        "gpu": trials[0].gpu,
        "screen": trials[0].screen + (", drawn off screen" if mode is Mode.HEADLESS else ""),
        "refresh": "none" if mode is Mode.HEADLESS else rate,
    }


def _lines(trial: Trial) -> list[str]:
    lines = [f"{trial.game}, {trial.seconds:.0f} s of play", *map(_line, trial.figures)]
    if not any(figure.name == "temperature" for figure in trial.figures):
        lines.append(f"  {'-':<5} {'temperature':<14} not measured")
    return lines + [f"  {_verdict(False):<5} {source:<14} {text}" for source, text in trial.faults.items()]


def _line(figure: Figure) -> str:
    value = "not measured" if math.isnan(figure.value) else f"{figure.value:g} {figure.unit}"
    return f"  {_verdict(figure.within_budget):<5} {figure.name:<14} {value:<15} ({figure.budget})"


def _as_json(trial: Trial) -> dict[str, object]:
    figures = [
        {**asdict(it), "value": None if math.isnan(it.value) else it.value, "within_budget": it.within_budget}
        for it in trial.figures
    ]
    return {
        "game": trial.game,
        "ok": trial.passed,
        "seconds": trial.seconds,
        "figures": figures,
        "faults": trial.faults,
    }


def _verdict(passed: bool) -> str:
    return "PASS" if passed else "FAIL"
