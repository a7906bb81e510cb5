"""A backup to a USB stick, now or each night."""

import math

from cabinet.admin.backups.sticks import StickBackups
from cabinet.admin.menu.page import GOOD, Page
from cabinet.admin.menu.switches import UNLIT
from cabinet.art.palette import CREAM, GOLD, INK, MIST, WARNING
from cabinet.art.panels import at_most
from cabinet.art.stage import Stage
from cabinet.graphics.geometry import Area, Colour
from cabinet.graphics.shapes import box, oval
from cabinet.play.command import TICK_S
from cabinet.play.controls import Button
from cabinet.settings.live import LiveSettings

_LIST_EVERY_S = 0.5


class BackupPage(Page):
    title = "menu.backup.title"

    def __init__(self, sticks: StickBackups, settings: LiveSettings) -> None:
        self._sticks = sticks
        self._settings = settings
        self._listed: list[str] | None = None
        self._listed_s = math.inf
        self._asked = False

    @property
    def hint(self) -> str:
        return "menu.backup.hint"

    def press(self, button: Button) -> None:
        cabinet, sticks = self._settings.current.cabinet, self._sticks
        if button is not Button.A:
            chosen = cabinet.backup_stick.upper()
            choices = sorted({"", chosen, *sticks.present})
            step = 1 if button is Button.RIGHT else -1
            self._settings.change(
                "cabinet.backup_stick", choices[(choices.index(chosen) + step) % len(choices)]
            )
        elif not (self._asked and sticks.busy):
            self._asked = True
            sticks.save_now(cabinet)

    def tick(self) -> None:
        self._listed_s += TICK_S
        if self._listed_s >= _LIST_EVERY_S:
            self._listed_s = 0.0
            if (listed := self._sticks.listed()) != self._listed:
                self._listed = listed
                self._sticks.look()

    def draw(self, stage: Stage, area: Area) -> None:
        sticks, words, chosen = self._sticks, stage.words, self._settings.current.cabinet.backup_stick
        picture, headline, detail, nightly, last = at_most(area, 1100, 900).rows(
            3, 1.3, 1.1, 1.2, 0.9, gap=20
        )
        state, colour, more = self._state()
        _draw_stick(stage, picture, colour if sticks.present else UNLIT, blinking=state == "saving")
        stage.write(words(f"menu.backup.{state}"), headline, 64, colour)
        stage.write(more, detail, 36, MIST)
        stage.canvas.add(box(nightly, UNLIT, 28, shade=0.2))
        choice = words("menu.backup.nightly", stick=chosen) if chosen else words("menu.backup.not_nightly")
        stage.write(choice, nightly.inset(14), 48, GOLD if chosen else CREAM)
        stage.write(sticks.fault or sticks.last_nightly, last, 34, WARNING if sticks.fault else MIST)

    def _state(self) -> tuple[str, Colour, str]:
        sticks = self._sticks
        attempt = sticks.asked if self._asked else None
        if self._asked and sticks.busy and not attempt:
            return "saving", GOLD, ""
        if attempt and attempt.file:
            return "saved", WARNING if attempt.fault else GOOD, attempt.fault or attempt.file
        if attempt:
            return "failed", WARNING, attempt.fault
        return ("ready", CREAM, ", ".join(sticks.present)) if sticks.present else ("no_stick", MIST, "")


def _draw_stick(stage: Stage, area: Area, colour: Colour, *, blinking: bool) -> None:
    size = min(area.height * 0.62, area.width / 3.4)
    x, y, rim = area.x, area.y, size * 0.04
    plug = Area(x + size * 1.2, y, size * 0.9, size * 0.68)
    lit = not blinking or stage.wave(3.0) > 0
    stage.canvas.add(
        box(plug, MIST, size * 0.06, rim=rim, rim_colour=INK, shade=0.3),
        *(
            box(Area(plug.x + size * 0.1, y + side * size * 0.15, size * 0.15, size * 0.12), INK, 2)
            for side in (-1, 1)
        ),
        box(
            Area(x - size * 0.35, y, size * 2.5, size), colour, size * 0.3, rim=rim, rim_colour=INK, shade=0.3
        ),
        oval(x - size * 1.2, y, size * 0.13, INK),
        oval(x + size * 0.5, y, size * 0.08, CREAM if lit else INK, rim=rim / 2, rim_colour=INK),
    )
