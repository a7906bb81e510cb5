"""Who may come in, who wants a seat, and whose turn is over. It knows no socket and no clock."""

from dataclasses import dataclass
from enum import StrEnum

from cabinet.phones.codes import new_secret
from cabinet.phones.limits import ABSENT_AFTER_S, FORGET_AFTER_S, OLD_ROOM_S
from cabinet.phones.messages import Lineup, PadPlayer, PadScreen
from cabinet.phones.protocol import AWAY, Close, RefusedError
from cabinet.phones.settings import PhoneSettings
from cabinet.play.controls import InputKind


class Standing(StrEnum):
    QUEUED = "queued"
    PLAYING = "playing"
    RESTING = "resting"
    """It has had its turn, and may ask for another."""
    DROPPED = "dropped"
    """It lost its seat while it was away, and queues as soon as it is back."""
    ENDED = "ended"
    """Its visit is over. Only a new code lets it in again."""


_IN_LINE = (Standing.QUEUED, Standing.PLAYING)


@dataclass(slots=True)
class Guest:
    number: int
    token: str
    address: str
    room: str
    """The room that it scanned."""
    heard_at: float
    connected: bool = True
    standing: Standing = Standing.QUEUED
    player: PadPlayer | None = None
    played_in: str | None = None
    """The room of the visit in which it last sat down."""
    end_reason: bytes = b""
    """Why its visit is over, if its owner did not see it end."""

    def awake(self, now: float) -> bool:
        return self.connected and now - self.heard_at <= ABSENT_AFTER_S


class Guests:
    def __init__(self, room: str) -> None:
        self._room = room
        self._old_rooms: dict[str, float] = {}
        """Each with the time at which it shuts."""
        self._by_token: dict[str, Guest] = {}
        """In the order in which they asked for a seat."""
        self._arrivals = 0

    def knows(self, room: str, now: float) -> bool:
        """Whether anybody could get in by this room, if only to reload or to learn why they are out."""
        return self._is_open(room, now) or any(
            guest.room == room and (guest.standing is not Standing.ENDED or guest.end_reason)
            for guest in self._by_token.values()
        )

    def admit(self, room: str, token: str | None, address: str, limits: PhoneSettings, now: float) -> Guest:
        guest = self._by_token.get(token or "")
        is_open = self._is_open(room, now)
        if guest is None:
            if not is_open:
                raise RefusedError(Close.ENDED)
            neighbours = [other for other in self._by_token.values() if other.address == address]
            self._make_space(neighbours, limits.most_per_address)
            self._make_space(list(self._by_token.values()), limits.most_phones)
            self._arrivals += 1
            guest = Guest(self._arrivals, new_secret(), address, room, now)
            self._by_token[guest.token] = guest
            return guest
        scanned_anew = is_open and room != guest.room
        if not scanned_anew and (room != guest.room or guest.standing is Standing.ENDED):
            raise RefusedError(Close.ENDED, guest.end_reason)
        guest.room, guest.heard_at, guest.connected = room, now, True
        if guest.standing is Standing.DROPPED or (scanned_anew and guest.standing not in _IN_LINE):
            self._queue(guest)
        return guest

    def hear(self, guest: Guest, now: float, *, asking: bool = False) -> bool:
        """Note a sign of life. True if that changes the lineup."""
        was_awake, guest.heard_at = guest.awake(now), now
        if guest.standing is Standing.DROPPED or (asking and guest.standing is Standing.RESTING):
            self._queue(guest)
            return True
        return not was_awake

    def seat(self, screen: PadScreen, now: float) -> None:
        players = {p.controller.number: p for p in screen.players if p.controller.kind is InputKind.PHONE}
        for guest in self._by_token.values():
            guest.player = players.get(guest.number)
            if guest.player and guest.standing is not Standing.PLAYING:
                guest.standing, guest.played_in = Standing.PLAYING, self._room
            elif not guest.player and guest.standing is Standing.PLAYING:
                guest.standing = Standing.RESTING if guest.awake(now) else Standing.DROPPED
        self._end_old_visits()

    def use_room(self, room: str, now: float) -> None:
        if room != self._room:
            self._old_rooms = {old: until for old, until in self._old_rooms.items() if now < until}
            self._old_rooms[self._room] = now + OLD_ROOM_S
            self._room = room
            self._end_old_visits()

    def disconnect_all(self, now: float) -> None:
        for guest in self._by_token.values():
            if guest.connected:
                guest.connected, guest.heard_at = False, now

    def forget_the_departed(self, now: float) -> None:
        for guest in [g for g in self._by_token.values() if now - g.heard_at > FORGET_AFTER_S]:
            del self._by_token[guest.token]

    def lineup(self, now: float) -> Lineup:
        def numbers(standing: Standing, awake: bool) -> tuple[int, ...]:
            guests = self._by_token.values()
            return tuple(it.number for it in guests if it.standing is standing and it.awake(now) == awake)

        return Lineup(
            numbers(Standing.PLAYING, True), numbers(Standing.QUEUED, True), numbers(Standing.QUEUED, False)
        )

    def _is_open(self, room: str, now: float) -> bool:
        return room == self._room or now < self._old_rooms.get(room, now)

    def _queue(self, guest: Guest) -> None:
        guest.standing, guest.end_reason = Standing.QUEUED, b""
        self._by_token[guest.token] = self._by_token.pop(guest.token)

    def _end_old_visits(self) -> None:
        for guest in self._by_token.values():
            if guest.standing not in _IN_LINE and guest.played_in != self._room:
                if guest.standing is Standing.DROPPED:
                    guest.end_reason = AWAY
                guest.standing = Standing.ENDED

    def _make_space(self, among: list[Guest], most: int) -> None:
        """A newcomer displaces those who have been gone longest, but nobody who is here or has a seat."""
        gone = [guest for guest in among if not guest.connected and not guest.player]
        excess = len(among) + 1 - most
        if excess > len(gone):
            raise RefusedError(Close.FULL)
        gone.sort(key=lambda guest: (guest.standing is Standing.QUEUED, guest.heard_at))
        for guest in gone[: max(excess, 0)]:
            del self._by_token[guest.token]
