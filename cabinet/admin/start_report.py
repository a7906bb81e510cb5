"""What became of the boot partition's files and of the hotspot, for an installer who has only the screen."""

import json
import logging
from contextlib import suppress
from pathlib import Path

from cabinet.admin.backups.boot_files import Outcome, take_boot_files
from cabinet.admin.menu.page import GOOD
from cabinet.art.palette import CREAM, GOLD, INK, MIST, WARNING
from cabinet.art.panels import at_most, card, cut_left, cut_right, cut_top, draw_countdown, draw_veil
from cabinet.art.stage import Stage
from cabinet.core.files import FileSignature, signature
from cabinet.core.paths import Home
from cabinet.graphics import lettering
from cabinet.graphics.shapes import oval, star

SHOWN_S, SHOWN_WITH_MISTAKES_S = 12.0, 40.0
MOST_LINES = 8
_ROW = 96

log = logging.getLogger(__name__)


def hotspot_outcome(path: Path | None) -> Outcome | None:
    """As the installer's root unit has left it. None if no hotspot is asked for."""
    with suppress(OSError, ValueError, KeyError, TypeError):
        if path:
            said = json.loads(path.read_bytes())
            return Outcome(bool(said["ok"]), str(said["message"]))
    return None


class StartReport:
    def __init__(self, home: Home) -> None:
        self._hotspot_file = home.hotspot_outcome
        self._hotspot_read: FileSignature = None
        self._hotspot: Outcome | None = None
        self._taken = take_boot_files(home)
        for outcome in self._taken:
            log.log(logging.INFO if outcome.ok else logging.WARNING, "%s", outcome.message)
        # The settings report their own file's mistakes, and notice when those are mended.
        own = f"{home.boot_file.name}, line" if home.boot_file else ""
        mistakes = (it.message for it in self._taken if not it.ok and not it.harmless)
        self._fault = "; ".join(it for it in mistakes if not (own and it.startswith(own)))
        self.shown: list[Outcome] = []
        self._left_s = self._whole_s = 0.0
        self._show(self._taken)

    def faults(self) -> dict[str, str | None]:
        hotspot = self._hotspot
        return {"boot": self._fault, "hotspot": hotspot.message if hotspot and not hotspot.ok else None}

    def status(self) -> list[dict[str, object]]:
        return [{"ok": it.ok, "message": it.message} for it in (*self._taken, self._hotspot) if it]

    def poll(self) -> None:
        if not self._hotspot_file or (found := signature(self._hotspot_file)) == self._hotspot_read:
            return
        before, self._hotspot = self._hotspot, hotspot_outcome(self._hotspot_file)
        self._hotspot_read = found
        # That it works as it did yesterday is no news.
        if self._hotspot and self._hotspot != before and (before or self._taken or not self._hotspot.ok):
            self._show([*(it for it in self.shown if it is not before), self._hotspot])

    def dismiss(self) -> None:
        self.shown = []

    def draw(self, stage: Stage, seconds: float) -> None:
        """Its time runs only while it can be seen."""
        lines = sorted(self.shown, key=lambda it: it.ok)
        if (more := len(lines) - MOST_LINES + 1) > 1:
            rest = Outcome(
                all(it.ok for it in lines[-more:]), stage.words("menu.start_report.more", number=more)
            )
            lines[-more:] = [rest]
        draw_veil(stage, (0.0, 0.0, 0.0, 0.6))
        area = at_most(stage.canvas.safe, 1500, 200 + _ROW * len(lines))
        stage.canvas.add(card(area, GOLD, 1.0))
        heading, body = cut_top(area.inset(40), 96)
        clock, title = cut_right(heading, heading.height)
        stage.write(
            stage.words("menu.start_report.done" if lines[0].ok else "menu.start_report.mistakes"),
            title,
            68,
            GOLD,
            align=-1,
        )
        draw_countdown(stage, clock, self._left_s, self._whole_s)
        for (ok, message, _), row in zip(lines, body.rows(*[1] * len(lines), gap=8), strict=True):
            mark, text = cut_left(row, 64)
            if ok:
                stage.canvas.add(oval(mark.x, mark.y, 17, GOOD, shade=0.3))
            else:
                sign = star(mark.x, mark.y + 4, 32, WARNING, points=3, waist=1, rounding=0.3)
                stage.canvas.add(sign, lettering.packed("!", mark.x, mark.y + 4, 32, INK))
            stage.write(message[:300], text, 40, MIST if ok and not lines[0].ok else CREAM, align=-1)
        self._left_s -= seconds
        if self._left_s <= 0:
            self.dismiss()

    def _show(self, outcomes: list[Outcome]) -> None:
        self.shown = outcomes
        self._left_s = self._whole_s = SHOWN_S if all(it.ok for it in outcomes) else SHOWN_WITH_MISTAKES_S
