"""The running cabinet, a frame at a time."""

import logging
import subprocess
import threading
import time
from collections.abc import Callable, Mapping
from contextlib import ExitStack, closing

import pygame

from cabinet.admin.backups.sticks import StickBackups
from cabinet.admin.control import ControlServer
from cabinet.admin.faults import FaultHistory
from cabinet.admin.first_start import FirstStart
from cabinet.admin.menu.guide import SetUpGuide
from cabinet.admin.menu.menu import ServiceMenu
from cabinet.admin.start_report import StartReport
from cabinet.core.errors import CabinetError
from cabinet.core.paths import Home
from cabinet.core.version import version
from cabinet.graphics.refresh import WANTED_HZ
from cabinet.graphics.window import Mode, Window
from cabinet.inputs.roles import Request
from cabinet.play.command import TICK_S
from cabinet.play.controls import Button, Controller, Controls
from cabinet.play.game import LONGEST_FRAME_S
from cabinet.play.registry import registry
from cabinet.runtime import reports
from cabinet.runtime.crash_reports import CrashReports
from cabinet.runtime.devices import Devices, Launch
from cabinet.runtime.display import Display
from cabinet.runtime.load_shedding import LoadShedding
from cabinet.runtime.operator_assets import OperatorAssets
from cabinet.runtime.show import Show
from cabinet.runtime.usage_counters import UsageCounters
from cabinet.settings.live import LiveSettings

_HOUSEKEEPING_S = 0.25
_HEADLESS_HZ = 20
"""With no screen there is no smoothness to keep, so only much slower frames than usual are late."""

log = logging.getLogger(__name__)


