"""Whether this start of a freshly flashed cabinet offers the set-up guide."""

import logging
import threading

from cabinet.core.files import sync_folder, write_atomically
from cabinet.core.paths import Home
from cabinet.play.words import available_languages

OFFERS = 3

log = logging.getLogger(__name__)


class FirstStart:
    """The card image leaves an empty marker, which gains a line at each start and goes after the last."""

    def __init__(self, home: Home) -> None:
        self._marker = home.first_start
        self.due = False
        self.languages = available_languages(home.languages)
        try:
            starts = self._marker.read_bytes().count(b"\n") + 1
            if starts < OFFERS:
                write_atomically(self._marker, b"started\n" * starts)
            else:
                self._remove()
            self.due = starts <= OFFERS
        except FileNotFoundError:
            pass
        except OSError as error:
            # Uncounted, it would come back at every start.
            log.warning("the set-up guide is left out, as %s: %s", self._marker, error.strerror)

    def finish(self) -> None:
        """The guide was done or skipped. The frame loop does not wait for the card."""
        threading.Thread(target=self._remove_or_log).start()

    def _remove(self) -> None:
        self._marker.unlink(missing_ok=True)
        sync_folder(self._marker.parent)

    def _remove_or_log(self) -> None:
        try:
            self._remove()
        except OSError as error:
            log.warning("the set-up guide may come back, as %s: %s", self._marker, error.strerror)
