"""Everyone in view or lately in view: which face is whose, and who has the best claim to a seat."""

import math
from collections.abc import Callable, Sequence

from cabinet.core.faces import Face
from cabinet.vision.people.person import Person
from cabinet.vision.people.reading import Floats, Place, Reading
from cabinet.vision.settings import FaceSettings

MOST_FACES = 6
"""Four players and two who wait. Each face costs a run of the mesh on every frame."""
REMEMBERED_S = 8.0
SEATED_REMEMBERED_S = 30.0
MOST_REMEMBERED = 24
_TRUSTED_S = 0.2
_HARDLY_MOVED = 0.1
"""In faces a frame. While nobody moves by more, who is who is checked only every `_TRUSTED_S`."""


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
                person.rest.settle()

    def see(
        self,
        seen: Sequence[Reading],
        looks_at: Callable[[Place], Floats],
        now: float,
        width: int,
        height: int,
    ) -> dict[int, Face]:
        """The faces that are worth following, by their index in `seen`, best claim to a seat first."""
        if not self._as_before(seen, now):
            self._identify([(reading, looks_at(reading.place)) for reading in seen], now)
        faces = {}
        for index, (reading, person) in enumerate(zip(seen, self._owners, strict=True)):
            person.rest.seat(person.id in self.seated)
            person.see(reading, now, self.settings)
            faces[index] = person.face(width, height, self.settings)

        def promise(index: int) -> tuple[float, ...]:
            # A newcomer may not play yet, and must not be crowded out by posters or by those further back.
            person = self._owners[index]
            return (
                person.id in self.seated,
                person.in_zone and not person.presence.lifeless,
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

    def _identify(self, seen: Sequence[tuple[Reading, Floats]], now: float) -> None:
        self._forget(now)
        known = self._match(seen, now)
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

    def _match(self, seen: Sequence[tuple[Reading, Floats]], now: float) -> dict[int, Person]:
        """The surest pairs are made first."""
        pairs = sorted(
            (mismatch, index, rank)
            for index, (reading, looks) in enumerate(seen)
            for rank, person in enumerate(self._people)
            if (mismatch := person.mismatch(reading.place, looks, now)) < math.inf
        )
        owners: dict[int, Person] = {}
        for _, index, rank in pairs:
            if index not in owners and self._people[rank] not in owners.values():
                owners[index] = self._people[rank]
        return owners

    def _forget(self, now: float) -> None:
        self._people = [
            person
            for person in self._people
            if now - person.seen_at < (SEATED_REMEMBERED_S if person.id in self.seated else REMEMBERED_S)
        ]
        if len(self._people) > MOST_REMEMBERED:
            self._people.sort(key=lambda person: (person.id in self.seated, person.seen_at), reverse=True)
            del self._people[MOST_REMEMBERED:]
