"""Everyone in view or lately in view: which face is whose, and who has the best claim to a seat."""

import math
from collections.abc import Sequence

from cabinet.core.faces import Face
from cabinet.vision.people.person import Person
from cabinet.vision.people.reading import Floats, Reading
from cabinet.vision.settings import FaceSettings

REMEMBERED_S = 8.0
SEATED_REMEMBERED_S = 30.0
MOST_REMEMBERED = 24


class Crowd:
    def __init__(self, settings: FaceSettings) -> None:
        self.settings = settings
        self.seated: frozenset[int] = frozenset()
        self.ids_given = 0
        self._people: list[Person] = []

    def settle(self) -> None:
        for person in self._people:
            if person.id in self.seated:
                person.rest.settle()

    def see(
        self, seen: Sequence[tuple[Reading, Floats]], now: float, width: int, height: int
    ) -> dict[int, Face]:
        """Takes each face's reading and looks. Gives the faces by their index in `seen`, best claim first."""
        self._forget(now)
        owners = self._match(seen, now)
        faces = {}
        for index, (reading, looks) in enumerate(seen):
            if index not in owners:
                owners[index] = Person(self.ids_given, reading, looks, now)
                self._people.append(owners[index])
                self.ids_given += 1
            person = owners[index]
            person.rest.seat(person.id in self.seated)
            person.see(reading, looks, now, self.settings)
            faces[index] = person.face(width, height, self.settings)

        def claim(index: int) -> tuple[float, ...]:
            person = owners[index]
            # Those who may not play yet rank by their chance to, so that posters cannot crowd them out.
            hopeful = person.in_zone and not person.presence.lifeless
            return person.id in self.seated, faces[index].may_play, hopeful, person.place.size

        return {index: faces[index] for index in sorted(faces, key=claim, reverse=True)}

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
