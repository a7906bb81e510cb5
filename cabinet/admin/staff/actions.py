"""What the staff page can do. Each action calls what its command calls, and is logged."""

import logging
from collections.abc import Callable, Mapping
from datetime import date
from typing import Annotated, Any

from pydantic import AwareDatetime, Field, validate_call

from cabinet.admin import presets
from cabinet.admin.report.page import report_page
from cabinet.admin.safe_changes import change_safely
from cabinet.admin.set_clock import set_clock
from cabinet.admin.staff import forms
from cabinet.admin.staff.card import card_page
from cabinet.admin.staff.messages import Signal
from cabinet.admin.staff.uploads import Slot, slots
from cabinet.core.errors import CabinetError
from cabinet.core.paths import Home
from cabinet.settings.keys import keys
from cabinet.storage import events
from cabinet.storage.removal import LARGEST_ID, remove_scores

log = logging.getLogger(__name__)


class Actions:
    def __init__(self, home: Home, tell_game: Callable[[Signal], object]) -> None:
        self.home = home
        self._tell_game = tell_game
        actions: list[Callable[..., object]] = [
            self.change_settings,
            self.apply_preset,
            self.save_preset,
            self.remove_file,
            self.start_event,
            self.end_event,
            self.remove_score,
            self.report,
            self.card,
            self.set_clock,
            self.restart,
        ]
        self.by_name = {action.__name__: validate_call(action) for action in actions}
        """They check the types of their arguments, which come from a request."""

    def change_settings(self, values: dict[str, Any]) -> None:
        if others := values.keys() - forms.offered():
            raise CabinetError(f"{min(others)[:80]!r} cannot be changed from the staff page")
        _log_settings(change_safely(self.home, values))

    def apply_preset(self, name: str) -> None:
        written = presets.apply(self.home, name)
        log.info("staff page: applied the preset %r", name)
        _log_settings(written)

    def save_preset(self, name: str) -> None:
        log.info("staff page: saved the preset %r", presets.save(self.home, name, forms.in_presets()).stem)

    def upload(self, slot: Slot, file_name: str, data: bytes | bytearray) -> dict[str, object]:
        notes = slot.take(self.home, file_name, bytes(data))
        log.info("staff page: uploaded %r, of %d bytes, as %s", file_name[:100], len(data), slot.name)
        return notes

    def remove_file(self, slot: str) -> None:
        if slot not in slots():
            raise CabinetError(f"there is no upload {slot[:80]!r}")
        slots()[slot].clear(self.home)
        log.info("staff page: removed the file for %s", slot)

    def start_event(self, name: str) -> None:
        log.info("staff page: started the event %r", events.start(self.home.database, name).name)

    def end_event(self) -> None:
        log.info("staff page: ended the event %r", events.end(self.home.database).name)

    def remove_score(self, score_id: Annotated[int, Field(ge=1, le=LARGEST_ID)]) -> None:
        (score,) = remove_scores(self.home.database, [score_id])
        log.info("staff page: removed score %d, of %d in %s", score_id, score.points, score.board.game)

    def report(self, since: date | None = None, until: date | None = None) -> dict[str, str]:
        return {"html": report_page(self.home, since, until)}

    def card(self) -> dict[str, str]:
        return {"html": card_page(self.home)}

    def set_clock(self, moment: AwareDatetime, zone: str) -> None:
        log.info("staff page: setting the clock to %s in %r", f"{moment:%F %T %Z}", zone[:60])
        try:
            set_clock(self.home, moment, zone)
        finally:
            self._tell_game(Signal.ZONE_CHANGED)

    def restart(self) -> None:
        log.info("staff page: restarting the cabinet")
        self._tell_game(Signal.RESTART)


def _log_settings(written: Mapping[str, object]) -> None:
    for name, value in written.items():
        log.info("staff page: %s", keys()[name].shown(value))
