"""Relays messages between the phones' WebSockets and the game."""

import asyncio
import pickle
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from cabinet.phones.connection import Connection
from cabinet.phones.limits import RELEASE_AFTER_S
from cabinet.phones.look import PadLook
from cabinet.phones.messages import (
    PULSE,
    GifFiles,
    GifOffer,
    Lineup,
    PadScreen,
    SavedState,
    ServedGifs,
    ServerOptions,
    Touch,
)
from cabinet.phones.protocol import VERSION, Close, Hello, Input, RefusedError, Signal
from cabinet.phones.sessions import Session, Sessions, SessionState

_SWEEP_S = 0.05
_EMPTY_SWEEP_S = 0.25


@dataclass(slots=True)
class _Client:
    session: Session
    connection: Connection
    holding: Touch
    released: bool = False
    """The game was sent a release of all buttons, because the phone went silent."""


class Hub:
    def __init__(
        self, options: ServerOptions, saved_state: SavedState | None, send_to_game: Callable[[object], object]
    ) -> None:
        self.options = options
        self.look = PadLook()
        self.gifs: dict[str, GifFiles] = {}
        self.sessions: Sessions = (
            pickle.loads(saved_state.pickled_sessions) if saved_state else Sessions(options.room)
        )
        self.sessions.disconnect_all(time.monotonic())
        self.sessions.use_room(options.room, time.monotonic())
        self._send_to_game = send_to_game
        self._screen = PadScreen()
        self._clients: dict[int, _Client] = {}
        self._lineup: Lineup | None = None

    def handle_game_message(self, message: ServerOptions | PadLook | PadScreen | GifOffer) -> None:
        now = time.monotonic()
        match message:
            case ServerOptions():
                self.options = message
                self.sessions.use_room(message.room, now)
                self._save_state()
            case PadLook():
                self.look = message
            case PadScreen():
                self._screen = message
                self.sessions.seat(message, now)
            case GifOffer(key, files):
                if files:
                    self.gifs[key] = files
                else:
                    self.gifs.pop(key, None)
                self._send_to_game(ServedGifs(frozenset(self.gifs)))
        self._publish(now)

    async def sweep_for_ever(self) -> None:
        while True:
            self.sweep(time.monotonic())
            await asyncio.sleep(_SWEEP_S if self._clients else _EMPTY_SWEEP_S)

    def sweep(self, now: float) -> None:
        """Notice the phones that have fallen silent."""
        for client in self._clients.values():
            if not client.released and now - client.session.active_at > RELEASE_AFTER_S:
                client.released = True
                self._touch(client.session, Touch(client.session.number))
        self.sessions.forget_expired(now)
        if self.sessions.lineup(now) != self._lineup:
            self._publish(now)
        self._send_to_game(PULSE)

    async def serve_phone(self, connection: Connection, room: str, address: str) -> None:
        """Serve one phone until it goes or is refused."""
        messages = connection.messages()
        hello = await anext(messages, None)
        if not isinstance(hello, Hello):
            raise RefusedError(Close.MALFORMED)
        session = self.sessions.admit(room, hello.token, address, self.options.settings, time.monotonic())
        if earlier := self._clients.get(session.number):
            earlier.connection.dismiss(Close.REPLACED)
            self._touch(session, Touch(session.number))
        client = self._clients[session.number] = _Client(session, connection, Touch(session.number))
        self._publish(time.monotonic())
        sending = asyncio.create_task(connection.send_views())
        try:
            async for message in messages:
                self._handle_phone_message(client, message)
        finally:
            sending.cancel()
            if self._clients.get(session.number) is client:
                del self._clients[session.number]
                session.connected = False
                self._publish(time.monotonic())

    def _handle_phone_message(self, client: _Client, message: Hello | Signal | Input) -> None:
        session, now = client.session, time.monotonic()
        if isinstance(message, Hello):
            raise RefusedError(Close.MALFORMED)
        if self.sessions.note_activity(session, now, asking=message.type == "ask"):
            self._publish(now)
        if isinstance(message, Input):
            client.holding = Touch(session.number, message.held, message.stick)
            self._touch(session, client.holding._replace(drag=message.drag))
        elif client.released:
            self._touch(session, client.holding)
        client.released = False

    def _touch(self, session: Session, touch: Touch) -> None:
        if session.player:
            self._send_to_game(touch)

    def _publish(self, now: float) -> None:
        lineup = self.sessions.lineup(now)
        if lineup != self._lineup:
            self._lineup = lineup
            self._send_to_game(lineup)
            self._save_state()
        places = lineup.places(self._screen.queue)
        for client in self._clients.values():
            if client.session.state is SessionState.ENDED:
                client.connection.dismiss(Close.ENDED, client.session.end_reason)
            else:
                client.connection.show(self._view(client.session, places, now))

    def _save_state(self) -> None:
        self._send_to_game(SavedState(pickle.dumps(self.sessions)))

    def _view(self, session: Session, places: Mapping[int, int], now: float) -> dict[str, object]:
        screen, player = self._screen, session.player
        view: dict[str, object] = {
            "version": VERSION,
            "token": session.token,
            "language": self.options.language,
            "scene": screen.scene,
            "game": screen.game,
            "analog": screen.analog,
        }
        if player:
            return view | {
                "state": "playing",
                "seat": player.seat,
                "name": player.name,
                "score": player.score,
                "timed": screen.timed,
                "score_text": player.score_text,
                "idle": player.idle,
                "message": player.message,
                "steers_only": player.steers_only,
                "rematch": screen.rematch,
            }
        if session.state is SessionState.QUEUED:
            return view | {
                "state": "queued",
                "place": places[session.number],
                "asleep": not session.awake(now),
            }
        return view | {"state": "resting"}
