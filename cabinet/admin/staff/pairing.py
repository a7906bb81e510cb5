"""Who has access to the staff page, and until when."""

import logging
import math
import secrets
import time
from collections import Counter
from collections.abc import Callable

from cabinet.admin.staff.messages import LIFE_S, Phase

MOST_TRIES = 10
"""For each address, so that a visitor's guesses cannot shut staff out."""

log = logging.getLogger(__name__)


class Pairing:
    """One link lets one phone in. The phone makes up its own key, so no answer ever holds a secret."""

    def __init__(self, secret: str, needs_press: bool, clock: Callable[[], float] = time.monotonic) -> None:
        self.number = 10 + secrets.randbelow(90)
        self._secret = secret
        self._needs_press = needs_press
        self._clock = clock
        self._phone: tuple[str, str] | None = None
        self._wrong_tries = Counter[str]()
        self._enter(Phase.INVITING)

    @property
    def seconds_left(self) -> int:
        return max(0, math.ceil(self._ends - self._clock()))

    @property
    def phase(self) -> Phase:
        return self._phase if self.seconds_left else Phase.CLOSED

    def pair(self, secret: str, key: str, address: str) -> bool:
        if self.phase is not Phase.INVITING or self.is_barred(address) or not _same(secret, self._secret):
            return self._refuse(address)
        self._phone = (address, key)
        log.info("staff page: the link was opened from %s", address)
        self._enter(Phase.CONFIRMING if self._needs_press else Phase.OPEN)
        return True

    def confirm(self) -> None:
        if self.phase is Phase.CONFIRMING:
            log.info("staff page: the phone was let in by a press at the cabinet")
            self._enter(Phase.OPEN)

    def knows(self, key: str, address: str) -> bool:
        """Whether it is the phone that opened the link. It has access only in the open phase."""
        phone = self._phone
        if phone and self.phase is not Phase.CLOSED and phone[0] == address and _same(key, phone[1]):
            return True
        return self._refuse(address)

    def is_barred(self, address: str) -> bool:
        return self._wrong_tries[address] >= MOST_TRIES

    def close(self) -> None:
        self._ends = self._clock()

    def _enter(self, phase: Phase) -> None:
        self._phase, self._ends = phase, self._clock() + LIFE_S[phase]

    def _refuse(self, address: str) -> bool:
        self._wrong_tries[address] += 1
        if self._wrong_tries[address] == MOST_TRIES:
            log.warning("staff page: %s is barred after %d wrong tries", address, MOST_TRIES)
        return False


def _same(given: str, secret: str) -> bool:
    return given.isascii() and secrets.compare_digest(given, secret)
