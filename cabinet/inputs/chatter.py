"""Telling a loose wire from a fast finger."""

from collections import Counter

from cabinet.inputs.roles import Contact

SPELL_S = 2.0
MOST_PRESSES = 60
"""In one spell. That is 30 a second, which two drumming fingers do not reach."""


class Chatter:
    """A contact that presses faster than a person can is distrusted until it is quiet for a whole spell."""

    def __init__(self) -> None:
        self.contacts: set[Contact] = set()
        self._presses: Counter[Contact] = Counter()
        self._spell_ends = float("-inf")

    def believes(self, contact: Contact) -> bool:
        """Count a press, and say whether a person can have made it."""
        self._presses[contact] += 1
        if self._presses[contact] > MOST_PRESSES:
            self.contacts.add(contact)
        return contact not in self.contacts

    def poll(self, now: float) -> None:
        if now >= self._spell_ends:
            self._spell_ends = now + SPELL_S
            self.contacts &= self._presses.keys()
            self._presses.clear()
