"""Everyone in view or lately in view: which face is whose, and who has the best claim to a seat."""

import math
import pickle
from collections.abc import Sequence

from cabinet.play.faces import Face
from cabinet.vision.frames import Pixels
from cabinet.vision.memory import Memory, Remembered, is_remembered
from cabinet.vision.people.light import light_at
from cabinet.vision.people.looks import looks_of
from cabinet.vision.people.person import Person
from cabinet.vision.people.reading import Floats, Reading
from cabinet.vision.settings import FaceSettings

MOST_FACES = 6
"""Four players and two who wait. Each face costs a run of the mesh on every frame."""
MOST_REMEMBERED = 24
_TRUSTED_S = 0.2
_HARDLY_MOVED = 0.1
"""In faces a frame. While nobody moves by more, who is who is checked only every `_TRUSTED_S`."""
_LIGHT_EVERY_S = 0.5


class Crowd:
    def __init__(self, settings: FaceSettings) -> None:
        self.settings = settings
        self.seated: frozenset[int] = frozenset()
        self.ids_given = 0
        self._people: list[Person] = []
        self._owners: list[Person] = []
        self._identified_at = float("-inf")

    def settle(self) -> None:
        for person in self._people:
            if person.id in self.seated:
                person.settle()

    def memory(self) -> Memory:
        people = [Remembered(person.id, person.seen_at, pickle.dumps(person)) for person in self._people]
        return Memory(self.ids_given, people)

    def recall(self, memory: Memory) -> None:
        """Carry on from another process. `memory` is emptied, since a copy would never be forgotten."""
        self.ids_given = memory.ids_given
        self._people = [pickle.loads(each.person) for each in memory.people]
        memory.people.clear()

    def forget(self, now: float) -> None:
        """Call it also while there are no pictures."""
        kept = [each for each in self._people if is_remembered(now - each.seen_at, each.id in self.seated)]
        if len(kept) > MOST_REMEMBERED:
            kept.sort(key=lambda person: (person.id in self.seated, person.seen_at), reverse=True)
            del kept[MOST_REMEMBERED:]
        if len(kept) < len(self._people):
            self._people, self._owners = kept, []

    def see(
        self, seen: Sequence[Reading], rgba: Pixels, now: float, unmeasured: Sequence[int] = ()
    ) -> dict[int, Face]:
        """The faces that are worth following, by their index in `seen`, best claim to a seat first.

        `unmeasured` are the ids of people who are still followed, but were left out of `seen`. They keep
        their last state, and are indexed as if they came after it.
        """
        height, width = rgba.shape[:2]
        known = {person.id: person for person in self._people}
        skipped = {len(seen) + k: known[number] for k, number in enumerate(unmeasured) if number in known}
        if not self._as_before(seen, now) or any(person.id in unmeasured for person in self._owners):
            self._identify([(reading, looks_of(rgba, reading.place)) for reading in seen], now, unmeasured)
        for reading, person in zip(seen, self._owners, strict=True):
            if person.seen_at == now or person.seen_at // _LIGHT_EVERY_S != now // _LIGHT_EVERY_S:
                person.light = light_at(rgba, reading.place)
            person.see(reading, rgba, now, self.settings, person.id in self.seated)
        for person in skipped.values():
            if person.consent:
                person.consent.follow(now)
        people = dict(enumerate(self._owners)) | skipped
        faces = {index: person.face(width, height, self.settings) for index, person in people.items()}

        def promise(index: int) -> tuple[float, ...]:
            # A newcomer may not play yet, and must not be crowded out by posters or by those further back.
            person = people[index]
            return (
                person.id in self.seated,
                person.zone.inside and not person.presence.lifeless,
                person.place.size,
            )

        followed = sorted(faces, key=promise, reverse=True)[:MOST_FACES]
        followed.sort(key=lambda index: (faces[index].id in self.seated, faces[index].may_play), reverse=True)
        return {index: faces[index] for index in followed}

    def _as_before(self, seen: Sequence[Reading], now: float) -> bool:
        return (
            now - self._identified_at < _TRUSTED_S
            and len(seen) == len(self._owners)
            and all(
                reading.place.apart(person.place) < _HARDLY_MOVED
                for reading, person in zip(seen, self._owners, strict=True)
            )
        )

    def _identify(
        self, seen: Sequence[tuple[Reading, Floats]], now: float, unmeasured: Sequence[int]
    ) -> None:
        self.forget(now)
        known = self._match(seen, now, unmeasured)
        elapsed_s = min(now - self._identified_at, _TRUSTED_S)
        self._owners, self._identified_at = [], now
        for index, (reading, looks) in enumerate(seen):
            if person := known.get(index):
                person.recognised(looks, elapsed_s)
            else:
                person = Person(self.ids_given, reading, looks, now)
                self._people.append(person)
                self.ids_given += 1
            self._owners.append(person)

    def _match(
        self, seen: Sequence[tuple[Reading, Floats]], now: float, unmeasured: Sequence[int]
    ) -> dict[int, Person]:
        """The surest pairs are made first."""
        pairs = sorted(
            (mismatch, index, rank)
            for index, (reading, looks) in enumerate(seen)
            for rank, person in enumerate(self._people)
            if person.id not in unmeasured
            and (mismatch := person.mismatch(reading.place, looks, now)) < math.inf
        )
        owners: dict[int, Person] = {}
        for _, index, rank in pairs:
            if index not in owners and self._people[rank] not in owners.values():
                owners[index] = self._people[rank]
        return owners
