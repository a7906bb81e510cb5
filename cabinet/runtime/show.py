"""All that is on the screen: the visitors' flow, or the service menu, a pause or a night's rest."""

import time
from collections.abc import Callable, Mapping
from random import Random
from typing import Any

from cabinet.admin.menu.menu import Menu
from cabinet.art.stage import Stage
from cabinet.graphics.canvas import Canvas
from cabinet.play.command import TICK_S
from cabinet.play.controls import Controller, Controls, InputKind
from cabinet.play.cues import Ambience
from cabinet.play.game import LONGEST_FRAME_S
from cabinet.runtime import overlays, reports
from cabinet.runtime.devices import Devices
from cabinet.runtime.operator_assets import OperatorAssets
from cabinet.visit.context import CameraView, OperatorChoices, SceneContext
from cabinet.visit.flow import CrashHandler, Flow
from cabinet.visit.scene import Scene
from cabinet.visit.seating import Seat

LONGEST_PAUSE_S = 45.0
"""After this long without the screen or the focus, the players have gone."""
_BANNER_S = 1.2
_SILENCE = Ambience()
_SEATING_NEWS_S = 0.2
"""The longest that a phone waits for its score. A new scene, player or place is sent at once."""


class Show:
    def __init__(
        self,
        canvas: Canvas,
        devices: Devices,
        assets: OperatorAssets,
        seed: int | None,
        on_crash: CrashHandler,
    ) -> None:
        stage = Stage(canvas, assets.words)
        context = SceneContext(
            stage, assets.choices, devices.store, devices.gifs, devices.phones, Random(seed)
        )
        self.flow = Flow(context, on_crash)
        self.menu: Menu | None = None
        self.focused = True
        self._devices = devices
        self._assets = assets
        self._on_crash = on_crash
        self._paused_s = 0.0
        self._banner, self._banner_s = "", 0.0
        self._visits = 0
        self._applied_choices: OperatorChoices | None = None
        self._sent: tuple[Scene[Any], Mapping[int, Seat], list[Controller], float] | None = None
        """The scene, the seats and the queue that the devices know of, and since when."""

    @property
    def stage(self) -> Stage:
        return self.flow.context.stage

    @property
    def scene_name(self) -> str:
        return "service" if self.menu else self.flow.scene.name

    @property
    def in_use(self) -> bool:
        return bool(self.menu) or not self.flow.scene.demo

    @property
    def longest_frame_s(self) -> float:
        match = self.flow.scene.match
        return match.game.longest_frame_s if match else LONGEST_FRAME_S

    def prepare(self, canvas: Canvas) -> None:
        """Call it at the start of each frame that has a screen."""
        context = self.flow.context
        if context.stage.canvas is not canvas:
            context.stage, self._applied_choices = (
                Stage(canvas, context.stage.words, time_s=context.stage.time_s),
                None,
            )
        if not self.in_use:
            next(self._assets.glyphs_to_make, None)
        if self._applied_choices is not self._assets.choices:
            context.choices = self._applied_choices = self._assets.choices
            self._assets.apply_to(context.stage)
        context.camera = self._devices.camera()

    def tick(self, controllers: Mapping[Controller, Controls], has_screen: bool) -> None:
        self._banner_s -= TICK_S
        scene = self.flow.scene
        paused = not has_screen or (scene.live and not self.focused)
        self._paused_s = self._paused_s + TICK_S if paused else 0.0
        if not has_screen:
            self.flow.context.camera = CameraView()
        if paused or self.menu or self._devices.hours.resting:
            self.flow.follow_faces()
        if paused:
            if self._paused_s > LONGEST_PAUSE_S and self.in_use:
                self.close_menu()
                self.flow.end_visit()
                # A window that never gets the focus back must not pause every round.
                self.focused = True
        elif self.menu:
            self._guarded(lambda menu: menu.tick(_by_hand(controllers)))
        elif not self._devices.hours.resting:
            self.flow.tick(controllers)
            if self.flow.scene is not scene:
                self._begin_scene(left_a_round=scene.live)

    def update_devices(self, now: float) -> None:
        """Call it once a frame, after the ticks."""
        devices, flow, context = self._devices, self.flow, self.flow.context
        if flow.visits != self._visits:
            self._visits = flow.visits
            devices.phones.renew_room()
        devices.sound.set_ambience(_SILENCE if self.menu or self._paused_s else flow.scene.ambience)
        if context.cues:
            devices.sound.play(context.cues)
            context.cues.clear()
        sent, scene, seats, queue = self._sent, flow.scene, context.seating.seats, context.seating.queue.order
        if sent and sent[:3] == (scene, seats, queue) and now - sent[3] < _SEATING_NEWS_S:
            return
        self._sent = (scene, seats, queue, now)
        devices.phones.show(reports.pad_screen(flow))
        devices.faces.seated(seat.face_id for seat in seats.values() if seat.face_id is not None)
        devices.faces.film(scene.filmed)
        devices.local.seated(seat.controller for seat in seats.values())
        devices.local.invite(not devices.hours.resting and not scene.live)

    def draw(self, blend: float, faulty: bool) -> None:
        stage = self.stage
        if self._devices.hours.resting:
            stage.backdrop.update(None, [], shown=False, seconds=0)
            overlays.draw_black(stage)
        elif self.menu:
            stage.backdrop.update(self.flow.context.camera.picture, [], shown=False, seconds=TICK_S)
            self._guarded(lambda menu: menu.draw(stage))
        else:
            self.flow.draw(1.0 if self._paused_s else blend)
            if self._paused_s or self._banner_s > 0:
                overlays.draw_banner(stage, "sign.paused" if self._paused_s else self._banner)
            if faulty:
                overlays.draw_fault_mark(stage)
            self._devices.faces.shown(time.monotonic())

    def announce(self, key: str) -> None:
        self._banner, self._banner_s = key, _BANNER_S

    def open_menu(self, menu: Menu) -> None:
        self.flow.end_visit()
        self.menu = menu

    def close_menu(self) -> None:
        if menu := self.menu:
            self.menu = None
            menu.close()

    def _begin_scene(self, left_a_round: bool) -> None:
        if self.flow.scene.live:
            self._devices.faces.settle()
        elif left_a_round:
            self._devices.local.release_all()
            self._devices.phones.release_all()

    def _guarded(self, act: Callable[[Menu], None]) -> None:
        try:
            if self.menu:
                act(self.menu)
        except Exception as error:  # noqa: BLE001
            self._on_crash(error, None)
            self.close_menu()
        if self.menu and self.menu.done:
            self.close_menu()


def _by_hand(controllers: Mapping[Controller, Controls]) -> dict[Controller, Controls]:
    """Neither a face nor a phone may work the service menu."""
    strangers = (InputKind.FACE, InputKind.PHONE)
    return {who: controls for who, controls in controllers.items() if who.kind not in strangers}
