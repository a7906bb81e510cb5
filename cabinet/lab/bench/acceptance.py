"""Each game, played in real time by four stock portraits through the real tracker, renderer and screen."""

import math
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median
from typing import Any

from cabinet.admin import control_client
from cabinet.admin.doctor.finding import Verdict
from cabinet.admin.doctor.system import check_screen
from cabinet.core.errors import CabinetError
from cabinet.core.paths import Home
from cabinet.graphics.window import Mode
from cabinet.inputs.chip import has_header
from cabinet.lab.bench.figure import Figure
from cabinet.lab.bench.scratch import portrait_video, scratch_home
from cabinet.lab.bench.stand_ins import QUICK_VISITS, keep_playing
from cabinet.play.command import SEATS, TICK_S
from cabinet.play.controls import InputKind
from cabinet.play.registry import installed_games
from cabinet.runtime import loop
from cabinet.runtime.devices import Launch
from cabinet.runtime.machine import Machine
from cabinet.settings import editing
from cabinet.settings.model import Settings

FRAME_RATE = 55
TRACKING_RATE = 25
DELAY_MS = 100
CELSIUS = 75
PATIENCE_S = 90.0
"""For the four to sit down, at first or after a round."""
_SAMPLE_EVERY_S = 0.5
_WATCHED = ("camera", "display", "game", "health")
"""The sources of faults that spoil a trial. `cabinet doctor` judges the others."""
_FREE_THE_SCREEN = (
    "  sudo systemctl stop facecade\n  sudo cabinet doctor --acceptance\n  sudo systemctl start facecade"
)


@dataclass(slots=True)
class Trial:
    """What one game showed. Only the time in which all four were at play counts."""

    game: str
    screen: str
    gpu: str
    seconds: float = 0.0
    frames: int = 0
    statuses: list[dict[str, Any]] = field(default_factory=list)
    faults: dict[str, str] = field(default_factory=dict)

    @property
    def figures(self) -> list[Figure]:
        """One that could not be measured is NaN, which fails. Only the thermometer may be missing."""
        rates, delays = (self._samples("vision", name) or [math.nan] for name in ("rate", "delay_ms"))
        frame_rate = self.frames / self.seconds if self.seconds else math.nan
        figures = [
            Figure("frame rate", round(frame_rate, 1), "a second", at_least=FRAME_RATE),
            Figure("tracking rate", round(median(rates), 1), "a second", at_least=TRACKING_RATE),
            Figure("delay", round(median(delays), 0), "ms", at_most=DELAY_MS),
        ]
        if celsius := self._samples("health", "celsius"):
            figures.append(Figure("temperature", round(max(celsius), 1), "C", at_most=CELSIUS))
        return figures

    @property
    def refresh_hz(self) -> float | None:
        return self.statuses[-1].get("refresh_hz") if self.statuses else None

    @property
    def passed(self) -> bool:
        return not self.faults and all(figure.within_budget for figure in self.figures)

    def _samples(self, device: str, name: str) -> list[float]:
        return [status[device][name] for status in self.statuses if status[device][name] is not None]


def choose_mode(home: Home, headless: bool) -> Mode:
    """Refuses a trial that would say nothing of this cabinet."""
    try:
        control_client.status(home)
    except control_client.NotRunningError:
        pass
    else:
        raise CabinetError(
            f"a running cabinet holds the screen and camera. If it is the service:\n{_FREE_THE_SCREEN}"
        )
    if not headless and check_screen(Path("/")).verdict is not Verdict.FAULT:
        return Mode.FULLSCREEN
    if not headless and has_header():
        raise CabinetError("no screen is connected. Switch it on, or add --headless to draw off screen")
    return Mode.HEADLESS


def trials(settings: Settings, mode: Mode, size: tuple[int, int] | None, seconds: float) -> Iterator[Trial]:
    """Of the operator's `settings`, it takes those that the cost of a frame depends on."""
    own = {f"display.{name}": value for name, value in settings.display.model_dump().items()}
    # The default pins may be wired to something else.
    own |= {"camera.engine": settings.camera.engine, "buttons.enabled": False}
    lines = settings.display.max_lines
    size = size or ((lines * 16 // 9, lines) if mode is Mode.HEADLESS else None)
    with scratch_home({**QUICK_VISITS, **own}) as home:
        launch = Launch(mode, size, camera=str(portrait_video(home, SEATS)), seed=0)
        for game in installed_games():
            editing.change(home, {"play.games": [game]})
            with closing(_start(home, launch)) as machine:
                trial = _play(machine, game, seconds)
            yield trial


def _start(home: Home, launch: Launch) -> Machine:
    try:
        return Machine(home, launch)
    except CabinetError as error:
        if launch.mode is Mode.HEADLESS:
            raise
        raise CabinetError(
            f"{error}\nA desktop or the service may hold the screen. For the service:\n{_FREE_THE_SCREEN}"
        ) from error


def _play(machine: Machine, game: str, seconds: float) -> Trial:
    window = machine.display.window
    assert window
    trial = Trial(game, "x".join(map(str, window.pixels)), window.canvas.gl.info["renderer"])
    busy, before, sample_at, give_up_at = False, 0.0, 0.0, math.inf
    for now in loop.frames(machine, headless_frame_s=TICK_S):
        if busy:
            trial.frames, trial.seconds = trial.frames + 1, trial.seconds + now - before
        if busy or give_up_at == math.inf:
            give_up_at = now + PATIENCE_S
        if now >= sample_at:
            sample_at = now + _SAMPLE_EVERY_S
            trial.faults |= {it: text for it, text in machine.current_faults().items() if it in _WATCHED}
            if busy:
                trial.statuses.append(machine.status())
        if now > give_up_at:
            trial.faults["players"] = f"the four faces were not all at play within {PATIENCE_S:g} s"
        if trial.faults.keys() - {"health"} or (trial.seconds >= seconds and trial.statuses):
            return trial
        busy, before = bool(machine.show and keep_playing(machine.show.flow, InputKind.FACE)), now
    raise CabinetError("the trial was stopped")
