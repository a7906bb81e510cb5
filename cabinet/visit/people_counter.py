"""Counts each person once, whether the camera sees them, they take a seat, or both."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from cabinet.play.controls import InputKind
from cabinet.play.faces import Face
from cabinet.storage.usage import Stay
from cabinet.visit.seating import Seat

STOPPED_S = 2.0
"""Somebody who does not join has stopped once they have faced the screen for this long."""
GONE_S = 30.0
"""As long as the tracker keeps a player's number for them."""
_LONGEST_STEP_S = 2.0


@dataclass(slots=True, eq=False)
class _Person:
    arrived_at: float
    seen_at: float
    face_id: int | None = None
    seat: Seat | None = None
    """Their latest."""
    stay: Stay = field(default_factory=Stay)

    def owns(self, seat: Seat) -> bool:
        """A face or a phone is one person's. A panel is somebody else's each time that it takes a seat."""
        if seat.by_face:
            return self.face_id == seat.face_id
        if self.seat and seat.controller.kind is InputKind.PHONE:
            return self.seat.controller == seat.controller
        return self.seat is seat


class PeopleCounter:
    def __init__(self, record: Callable[[Stay, float], None]) -> None:
        """`record` is given each stay once it is over, and how many seconds ago it began."""
        self._record = record
        self._people: list[_Person] = []
        self._now = 0.0

    def poll(self, now: float, faces: Sequence[Face], seats: Mapping[int, Seat]) -> None:
        """A few times a second is enough. `faces` has the best claim to a seat first."""
        seconds, self._now = min(now - self._now, _LONGEST_STEP_S), now
        in_view = {face.id for face in faces}
        facing = [face.id for face in faces if face.may_play]
        present = [seat for seat in seats.values() if not seat.away]
        playing = [self._person_in(seat, facing, present) for seat in present]
        watching = [self._person_with(face_id, playing, in_view) for face_id in facing]
        for person in {*playing, *watching}:
            person.stay.seconds += seconds
        for person in self._people.copy():
            if person.face_id in in_view or any(person.seat is seat for seat in seats.values()):
                person.seen_at = now
            elif now - person.seen_at >= GONE_S:
                self._count(person)

    def close(self) -> None:
        for person in self._people.copy():
            self._count(person)

    def _person_in(self, seat: Seat, facing: Sequence[int], present: Sequence[Seat]) -> _Person:
        person = next((it for it in self._people if it.owns(seat)), None)
        if person and seat.by_face and any(person.seat is it and not it.by_face for it in present):
            # The face was an onlooker's after all, and the stick is somebody else's.
            person.face_id, person = None, None
        if person is None and not seat.by_face:
            person = self._nearest_onlooker(facing, present)
        person = person or self._new_person(seat.face_id if seat.by_face else None)
        person.seat = seat
        person.stay.joined_by = person.stay.joined_by or seat.controller.kind
        person.stay.finished |= seat.rounds > 0
        return person

    def _nearest_onlooker(self, facing: Sequence[int], present: Sequence[Seat]) -> _Person | None:
        """Whoever takes up a stick or a phone was most likely the one at the front."""
        free = {it.face_id: it for it in self._people if not any(map(it.owns, present))}
        return next((free[face_id] for face_id in facing if face_id in free), None)

    def _person_with(self, face_id: int, playing: Sequence[_Person], in_view: set[int]) -> _Person:
        if known := next((it for it in self._people if it.face_id == face_id), None):
            return known
        # Somebody who looks down at a stick or a phone comes back into view under a new number.
        for player in playing:
            if player.seat and not player.seat.by_face and player.face_id not in in_view:
                player.face_id = face_id
                return player
        return self._new_person(face_id)

    def _new_person(self, face_id: int | None) -> _Person:
        self._people.append(person := _Person(self._now, self._now, face_id))
        return person

    def _count(self, person: _Person) -> None:
        self._people.remove(person)
        if person.stay.joined_by or person.stay.seconds >= STOPPED_S:
            self._record(person.stay, self._now - person.arrived_at)
