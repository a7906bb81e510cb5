"""Remembers the moments before one player's widest mouth."""

import math
from collections import deque

from cabinet.play.faces import CLOSE_UP_BYTES, ConsentToken, Face, FaceBox, Picture
from cabinet.visit.gifs.messages import LEAD_IN, Snapshot

_SHORTEST_GAP_S = 0.03
_SLOTS = 2 * LEAD_IN + 2
"""The best lead-in and its widest mouth, the latest lead-in, and the next snapshot."""
_BLANK = bytes(CLOSE_UP_BYTES)

Slots = list[memoryview]
"""A place for each snapshot."""


def blank_slots() -> Slots:
    """3.5 MB, and written to now: the first write to a page costs several times as much as the rest."""
    return [memoryview(bytearray(_BLANK)) for _ in range(_SLOTS)]


class ClipBuffer:
    def __init__(self, consent: ConsentToken, slots: Slots) -> None:
        self.consent = consent
        self._slots = slots
        self._poses: dict[int, tuple[FaceBox, float]] = {}
        self._slot = 0
        self._best: tuple[int, ...] = ()
        self._widest = -math.inf
        self._recent: deque[int] = deque(maxlen=LEAD_IN)
        self._taken_at = -math.inf
        self._picture_number: int | None = None

    @property
    def best(self) -> tuple[Snapshot, ...]:
        return tuple(Snapshot(bytes(self._slots[slot]), *self._poses[slot]) for slot in self._best)

    def watch(self, now: float, picture: Picture, face: Face) -> bool:
        """Whether it took a snapshot."""
        due = picture.number != self._picture_number and now - self._taken_at >= _SHORTEST_GAP_S
        widest_yet = face.mouth > self._widest
        if not (due or widest_yet) or face.id not in picture.close_ups:
            return False
        slot = self._slot
        while slot in self._recent or slot in self._best:
            slot = self._slot = (slot + 1) % _SLOTS
        self._slots[slot][:] = picture.close_ups[face.id]
        self._poses[slot] = (face.box_in(picture.rgba), face.turn[0])
        if widest_yet:
            lead_in = tuple(self._recent) or (slot,)
            self._widest = face.mouth
            self._best = (*lead_in[:1] * (LEAD_IN - len(lead_in)), *lead_in, slot)
        if due:
            self._recent.append(slot)
            self._taken_at, self._picture_number = now, picture.number
        return True

    def wipe(self) -> None:
        """The slots outlive the buffer, and the face must not."""
        for place in self._slots:
            place[:] = _BLANK
