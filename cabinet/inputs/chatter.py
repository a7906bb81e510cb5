"""Detects switch chatter, such as that of a loose wire."""

from collections import Counter

from cabinet.inputs.roles import Contact

WINDOW_S = 2.0
MOST_PRESSES = 60
"""In one window. That is 30 a second, which two drumming fingers do not reach."""


class Chatter:
    """A contact that presses faster than a person can is ignored until it is quiet for a whole window."""

    def __init__(self) -> None:
        self.contacts: set[Contact] = set()
        self._presses: Counter[Contact] = Counter()
        self._window_ends = float("-inf")

    def accepts(self, contact: Contact) -> bool:
        """Count a press, and say whether a person can have made it."""
        self._presses[contact] += 1
        if self._presses[contact] > MOST_PRESSES:
            self.contacts.add(contact)
        return contact not in self.contacts

    def poll(self, now: float) -> None:
        if now >= self._window_ends:
            self._window_ends = now + WINDOW_S
            self.contacts &= self._presses.keys()
            self._presses.clear()
