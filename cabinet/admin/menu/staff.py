"""Lets a phone into the staff page: a code to scan, and a press that confirms it."""

import math

from cabinet.admin.menu.page import GOOD, Page
from cabinet.admin.staff.access import StaffAccess
from cabinet.admin.staff.messages import Phase
from cabinet.art.codes import draw_code
from cabinet.art.palette import GOLD, MIST, WARNING
from cabinet.art.panels import at_most, cut_bottom
from cabinet.art.stage import Stage
from cabinet.graphics.geometry import Area
from cabinet.phones.codes import wifi_code
from cabinet.play.controls import Button
from cabinet.settings.live import LiveSettings

_PAIRING_S = 180.0
"""The phone may have to join the Wi-Fi first."""
_PAIRED_S = 6.0
"""The menu then leaves, so that staff hear the volume that they set, and visitors find the game."""
_HINTS = {
    Phase.CLOSED: "menu.staff.hint_open",
    Phase.INVITING: "menu.staff.hint_renew",
    Phase.CONFIRMING: "menu.staff.hint_confirm",
    Phase.OPEN: "menu.staff.hint_close",
}


class StaffPage(Page):
    title = "menu.staff.title"
    patience_s = _PAIRING_S

    def __init__(self, access: StaffAccess, settings: LiveSettings) -> None:
        self._access = access
        self._settings = settings

    @property
    def hint(self) -> str:
        return _HINTS.get(self._phase, "")

    def press(self, button: Button) -> None:
        phase, access = self._phase, self._access
        self.patience_s = _PAIRING_S
        if button is not Button.A:
            if phase in (Phase.INVITING, Phase.CONFIRMING):
                access.invite(needs_press=True)
        elif phase is Phase.CLOSED:
            access.invite(needs_press=True)
        elif phase is Phase.CONFIRMING:
            access.confirm()
            self.patience_s = _PAIRED_S
        elif phase is Phase.OPEN:
            access.end()

    def tick(self) -> None:
        self._access.keep_code()

    def draw(self, stage: Stage, area: Area) -> None:
        words, progress, phase = stage.words, self._access.progress, self._phase
        if code := self._access.code:
            self._draw_codes(stage, area, code)
            return
        upper, lower = at_most(area, 1100, 620).rows(3, 2, gap=20)
        if phase is Phase.CONFIRMING:
            stage.write(str(progress.number), upper, 300, GOLD)
            stage.write(words("menu.staff.confirm"), lower, 56)
        elif phase is Phase.OPEN:
            stage.write(words("menu.staff.open"), upper, 68, GOOD)
            stage.write(
                words("staff.time_left", minutes=math.ceil(progress.seconds_left / 60)), lower, 48, MIST
            )
        elif phase is Phase.CLOSED:
            stage.write(words("menu.staff.about"), upper, 60)
            problem = self._access.problem
            stage.write(problem or words("menu.staff.hint_open"), lower, 48, WARNING if problem else GOLD)
        else:
            stage.write(
                words("staff.working" if phase is Phase.STARTING else "menu.staff.no_network"), area, 60
            )

    @property
    def _phase(self) -> Phase:
        """A link that a command has printed is none of the screen's business until it is used."""
        phase = self._access.progress.phase
        return phase if phase is Phase.OPEN or self._access.needs_press else Phase.CLOSED

    def _draw_codes(self, stage: Stage, area: Area, link: str) -> None:
        phones = self._settings.current.phones
        wifi = wifi_code(phones.wifi_name, phones.wifi_password)
        scan = stage.words("menu.staff.scan")
        codes = [(stage.words("sign.wifi"), wifi), (f"2. {scan}", link)] if wifi else [(scan, link)]
        places = (area.rows if area.tall else area.columns)(*[1] * len(codes), gap=60)
        for number, ((words, text), place) in enumerate(zip(codes, places, strict=True)):
            caption, square = cut_bottom(at_most(place, 600, 720), 120, gap=10)
            draw_code(stage.canvas, f"staff code {number}", text, square)
            stage.write(words, caption, 48)
