"""Everything at the cabinet's edge, wired up in one place."""

import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from cabinet.admin.health import Health, Reading, read_health
from cabinet.admin.heartbeat import SOURCE as HEARTBEAT
from cabinet.admin.heartbeat import Heartbeat
from cabinet.admin.hours import OpeningHours
from cabinet.admin.metrics import Metrics
from cabinet.admin.staff.access import StaffAccess
from cabinet.core.paths import Home
from cabinet.graphics.window import Mode
from cabinet.inputs.faces import Faces
from cabinet.inputs.local_controls import LocalControls
from cabinet.inputs.phones import Phones
from cabinet.play.controls import Controller, Controls
from cabinet.play.words import Words
from cabinet.settings.model import Settings
from cabinet.sound.client import Sound
from cabinet.storage.store import Store
from cabinet.visit.context import CameraView
from cabinet.visit.gifs.maker import GifMaker

if TYPE_CHECKING:
    from gpiozero import Factory


@dataclass(frozen=True, slots=True)
class Launch:
    """How this run differs from the settings: the flags of `cabinet run`, and a soak's stand-ins."""

    mode: Mode = Mode.FULLSCREEN
    size: tuple[int, int] | None = None
    camera: str | None = None
    seed: int | None = None
    record_sound: Path | None = None
    unattended: bool = False
    """It runs as the service: it waits for a screen, and cannot be quit from its keys."""
    pins: "Factory | None" = None
    read_health: Callable[[], Reading] = read_health


class Device(Protocol):
    """A camera, sound card, server or set of buttons. None of its calls may block."""

    @property
    def fault(self) -> str | None:
        """What is wrong just now, in words for an operator. It is logged when it changes."""

    def status(self) -> dict[str, object]: ...


class Devices:
    def __init__(self, home: Home, settings: Settings, words: Words, launch: Launch) -> None:
        with ExitStack() as opened:
            keep = opened.enter_context
            self.faces = keep(closing(Faces(settings.camera, settings.faces, launch.camera)))
            self.sound = keep(closing(Sound(settings.sound, launch.record_sound, home)))
            self.phones = keep(closing(Phones(settings.phones, words)))
            self.gifs = keep(closing(GifMaker(settings.camera.model_dir)))
            self.local = keep(
                closing(LocalControls(settings.buttons, settings.keyboard, settings.gamepads, launch.pins))
            )
            self.store = keep(closing(Store(home.database)))
            self.health = keep(closing(Health(launch.read_health)))
            self.metrics = keep(closing(Metrics(settings.metrics, home)))
            self.staff = keep(closing(StaffAccess(home, settings)))
            self.hours = OpeningHours(settings.hours)
            self.heartbeat = Heartbeat(settings.heartbeat, settings.cabinet.shown_name)
            self._opened = opened.pop_all()
        self._all: dict[str, Device] = {
            "camera": self.faces,
            "sound": self.sound,
            "phones": self.phones,
            "gifs": self.gifs,
            "buttons": self.local,
            "storage": self.store,
            "health": self.health,
            "metrics": self.metrics,
            "staff": self.staff,
            "hours": self.hours,
            HEARTBEAT: self.heartbeat,
        }

    def apply(self, settings: Settings, words: Words) -> None:
        self.faces.apply(settings.camera, settings.faces)
        self.sound.apply(settings.sound)
        self.phones.apply(settings.phones, words)
        self.local.apply(settings.buttons, settings.keyboard, settings.gamepads)
        self.local.rotate(settings.display.rotation)
        self.metrics.apply(settings.metrics)
        self.staff.apply(settings)
        self.hours.apply(settings.hours)
        self.heartbeat.apply(settings.heartbeat, settings.cabinet.shown_name)
        self.gifs.model_dir = settings.camera.model_dir
        if not (settings.privacy.gifs and settings.privacy.gif_links):
            self.phones.withdraw_gifs()

    def poll(self, now: float) -> None:
        """The devices that every frame reads."""
        self.local.poll(now)
        # Other processes live in real time, also when the game's clock is a simulated one.
        really = time.monotonic()
        self.faces.poll(really)
        self.phones.poll(really)
        self.gifs.poll(really)

    def poll_slow(self, now: float) -> None:
        """The others, about four times a second."""
        self.sound.poll(time.monotonic())
        for device in (self.health, self.metrics, self.staff, self.hours):
            device.poll(now)

    def rest(self, resting: bool) -> None:
        self.faces.rest(resting)
        self.sound.rest(resting)

    def controllers(self) -> dict[Controller, Controls]:
        """Call it once a tick."""
        return {**self.local.tick(), **self.faces.tick(), **self.phones.tick()}

    def camera(self) -> CameraView:
        return CameraView(self.faces.state == "ok", self.faces.faces, self.faces.picture())

    def faults(self) -> dict[str, str | None]:
        return {name: device.fault for name, device in self._all.items()}

    def missing(self) -> dict[str, str]:
        """What this cabinet does without, though nothing is broken."""
        absent = {
            "camera": self.faces.state == "off" and not self.hours.resting and "the camera is switched off",
            "buttons": self.local.gpio_state == "absent" and "this computer has no GPIO pins",
        }
        return {name: text for name, text in absent.items() if text}

    def status(self) -> dict[str, object]:
        # `camera` itself is one of the fixed fields.
        return {"vision" if name == "camera" else name: device.status() for name, device in self._all.items()}

    def close(self) -> None:
        self._opened.close()
