"""The game's end of the staff page. Its process, and so its port, exists only while access lasts."""

import logging
import threading
import time

from cabinet.admin.set_clock import restore_zone
from cabinet.admin.staff.messages import Invitation, Phase, Progress, Signal, link
from cabinet.core.paths import Home
from cabinet.core.supervisor import Supervisor
from cabinet.phones.codes import new_secret
from cabinet.settings.model import Settings

_SILENCE_S = 20.0
_UNSEEN_POLLS = 4
"""Counted, and not timed, so that a slow frame does not end a code."""

log = logging.getLogger(__name__)


class StaffAccess:
    fault: str | None = None
    """A page that cannot open is no fault of a cabinet that plays. Whoever asked for it gets `problem`."""

    def __init__(self, home: Home, settings: Settings) -> None:
        self.progress = Progress(Phase.CLOSED)
        self.problem: str | None = None
        self.restart_asked = False
        self._home = home
        self._settings = settings
        self._worker = Supervisor("staff", "cabinet.admin.staff.server:serve", None, silence_s=_SILENCE_S)
        self._invitation: Invitation | None = None
        self._unseen_polls = 0
        threading.Thread(target=restore_zone, args=[home], name="time zone", daemon=True).start()

    @property
    def needs_press(self) -> bool:
        return bool(self._invitation and self._invitation.needs_press)

    @property
    def code(self) -> str | None:
        """The link for the screen. One that needs no press is never shown there."""
        invitation, progress = self._invitation, self.progress
        if invitation and invitation.needs_press and progress.phase is Phase.INVITING and progress.address:
            return link(progress.address, progress.port, invitation.secret)
        return None

    def apply(self, settings: Settings) -> None:
        self._settings = settings

    def invite(self, needs_press: bool) -> str:
        """Ends any earlier access, and returns the new link's secret."""
        self.end()
        host, port = self._settings.phones.host, self._settings.staff.port
        self._worker.argument = self._invitation = Invitation(
            self._home, host, port, needs_press, new_secret()
        )
        self._worker.recovered()
        self.progress, self.problem, self._unseen_polls = Progress(Phase.STARTING), None, 0
        log.info("staff page: a link was asked for %s", "at the cabinet" if needs_press else "by a command")
        return self._invitation.secret

    def keep_code(self) -> None:
        """The menu calls it while it shows the code, which ends as soon as it does not."""
        self._unseen_polls = 0

    def confirm(self) -> None:
        self._worker.send(Signal.CONFIRM)

    def end(self) -> None:
        if self._invitation:
            log.info("staff page: closed")
            self._worker.stop(time.monotonic())
            self.progress, self._invitation = Progress(Phase.CLOSED), None

    def poll(self, now: float) -> None:
        self._unseen_polls += 1
        if not self._invitation:
            self._worker.stop(time.monotonic())  # Reaps the last one.
            return
        for message in self._worker.poll(time.monotonic()):
            if message is Signal.RESTART:
                self.restart_asked = True
            elif message is Signal.ZONE_CHANGED:
                time.tzset()
            else:
                self.progress = message
        phase = self.progress.phase
        unseen = self.needs_press and phase is not Phase.OPEN and self._unseen_polls > _UNSEEN_POLLS
        # A process that fails is not replaced, since a new one would take the used link again.
        self.problem = self._worker.fault
        if self.problem:
            log.warning("staff page: %s", self.problem)
        if self.problem or unseen or phase is Phase.CLOSED:
            self.end()

    def status(self) -> dict[str, object]:
        progress = self.progress
        return {
            "state": progress.phase.value,
            "seconds_left": progress.seconds_left or None,
            "address": progress.address,
            "port": progress.port,
            "problem": self.problem,
        }

    def close(self) -> None:
        self.end()
        self._worker.close()
