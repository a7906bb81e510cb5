"""The list of pages, and moving between them."""

from collections.abc import Callable, Mapping

from cabinet.admin.backups.sticks import StickBackups
from cabinet.admin.menu.backup import BackupPage
from cabinet.admin.menu.buttons import ButtonTestPage
from cabinet.admin.menu.camera import CameraPage
from cabinet.admin.menu.leave import LeavePage
from cabinet.admin.menu.mapping import MappingPage
from cabinet.admin.menu.page import Page
from cabinet.admin.menu.sound import SoundPage
from cabinet.admin.menu.staff import StaffPage
from cabinet.admin.menu.status import StatusPage
from cabinet.admin.staff.access import StaffAccess
from cabinet.art.palette import CREAM, GOLD, INK, MIST
from cabinet.art.panels import GAP, cut_bottom, cut_left, cut_right, cut_top, draw_card, draw_countdown
from cabinet.art.stage import Stage
from cabinet.graphics.geometry import Area
from cabinet.graphics.shapes import box
from cabinet.inputs.faces import Faces
from cabinet.inputs.local_controls import LocalControls
from cabinet.inputs.phones import Phones
from cabinet.inputs.roles import KEYBOARD, Contact, Request
from cabinet.play.command import TICK_S
from cabinet.play.controls import AT_REST, Button, Controller, Controls
from cabinet.play.cues import Cue, Effect
from cabinet.settings.live import LiveSettings
from cabinet.sound.client import Sound

WARNING_S = 10.0
RESCUE_HOLD_S = 3.0
"""Holding any switch this long starts the mapping, which a miswired stick could not reach."""


class Menu:
    title = "menu.title"
    moving, leaving = "menu.choose", "menu.back"
    """These three are phrases' keys."""

    def __init__(self, local: LocalControls, sound: Sound, pages: list[Page], mapping: MappingPage) -> None:
        self.done = False
        self._local = local
        self._sound = sound
        self._mapping = mapping
        self._pages = pages
        self.page = self._pages[0]
        self._before: Mapping[Controller, Controls] = {}
        self._idle_s = 0.0
        self._held_s = dict.fromkeys(local.held, float("-inf"))
        """Whatever was down before the menu opened may be jammed, so its time never comes."""
        local.release_all()

    @property
    def patience_s(self) -> float:
        return self.page.patience_s

    def tick(self, controls: Mapping[Controller, Controls]) -> None:
        """Give it what `LocalControls.tick` returned."""
        self._idle_s = 0.0 if self.page.busy else self._idle_s + TICK_S
        for controller, now in controls.items():
            button = _pressed(self._before.get(controller, AT_REST), now)
            if button and not self.page.busy:
                self._press(button)
        self._before = controls
        self._watch_holds()
        self.page.tick()
        self.done |= self._idle_s >= self.patience_s

    def draw(self, stage: Stage) -> None:
        stage.draw_backdrop(0.25)
        heading, rest = cut_top(stage.canvas.safe, 96, gap=14)
        footing, body = cut_bottom(rest, 56)
        names, content = cut_top(body, 280) if body.tall else cut_left(body, min(440, body.width * 0.29))
        self._draw_heading(stage, heading)
        draw_card(stage, names)
        draw_card(stage, content)
        self._draw_names(stage, names.inset(20))
        self.page.draw(stage, content.inset(40))
        hints = [self.page.hint] if self.page.busy else [self.moving, self.page.hint, self.leaving]
        stage.write("  ·  ".join(map(stage.words, filter(None, hints))), footing, 38, MIST)

    def leave(self) -> None:
        """On purpose, and not for want of a press."""
        self.done = True

    def close(self) -> None:
        self._local.listen(None)

    def _press(self, button: Button) -> None:
        self._idle_s = 0.0
        if button in (Button.UP, Button.DOWN):
            self.page = self._pages[self._turn(1 if button is Button.DOWN else -1)]
            self._sound.play([Cue(Effect.SELECT)])
        elif button is Button.B or (button is Button.A and isinstance(self.page, LeavePage)):
            self.leave()
        else:
            self.page.press(button)

    def _turn(self, step: int) -> int:
        return (self._pages.index(self.page) + step) % len(self._pages)

    def _watch_holds(self) -> None:
        step = float("-inf") if self.page.busy else TICK_S
        self._held_s = {
            contact: self._held_s.get(contact, 0.0) + step
            for contact in self._local.held
            if contact.device != KEYBOARD and not self._shuts_down(contact)
        }
        if any(seconds >= RESCUE_HOLD_S for seconds in self._held_s.values()):
            self.page = self._mapping
            self._mapping.begin()

    def _shuts_down(self, contact: Contact) -> bool:
        bound = self._local.bindings.get(contact)
        return bound is not None and bound.role is Request.SHUTDOWN

    def _draw_heading(self, stage: Stage, area: Area) -> None:
        clock, title = cut_right(area, area.height)
        stage.write(stage.words(self.title), title, 72, GOLD, align=-1)
        left_s = self.patience_s - self._idle_s
        if left_s < WARNING_S:
            draw_countdown(stage, clock, left_s, WARNING_S)

    def _draw_names(self, stage: Stage, area: Area) -> None:
        if area.tall:
            places = area.rows(*[1] * len(self._pages), gap=GAP / 2)
        else:
            columns = area.columns(*[1] * ((len(self._pages) + 2) // 3), gap=8)
            places = [place for column in columns for place in column.rows(1, 1, 1, gap=8)]
        for page, place in zip(self._pages, places, strict=False):
            if page is self.page:
                stage.canvas.add(box(place, MIST if page.busy else GOLD, 28, shade=0.2))
            colour = INK if page is self.page else CREAM
            size = 50 if area.tall else 40
            title = stage.words(page.title)
            stage.canvas.text(title, place.x, place.y, size, colour, max_width=place.width - 30)


class ServiceMenu(Menu):
    def __init__(
        self,
        local: LocalControls,
        faces: Faces,
        sound: Sound,
        phones: Phones,
        staff: StaffAccess,
        settings: LiveSettings,
        faults: Callable[[], Mapping[str, str]],
        sticks: StickBackups,
    ) -> None:
        mapping = MappingPage(local, sound, settings)
        pages: list[Page] = [
            StatusPage(phones, faults),
            ButtonTestPage(local),
            mapping,
            CameraPage(faces, settings),
            SoundPage(sound, settings),
            StaffPage(staff, settings),
            BackupPage(sticks, settings),
            LeavePage(),
        ]
        super().__init__(local, sound, pages, mapping)


def _pressed(before: Controls, now: Controls) -> Button | None:
    if (now.a and not before.a) or (now.start and not before.start):
        return Button.A
    # On release, so that holding whatever is wired to B can start the mapping.
    if before.b and not now.b:
        return Button.B
    if now.steer and now.steer is not before.steer and now.joining:
        return Button[now.steer.name]
    return None
