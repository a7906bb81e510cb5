"""Takes blocks of sound in real time, with a sound card or without one."""

import time
from collections.abc import Callable

from cabinet.core.backoff import Backoff
from cabinet.core.errors import CabinetError
from cabinet.sound.card import BUFFER_S, Card, plugged_in
from cabinet.sound.mixer import BLOCK_S
from cabinet.sound.synth import Track

CARD_TOLERANCE = 0.002
"""A card may run this much faster than our clock. ALSA's null device would take sound at any speed."""
LOOK_EVERY_S = 1.0


class Output:
    def __init__(
        self, clock: Callable[[], float] = time.monotonic, sleep: Callable[[float], None] = time.sleep
    ) -> None:
        self.card: Card | None = None
        self.fault: str | None = None
        self._clock = clock
        self._sleep = sleep
        self._device: str | None = None
        self._screen_modes = 0
        self._plugged_in = plugged_in()
        self._backoff = Backoff()
        self._due = self._last_done = self._look_at = clock()

    def use(self, device: str | None, screen_modes: int = 0) -> None:
        """Play through this card from now on, or through none."""
        if (device, screen_modes) != (self._device, self._screen_modes):
            self._device, self._screen_modes = device, screen_modes
            self._choose_again()

    def write(self, block: Track) -> bool:
        """Waits until the next block is needed. True if this one came too late for a card's buffer."""
        self._notice_new_cards()
        if self.card is None and self._device is not None and self._backoff.due(self._clock()):
            self._open(self._device)
        ran_dry = self._feed_card(block)
        buffer_s = self.card.buffer_s if self.card else BUFFER_S
        if self.card:
            # The card sets the pace, and our clock only stands in the way of a runaway.
            self._due = max(self._due, self._clock() - buffer_s) + BLOCK_S * (1 - CARD_TOLERANCE)
        else:
            self._due += BLOCK_S
        self._sleep(max(self._due - self._clock(), 0))
        before, self._last_done = self._last_done, self._clock()
        return ran_dry or self._last_done - before > buffer_s + BLOCK_S

    def _notice_new_cards(self) -> None:
        """A USB speaker may come up after the card that stood in for it."""
        if self._clock() >= self._look_at:
            self._look_at = self._clock() + LOOK_EVERY_S
            before, self._plugged_in = self._plugged_in, plugged_in()
            if self._plugged_in - before:
                self._choose_again()

    def _choose_again(self) -> None:
        self._backoff = Backoff()
        self._drop_card(None)

    def _feed_card(self, block: Track) -> bool:
        try:
            return self.card is not None and self.card.write(block)
        except CabinetError as error:
            self._drop_card(str(error))
            return False

    def _open(self, device: str) -> None:
        try:
            self.card = Card(device)
            self.fault = None
            # Room to fill the new buffer at once.
            self._due = self._clock() - self.card.buffer_s
        except CabinetError as error:
            self._drop_card(str(error))
        self._last_done = self._clock()

    def _drop_card(self, fault: str | None) -> None:
        if self.card:
            self.card.close()
        self.card, self.fault = None, fault
        self._last_done = self._clock()
        if fault:
            self._backoff.failed(self._clock())
