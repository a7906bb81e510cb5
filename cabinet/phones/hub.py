"""Stands between the phones' WebSockets and the game."""

import asyncio
import pickle
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from cabinet.phones.connection import Line
from cabinet.phones.guests import Guest, Guests, Standing
from cabinet.phones.limits import RELEASE_AFTER_S
from cabinet.phones.messages import PULSE, GifOffer, Lineup, PadScreen, SavedState, ServerOptions, Touch
from cabinet.phones.protocol import VERSION, Close, Hello, Input, RefusedError, Signal

_SWEEP_S = 0.05
_EMPTY_SWEEP_S = 0.25


@dataclass(slots=True)
class _Caller:
    guest: Guest
    line: Line
    holding: Touch
    released: bool = False
    """The game was told that nothing is held, because the phone went silent."""


class Hub:
    def __init__(
        self, options: ServerOptions, saved_state: SavedState | None, tell_game: Callable[[object], object]
    ) -> None:
        self.options = options
        self.gifs: dict[str, bytes] = {}
        self.guests: Guests = (
            pickle.loads(saved_state.pickled_guests) if saved_state else Guests(options.room)
        )
        self.guests.disconnect_all(time.monotonic())
        self.guests.use_room(options.room, time.monotonic())
        self._tell_game = tell_game
        self._screen = PadScreen()
        self._callers: dict[int, _Caller] = {}
        self._lineup: Lineup | None = None

    def hear_game(self, message: ServerOptions | PadScreen | GifOffer) -> None:
        now = time.monotonic()
        match message:
            case ServerOptions():
                self.options = message
                self.guests.use_room(message.room, now)
                self._leave_keepsake()
            case PadScreen():
                self._screen = message
                self.guests.seat(message, now)
            case GifOffer(key, None):
                self.gifs.pop(key, None)
            case GifOffer(key, bytes(data)):
                self.gifs[key] = data
        self._publish(now)

    async def sweep_for_ever(self) -> None:
        while True:
            self.sweep(time.monotonic())
            await asyncio.sleep(_SWEEP_S if self._callers else _EMPTY_SWEEP_S)

    def sweep(self, now: float) -> None:
        """Notice the phones that have fallen silent."""
        for caller in self._callers.values():
            if not caller.released and now - caller.guest.heard_at > RELEASE_AFTER_S:
                caller.released = True
                self._touch(caller.guest, Touch(caller.guest.number))
        self.guests.forget_the_departed(now)
        if self.guests.lineup(now) != self._lineup:
            self._publish(now)
        self._tell_game(PULSE)

    async def attend(self, line: Line, room: str, address: str) -> None:
        """Serve one phone until it goes or is refused."""
        messages = line.messages()
        hello = await anext(messages, None)
        if not isinstance(hello, Hello):
            raise RefusedError(Close.MALFORMED)
        guest = self.guests.admit(room, hello.token, address, self.options.settings, time.monotonic())
        if earlier := self._callers.get(guest.number):
            earlier.line.dismiss(Close.REPLACED)
            self._touch(guest, Touch(guest.number))
        caller = self._callers[guest.number] = _Caller(guest, line, Touch(guest.number))
        self._publish(time.monotonic())
        informing = asyncio.create_task(line.keep_informed())
        try:
            async for message in messages:
                self._hear_phone(caller, message)
        finally:
            informing.cancel()
            if self._callers.get(guest.number) is caller:
                del self._callers[guest.number]
                guest.connected = False
                self._publish(time.monotonic())

    def _hear_phone(self, caller: _Caller, message: Hello | Signal | Input) -> None:
        guest, now = caller.guest, time.monotonic()
        if isinstance(message, Hello):
            raise RefusedError(Close.MALFORMED)
        if self.guests.hear(guest, now, asking=message.type == "ask"):
            self._publish(now)
        if isinstance(message, Input):
            caller.holding = Touch(guest.number, message.held, message.stick)
            self._touch(guest, caller.holding._replace(drag=message.drag))
        elif caller.released:
            self._touch(guest, caller.holding)
        caller.released = False

    def _touch(self, guest: Guest, touch: Touch) -> None:
        if guest.player:
            self._tell_game(touch)

    def _publish(self, now: float) -> None:
        lineup = self.guests.lineup(now)
        if lineup != self._lineup:
            self._lineup = lineup
            self._tell_game(lineup)
            self._leave_keepsake()
        places = lineup.places(self._screen.queue)
        for caller in self._callers.values():
            if caller.guest.standing is Standing.ENDED:
                caller.line.dismiss(Close.ENDED, caller.guest.end_reason)
            else:
                caller.line.show(self._view(caller.guest, places, now))

    def _leave_keepsake(self) -> None:
        self._tell_game(SavedState(pickle.dumps(self.guests)))

    def _view(self, guest: Guest, places: Mapping[int, int], now: float) -> dict[str, object]:
        screen, player = self._screen, guest.player
        view: dict[str, object] = {
            "version": VERSION,
            "token": guest.token,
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
        if guest.standing is Standing.QUEUED:
            return view | {"state": "queued", "place": places[guest.number], "asleep": not guest.awake(now)}
        return view | {"state": "resting"}
