"""The cabinet's real show with stand-in devices, on a clock that moves only when told to."""

import time
from collections.abc import Callable, Iterable
from datetime import datetime
from pathlib import Path
from typing import cast

import numpy as np
from numpy.typing import NDArray

from cabinet.admin.hours import OpeningHours
from cabinet.core.errors import CabinetError
from cabinet.core.paths import Home
from cabinet.graphics.canvas import Canvas
from cabinet.lab.experts import seat_experts
from cabinet.lab.gallery.drawn_visitors import DrawnVisitors
from cabinet.phones.codes import JoinCodes
from cabinet.phones.messages import GifFiles
from cabinet.play.command import SEATS, TICK_S, TICKS_PER_S, ZERO, Command, Direction
from cabinet.play.controls import AT_REST, Controller, Controls, InputKind
from cabinet.play.cues import Cue
from cabinet.runtime.devices import Devices
from cabinet.runtime.operator_assets import OperatorAssets
from cabinet.runtime.show import Show
from cabinet.settings.model import Settings
from cabinet.storage.store import Store
from cabinet.visit.context import CameraView
from cabinet.visit.gifs.maker import GifMaker
from cabinet.visit.match import Match

CHOMP = Controls(a=True, joining=True, mouth=1.0)
START = Controls(start=True, joining=True)
_EXAMPLE_ADDRESS = "http://192.0.2.1:8420"
_GIF_PATIENCE_S = 60.0
_NOW = datetime(2027, 1, 1, 12)
"""A game may lay out its levels by the date, and a rehearsal must be the same on any day."""


def towards(way: Direction, chomping: bool = False) -> Controls:
    return Controls(way, way.value, chomping, mouth=float(chomping))


class _Unplugged:
    """A device that is told things, and has nobody to pass them on to."""

    def _ignore(self, *news: object) -> None:
        pass

    seated = film = settle = shown = invite = release_all = renew_room = show = set_ambience = _ignore


class _Ear(_Unplugged):
    def __init__(self) -> None:
        self.heard: list[Cue] = []

    def play(self, cues: Iterable[Cue]) -> None:
        self.heard += cues


class ExamplePhones(_Unplugged):
    """Codes that lead nowhere: the address is one that is set aside for examples."""

    def __init__(self) -> None:
        self.join_codes: JoinCodes | None = JoinCodes(f"{_EXAMPLE_ADDRESS}/example2", None)
        self.offered: list[GifFiles] = []

    def offer_gif(self, files: GifFiles) -> str:
        self.offered.append(files)
        return f"{len(self.offered):022}"

    def gif_code(self, key: str) -> str | None:
        return f"{_EXAMPLE_ADDRESS}/gif/{key}"


class StandInDevices:
    """What `Show` uses of `Devices`. The store and the GIFs are real, and it never closes."""

    def __init__(self, scores: Path) -> None:
        self.faces = self.local = _Unplugged()
        self.sound, self.phones, self.view = _Ear(), ExamplePhones(), CameraView()
        self.store = Store(scores, _NOW.timestamp)
        self.gifs, self.hours = GifMaker(), OpeningHours(Settings().hours)

    def camera(self) -> CameraView:
        return self.view


class Rehearsal:
    def __init__(self, canvas: Canvas, settings: Settings, home: Home, scores: Path, seed: int = 0) -> None:
        """`home` has the operator's languages and pictures. Nothing is written there."""
        self.controllers: dict[Controller, Controls] = {}
        self.camera = True
        self.filming = False
        """Make a picture for every tick, as GIFs and portraits need, and not only for `draw`."""
        self.ticks = 0
        self.devices = StandInDevices(scores)
        self.phones, self.heard = self.devices.phones, self.devices.sound.heard
        assets = OperatorAssets(home, settings)
        assets.wait()
        # No frame is late here, so letters can wait until they are used.
        assets.glyphs_to_make = iter(())
        self._show = Show(canvas, cast(Devices, self.devices), assets, seed, _reraise)
        self._show.prepare(canvas)
        self.flow, self.stage, self.context = self._show.flow, self._show.stage, self._show.flow.context
        self.cast = DrawnVisitors(canvas)

    @property
    def scene(self) -> str:
        return self.flow.scene.name

    def tick(self) -> None:
        self.ticks += 1
        self.look(self.filming)
        self._show.tick(self.controllers, has_screen=True)
        self._show.update_devices(self.ticks * TICK_S)

    def wait(self, seconds: float) -> None:
        for _ in range(round(seconds * TICKS_PER_S)):
            self.tick()

    def until(
        self, done: Callable[[], object], act: Callable[[], None] | None = None, most_s: float = 200
    ) -> float:
        """How long it took."""
        began = self.ticks
        while not done():
            if (self.ticks - began) * TICK_S > most_s:
                raise CabinetError(f"the rehearsal is stuck in {self.scene}")
            if act:
                act()
            self.tick()
        return (self.ticks - began) * TICK_S

    def hold(self, who: Controller, controls: Controls, seconds: float = 0.1) -> None:
        """Do something, then let go."""
        self.controllers[who] = controls
        self.wait(seconds)
        self.controllers[who] = AT_REST
        self.tick()

    def join(self, who: Controller) -> None:
        self.hold(who, CHOMP if who.kind is InputKind.FACE else START)

    def play_well(self) -> None:
        """Call it before a tick: bots play for the people, who go through the motions."""
        if match := self.flow.scene.match:
            for number, seat in seat_experts(match, self.context.seating.seats).items():
                if seat.controller in self.controllers:
                    self.controllers[seat.controller] = _controls_for(match.commands[number])

    def rest(self) -> None:
        self.controllers = dict.fromkeys(self.controllers, AT_REST)

    def wait_for_gifs(self) -> None:
        """They are made by a real process, in real time."""
        gifs, deadline = self.context.gifs, time.monotonic() + _GIF_PATIENCE_S
        while gifs.status()["waiting"] and time.monotonic() < deadline:
            gifs.poll(time.monotonic())
            time.sleep(0.01)
        if not any(map(gifs.gif, range(SEATS))):
            raise CabinetError(gifs.fault or "no GIF was made")

    def look(self, filmed: bool) -> None:
        if self.camera:
            self.devices.view = self.cast.camera(self.controllers, self.ticks // 2, filmed)
        self._show.prepare(self.stage.canvas)

    def draw(self) -> NDArray[np.uint8]:
        """The screen, as RGB rows."""
        canvas = self.stage.canvas
        self.look(filmed=True)
        canvas.begin(canvas.pixels)
        canvas.written = []
        self._show.draw(0.0, faulty=False)
        canvas.finish()
        return canvas.read()[..., :3]

    def close(self) -> None:
        self.context.gifs.close()
        self.context.store.close()


def _controls_for(command: Command) -> Controls:
    x, y = command.move
    steer = (
        max(Direction, key=lambda way: way.value[0] * x + way.value[1] * y) if command.move != ZERO else None
    )
    return Controls(steer, command.move, command.action, mouth=float(command.action))


def _reraise(error: Exception, match: Match | None) -> None:
    raise error