class Machine:
    def __init__(self, home: Home, launch: Launch) -> None:
        with ExitStack() as opened:
            keep = opened.enter_context
            # First, because it is what refuses a second cabinet.
            self._control = keep(closing(ControlServer(home, self)))
            self.start_report = StartReport(home)
            self._first_start = FirstStart(home)
            self.settings = keep(closing(LiveSettings(home)))
            settings = self._applied = self.settings.current
            self._assets = OperatorAssets(home, settings)
            self.devices = keep(closing(Devices(home, settings, self._assets.words, launch)))
            self.usage = keep(closing(UsageCounters(self.devices)))
            lines = settings.display.max_lines
            self.display = keep(closing(Display(launch.mode, launch.size, lines, launch.unattended)))
            self.faults = keep(closing(FaultHistory(home.fault_history)))
            self.crash_reports = keep(closing(CrashReports(home.replays)))
            self.stick_backups = keep(closing(StickBackups(home)))
            self._opened = opened.pop_all()
        self.devices.local.rotate(settings.display.rotation)
        self.show: Show | None = None
        """None until there has been a screen."""
        self.load_shedding = LoadShedding()
        self.controllers: Callable[[], Mapping[Controller, Controls]] = self.devices.controllers
        self.frames = 0
        self.now = 0.0
        self.quit_asked = False
        self._launch = launch
        self._started = False
        self._shown_window: Window | None = None
        self._owed_s = 0.0
        self._housekeeping_due = float("-inf")
        self._missing: dict[str, str] = {}

    @property
    def display_state(self) -> str:
        return "resting" if self.devices.hours.resting else "ok" if self.display.window else "waiting"

    def frame(self, now: float, draw: bool = True) -> None:
        began = time.perf_counter()
        seconds = now - self.now if self._started else 0.0
        self.now, self._started = now, True
        self._poll(now)
        window = self.display.window
        if window:
            self._prepare(window)
        self._owed_s += min(seconds, self.show.longest_frame_s if self.show else LONGEST_FRAME_S)
        while self._owed_s >= TICK_S:
            self._owed_s -= TICK_S
            self._tick(now, has_screen=window is not None)
        if self.show:
            self.show.update_devices(now)
            if window and draw:
                self._draw(self.show, window, seconds, began)
        self._control.poll(now)

    def status(self) -> dict[str, object]:
        show, devices = self.show, self.devices
        codes = devices.phones.join_codes
        return {
            "name": self.settings.current.cabinet.shown_name,
            "version": version(),
            "scene": show.scene_name if show else "attract",
            "game": reports.game_on_show(show.flow) if show else None,
            "players": reports.players(show.flow) if show else [],
            "camera": devices.faces.state,
            "display": self.display_state,
            "vision_pid": devices.faces.pid,
            "frames": self.frames,
            "frame_rate": round(1 / self.load_shedding.frame_s, 1) if self.load_shedding.frame_s else None,
            "refresh_hz": self.display.window.refresh_hz if self.display.window else None,
            "sparing_effects": self.load_shedding.spare_effects,
            "phone_url": codes.url if codes else None,
            "faults": self.current_faults(),
            "missing": devices.missing(),
            "settings": self.settings.status(),
            "start_report": self.start_report.status(),
            "backup": self.stick_backups.status(),
            **devices.status(),
        }

    def press(self, button: Button) -> None:
        self.devices.local.tap(button)

    def screenshot(self) -> tuple[int, int, bytes]:
        if self.display.window is None or not self.frames:
            raise CabinetError("there is nothing to show: the cabinet is waiting for a screen")
        canvas = self.display.window.canvas
        return (*canvas.pixels, canvas.read().tobytes())

    def open_staff_page(self) -> str:
        return self.devices.staff.invite(needs_press=False)

    def close_staff_page(self) -> None:
        self.devices.staff.end()

    def close(self) -> None:
        self._opened.close()

    def _poll(self, now: float) -> None:
        self.settings.poll(now)
        if (settings := self.settings.current) is not self._applied:
            self._applied = settings
            self._assets.apply(settings)
            self.devices.apply(settings, self._assets.words)
        self._assets.poll()
        self.devices.phones.set_look(self._assets.pad_look)
        self.display.poll(now)
        for event in pygame.event.get() if self.display.window else ():
            self.devices.local.handle(event)
            if self.show and event.type in (pygame.WINDOWFOCUSLOST, pygame.WINDOWFOCUSGAINED):
                self.show.focused = event.type == pygame.WINDOWFOCUSGAINED
        if self.show and (self.show.in_use or self.start_report.shown):
            self.devices.hours.wake(now)
        self.devices.poll(now)
        for request in self.devices.local.take_requests():
            self._handle_request(request, now)
        if now >= self._housekeeping_due:
            self._housekeeping_due = now + _HOUSEKEEPING_S
            self._housekeeping(now)

    def _housekeeping(self, now: float) -> None:
        self.devices.poll_slow(now)
        self.quit_asked |= self.devices.staff.restart_asked
        self.devices.rest(self.devices.hours.resting)
        self.devices.faces.ease_off(self.load_shedding.spare_tracking)
        self.devices.store.record_buttons(self.devices.local.take_presses(), self.devices.local.stuck)
        self.usage.poll(now, self._applied.hours, self.show if self.display.window else None)
        self.crash_reports.poll(now)
        self.start_report.poll()
        idle = not (self.show and self.show.in_use)
        self.stick_backups.poll(now, self._applied.cabinet, idle=idle)
        self._assets.make_room_for_glyphs(idle)
        self._assets.retry_pictures(now)
        self.faults.update(now, self.current_faults())
        self.devices.heartbeat.poll(now, self.faults.current)
        for name, text in self.devices.missing().items():
            if self._missing.get(name) != text:
                self._missing[name] = text
                log.info("%s: %s", name, text)

    def current_faults(self) -> dict[str, str]:
        faults = {
            **self.devices.faults(),
            "display": None if self.devices.hours.resting else self.display.fault,
            "settings": self.settings.fault,
            "look": self._assets.fault,
            "fonts": self._assets.noto_fault,
            **self.start_report.faults(),
            "backup": self.stick_backups.fault,
            "control": self._control.fault,
            "game": self.crash_reports.fault,
            "games": "; ".join(
                [*registry().faults.values(), *(self.show.flow.context.failures.faults if self.show else ())]
            ),
        }
        return {name: text for name, text in faults.items() if text}

    def _prepare(self, window: Window) -> None:
        window.canvas.aim(window.pixels, self._applied.display.rotation)
        if self.show is None:
            self.show = Show(window.canvas, self.devices, self._assets, self._launch.seed, self.crash_reports)
        self.show.prepare(window.canvas)
        if self._first_start.due and not (self.start_report.shown or self.show.in_use):
            self._first_start.due, devices = False, self.devices
            guide = SetUpGuide(devices.local, devices.faces, devices.sound, self.settings, self._first_start)
            self.show.open_menu(guide)
        self.show.stage.late, self.show.stage.gpu_late = (
            self.load_shedding.spare_effects,
            self.load_shedding.spare_pixels,
        )

    def _tick(self, now: float, has_screen: bool) -> None:
        controllers, hours = self.controllers(), self.devices.hours
        if hours.resting and any(controls.joining and controls.active for controls in controllers.values()):
            hours.wake(now)
        elif self.show:
            self.show.tick(controllers, has_screen)

    def _draw(self, show: Show, window: Window, seconds: float, began: float) -> None:
        window.canvas.begin(window.pixels, self._applied.display.rotation)
        show.draw(self._owed_s / TICK_S, faulty=bool(self.faults.current))
        if self.start_report.shown and not show.flow.scene.live:
            self.start_report.draw(show.stage, min(seconds, 1.0))
        if not self.devices.hours.resting:
            rate = _HEADLESS_HZ if self._launch.mode is Mode.HEADLESS else window.refresh_hz or WANTED_HZ
            busy_s = time.perf_counter() - began
            self.load_shedding.note(seconds, busy_s, 1 / min(rate, WANTED_HZ), self.devices.health.hot)
        window.canvas.finish()
        try:
            window.show()
        except pygame.error as error:
            self.display.lose(self.now, f"the screen was lost ({error})")
        self.frames += 1
        # SDL sets the console's mode with a window's first frame.
        if window is not self._shown_window:
            self._shown_window = window
            self.devices.sound.screen_mode_set()

    def _handle_request(self, request: Request, now: float) -> None:
        show, devices = self.show, self.devices
        if request is Request.SHUTDOWN:
            threading.Thread(target=_power_off, daemon=True).start()
        elif request is Request.MUTE:
            muted = not self.settings.current.sound.muted
            self.settings.change("sound.muted", muted)
            if show:
                show.announce("sign.muted" if muted else "sign.unmuted")
        elif show and show.menu:
            show.menu.leave()
            show.close_menu()
        elif request is Request.QUIT:
            self.quit_asked = not self._launch.unattended
        elif show and self.display.window:
            devices.hours.wake(now)
            self.start_report.dismiss()
            parts = (devices.local, devices.faces, devices.sound, devices.phones, devices.staff)
            show.open_menu(ServiceMenu(*parts, self.settings, self.current_faults, self.stick_backups))


def _power_off() -> None:
    log.info("shutting down, as the shutdown button was held")
    try:
        subprocess.run(["systemctl", "--no-ask-password", "poweroff"], check=True)
    except (OSError, subprocess.CalledProcessError) as error:
        log.warning("the computer could not be shut down: %s", error)
