"""The set-up guide of a first start: a few of the service menu's pages, one after another."""

from collections.abc import Mapping

from cabinet.admin.first_start import FirstStart
from cabinet.admin.menu.buttons import ButtonTestPage
from cabinet.admin.menu.camera import CameraPage
from cabinet.admin.menu.language import LanguagePage
from cabinet.admin.menu.leave import LeavePage
from cabinet.admin.menu.mapping import MappingPage
from cabinet.admin.menu.menu import Menu
from cabinet.admin.menu.sound import SoundPage
from cabinet.inputs.faces import Faces
from cabinet.inputs.local_controls import LocalControls
from cabinet.play.controls import Button, Controller, Controls
from cabinet.settings.live import LiveSettings
from cabinet.sound.client import Sound

UNTOUCHED_S = 30.0
"""With no press at all, nobody is setting it up."""


class FinishPage(LeavePage):
    title = "menu.guide.finish"
    phrases = "menu.guide"


class SetUpGuide(Menu):
    title = "menu.guide.title"

    def __init__(
        self,
        local: LocalControls,
        faces: Faces,
        sound: Sound,
        settings: LiveSettings,
        first_start: FirstStart,
    ) -> None:
        self._button_test = ButtonTestPage(local)
        pages = [
            LanguagePage(settings, first_start.languages),
            CameraPage(faces, settings),
            self._button_test,
            SoundPage(sound, settings),
            FinishPage(),
        ]
        super().__init__(local, sound, pages, MappingPage(local, sound, settings))
        self._first_start = first_start
        self._touched = False

    @property
    def patience_s(self) -> float:
        return super().patience_s if self._touched else UNTOUCHED_S

    def tick(self, controls: Mapping[Controller, Controls]) -> None:
        super().tick(controls)
        last = isinstance(self.page, FinishPage)
        self.moving, self.leaving = ("", "") if last else ("menu.guide.next", "menu.guide.skip")
        # The mapping is no step: it rescues a miswired stick, whose new wiring is then tested.
        if self.page is self._mapping and not self.page.busy:
            self.page, self._touched = self._button_test, True

    def leave(self) -> None:
        super().leave()
        self._first_start.finish()

    def _press(self, button: Button) -> None:
        self._touched = True
        nothing_to_start = isinstance(self.page, LanguagePage | CameraPage)
        super()._press(Button.DOWN if button is Button.A and nothing_to_start else button)

    def _turn(self, step: int) -> int:
        return min(max(self._pages.index(self.page) + step, 0), len(self._pages) - 1)
