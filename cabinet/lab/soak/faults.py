"""The faults that a soak injects. Each is a context: it begins on entry and is mended on exit."""

import os
import resource
import signal
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import pygame
from gpiozero.pins.mock import MockFactory

from cabinet.admin.health import HOT_C, Reading
from cabinet.core.files import write_atomically
from cabinet.core.paths import Home
from cabinet.inputs.settings import ButtonSettings
from cabinet.lab.soak.visitors import Visitors
from cabinet.runtime.machine import Machine
from cabinet.visit.apology import Apology
from cabinet.visit.scene import Ending


class InjectedError(RuntimeError):
    """Raised in a scene on purpose."""


@dataclass(slots=True)
class Thermometer:
    celsius: float = 50.0

    def __call__(self) -> Reading:
        return Reading(self.celsius)


@dataclass(frozen=True, slots=True)
class Rig:
    machine: Machine
    home: Home
    pins: MockFactory
    visitors: Visitors
    thermometer: Thermometer
    video: Path | None


@dataclass(frozen=True, slots=True)
class Fault:
    name: str
    during: Callable[[Rig], AbstractContextManager[None]]
    lasts_s: float = 0.0
    in_real_time: bool = False
    """Recovering from it takes real time, which a simulated clock does not shorten."""
    needs_camera: bool = False
    restarts_something: bool = False


@contextmanager
def _signal_worker(device: str, number: signal.Signals, rig: Rig) -> Iterator[None]:
    pid = getattr(rig.machine.devices, device).status()["pid"]
    if pid:
        with suppress(ProcessLookupError):
            os.kill(pid, number)
    yield


@contextmanager
def _camera_unplugged(rig: Rig) -> Iterator[None]:
    assert rig.video
    away = rig.video.rename(rig.video.with_suffix(".away"))
    try:
        # The vision process opens the file anew every two seconds, and finds it gone.
        yield
    finally:
        away.rename(rig.video)


@contextmanager
def _button_stuck(rig: Rig) -> Iterator[None]:
    number = rig.visitors.jammed = ButtonSettings().panel1_start
    rig.pins.pin(number).drive_low()
    yield
    rig.visitors.jammed = None
    rig.pins.pin(number).drive_high()


@contextmanager
def _display_lost(rig: Rig) -> Iterator[None]:
    rig.machine.display.lose(rig.machine.now, "the soak took the screen away")
    yield


@contextmanager
def _focus_lost(rig: Rig) -> Iterator[None]:
    pygame.event.post(pygame.Event(pygame.WINDOWFOCUSLOST))
    yield
    pygame.event.post(pygame.Event(pygame.WINDOWFOCUSGAINED))


@contextmanager
def _scene_fails(rig: Rig) -> Iterator[None]:
    def fail() -> Ending | None:
        raise InjectedError("the soak broke this scene on purpose")

    if (show := rig.machine.show) and not isinstance(show.flow.scene, Apology):
        show.flow.scene.tick = fail  # type: ignore[method-assign]
    yield


@contextmanager
def full_disk() -> Iterator[None]:
    """The kernel refuses to let any file grow."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@contextmanager
def _scores_damaged(rig: Rig) -> Iterator[None]:
    database = rig.home.database
    write_atomically(database, b"not a database" * 1000)
    yield
    rig.machine.devices.store.flush()
    # As the operator would, since the fault stands until then.
    for aside in database.parent.glob("*damaged*"):
        aside.unlink()


@contextmanager
def _settings_broken(rig: Rig) -> Iterator[None]:
    good = rig.home.settings_file.read_bytes()
    rig.home.settings_file.write_bytes(good + b"\n[oops\n")
    yield
    rig.home.settings_file.write_bytes(good)


@contextmanager
def _address_changed(rig: Rig) -> Iterator[None]:
    settings = rig.machine.settings
    settings.change(
        "phones.host", "127.0.0.2" if settings.current.phones.host == "127.0.0.1" else "127.0.0.1"
    )
    yield


@contextmanager
def _hot(rig: Rig) -> Iterator[None]:
    before, rig.thermometer.celsius = rig.thermometer.celsius, HOT_C + 5
    yield
    rig.thermometer.celsius = before


_to_a_worker = partial(Fault, in_real_time=True, restarts_something=True)
_to_the_camera = partial(_to_a_worker, needs_camera=True)
FAULTS = (
    Fault("display lost", _display_lost, 5, in_real_time=True, restarts_something=True),
    Fault("scene fails", _scene_fails),
    Fault("button stuck", _button_stuck, 70),
    Fault("focus lost", _focus_lost, 8),
    _to_the_camera("vision killed", partial(_signal_worker, "faces", signal.SIGKILL), 6),
    _to_the_camera("vision frozen", partial(_signal_worker, "faces", signal.SIGSTOP), 8),
    _to_the_camera("camera unplugged", _camera_unplugged, 10),
    _to_a_worker("sound killed", partial(_signal_worker, "sound", signal.SIGKILL), 5),
    _to_a_worker("phone server killed", partial(_signal_worker, "phones", signal.SIGKILL), 5),
    _to_a_worker("address changed", _address_changed, 5),
    Fault("disk full", lambda rig: full_disk(), 30, in_real_time=True),
    Fault("scores damaged", _scores_damaged, 5, in_real_time=True),
    Fault("settings broken", _settings_broken, 5, in_real_time=True),
    Fault("hot", _hot, 25, in_real_time=True),
)
