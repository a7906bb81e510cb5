"""Who may come in, who wants a seat, and whose turn is over. It knows no socket and no clock."""

from dataclasses import dataclass
from enum import StrEnum

from cabinet.phones.codes import new_secret
from cabinet.phones.limits import ABSENT_AFTER_S, FORGET_AFTER_S, OLD_ROOM_S
from cabinet.phones.messages import Lineup, PadPlayer, PadScreen
from cabinet.phones.protocol import AWAY, Close, RefusedError
from cabinet.phones.settings import PhoneSettings
from cabinet.play.controls import InputKind


class SessionState(StrEnum):
    QUEUED = "queued"
    PLAYING = "playing"
    RESTING = "resting"
    """It has had its turn, and may ask for another."""
    DROPPED = "dropped"
    """It lost its seat while it was away, and queues as soon as it is back."""
    ENDED = "ended"
    """Its visit is over. Only a new code lets it in again."""


_QUEUED_OR_PLAYING = (SessionState.QUEUED, SessionState.PLAYING)


@dataclass(slots=True)
class Session:
    number: int
    token: str
    address: str
    room: str
    """The room that it scanned."""
    active_at: float
    connected: bool = True
    state: SessionState = SessionState.QUEUED
    player: PadPlayer | None = None
    played_in: str | None = None
    """The room of the visit in which it last sat down."""
    end_reason: bytes = b""
    """Why its visit is over, if its owner did not see it end."""

    def awake(self, now: float) -> bool:
        return self.connected and now - self.active_at <= ABSENT_AFTER_S


class Sessions:
    def __init__(self, room: str) -> None:
        self._room = room
        self._old_rooms: dict[str, float] = {}
        """Each with the time at which it shuts."""
        self._by_token: dict[str, Session] = {}
        """In the order in which they asked for a seat."""
        self._arrivals = 0

    def knows(self, room: str, now: float) -> bool:
        """Whether anybody could get in by this room, if only to reload or to learn why they are out."""
        return self._is_open(room, now) or any(
            session.room == room and (session.state is not SessionState.ENDED or session.end_reason)
            for session in self._by_token.values()
        )

    def admit(self, room: str, token: str | None, address: str, limits: PhoneSettings, now: float) -> Session:
        session = self._by_token.get(token or "")
        is_open = self._is_open(room, now)
        if session is None:
            if not is_open:
                raise RefusedError(Close.ENDED)
            neighbours = [other for other in self._by_token.values() if other.address == address]
            self._make_space(neighbours, limits.most_per_address)
            self._make_space(list(self._by_token.values()), limits.most_phones)
            self._arrivals += 1
            session = Session(self._arrivals, new_secret(), address, room, now)
            self._by_token[session.token] = session
            return session
        scanned_anew = is_open and room != session.room
        if not scanned_anew and (room != session.room or session.state is SessionState.ENDED):
            raise RefusedError(Close.ENDED, session.end_reason)
        session.room, session.active_at, session.connected = room, now, True
        if session.state is SessionState.DROPPED or (
            scanned_anew and session.state not in _QUEUED_OR_PLAYING
        ):
            self._queue(session)
        return session

    def note_activity(self, session: Session, now: float, *, asking: bool = False) -> bool:
        """Note a sign of life. True if that changes the lineup."""
        was_awake, session.active_at = session.awake(now), now
        if session.state is SessionState.DROPPED or (asking and session.state is SessionState.RESTING):
            self._queue(session)
            return True
        return not was_awake

    def seat(self, screen: PadScreen, now: float) -> None:
        players = {p.controller.number: p for p in screen.players if p.controller.kind is InputKind.PHONE}
        for session in self._by_token.values():
            session.player = players.get(session.number)
            if session.player and session.state is not SessionState.PLAYING:
                session.state, session.played_in = SessionState.PLAYING, self._room
            elif not session.player and session.state is SessionState.PLAYING:
                session.state = SessionState.RESTING if session.awake(now) else SessionState.DROPPED
        self._end_old_visits()

    def use_room(self, room: str, now: float) -> None:
        if room != self._room:
            self._old_rooms = {old: until for old, until in self._old_rooms.items() if now < until}
            self._old_rooms[self._room] = now + OLD_ROOM_S
            self._room = room
            self._end_old_visits()

    def disconnect_all(self, now: float) -> None:
        for session in self._by_token.values():
            if session.connected:
                session.connected, session.active_at = False, now

    def forget_expired(self, now: float) -> None:
        for session in [g for g in self._by_token.values() if now - g.active_at > FORGET_AFTER_S]:
            del self._by_token[session.token]

    def lineup(self, now: float) -> Lineup:
        def numbers(state: SessionState, awake: bool) -> tuple[int, ...]:
            sessions = self._by_token.values()
            return tuple(it.number for it in sessions if it.state is state and it.awake(now) == awake)

        return Lineup(
            numbers(SessionState.PLAYING, True),
            numbers(SessionState.QUEUED, True),
            numbers(SessionState.QUEUED, False),
        )

    def _is_open(self, room: str, now: float) -> bool:
        return room == self._room or now < self._old_rooms.get(room, now)

    def _queue(self, session: Session) -> None:
        session.state, session.end_reason = SessionState.QUEUED, b""
        self._by_token[session.token] = self._by_token.pop(session.token)

    def _end_old_visits(self) -> None:
        for session in self._by_token.values():
            if session.state not in _QUEUED_OR_PLAYING and session.played_in != self._room:
                if session.state is SessionState.DROPPED:
                    session.end_reason = AWAY
                session.state = SessionState.ENDED

    def _make_space(self, among: list[Session], most: int) -> None:
        """A newcomer displaces those who have been gone longest, but nobody who is here or has a seat."""
        gone = [session for session in among if not session.connected and not session.player]
        excess = len(among) + 1 - most
        if excess > len(gone):
            raise RefusedError(Close.FULL)
        gone.sort(key=lambda session: (session.state is SessionState.QUEUED, session.active_at))
        for session in gone[: max(excess, 0)]:
            del self._by_token[session.token]
