"""The game's end of phones. The web server runs in a process of its own."""

import math
from collections.abc import Mapping
from dataclasses import replace

from cabinet.core.supervisor import Supervisor
from cabinet.inputs.panel import Panel
from cabinet.inputs.roles import Role
from cabinet.phones.codes import JoinCodes, new_room, new_secret, wifi_code
from cabinet.phones.limits import GIF_LIFE_S, MOST_GIFS, RELEASE_AFTER_S
from cabinet.phones.look import PadLook
from cabinet.phones.messages import (
    GifFiles,
    GifOffer,
    Lineup,
    PadScreen,
    SavedState,
    ServedGifs,
    ServerAddress,
    ServerOptions,
    Touch,
)
from cabinet.phones.settings import PhoneSettings
from cabinet.play.command import ZERO, Direction, Vector
from cabinet.play.controls import AT_REST, Button, Controller, Controls, InputKind
from cabinet.play.words import Words

SILENCE_S = 10.0
"""The server sends a pulse several times a second, unless it has hung."""
_WAITING = Controls(joining=True)
_STICK_STEERS_FROM = 0.5


class Phones:
    def __init__(self, settings: PhoneSettings, words: Words) -> None:
        self._worker = Supervisor("phone", "cabinet.phones.server:serve", None, silence_s=SILENCE_S)
        self._options = ServerOptions(settings, words.language, words.table("phone"), new_room())
        self._look = PadLook()
        self._screen = PadScreen()
        self._gifs: dict[str, tuple[GifFiles, float]] = {}
        """Each with the time at which it is forgotten, oldest first."""
        self._served = ServedGifs()
        self._synced_worker = 0
        """The number of the last worker that was sent the current state."""
        self._address = ServerAddress()
        self._pads: dict[Controller, _Pad] = {}
        self._unseated: dict[Controller, Controls] = {}
        self._now = self._received_at = 0.0

    @property
    def fault(self) -> str | None:
        return (self._worker.fault or self._address.fault) if self._options.settings.enabled else None

    @property
    def join_codes(self) -> JoinCodes | None:
        if self._address.origin is None:
            return None
        settings = self._options.settings
        wifi = wifi_code(settings.wifi_name, settings.wifi_password)
        return JoinCodes(f"{self._address.origin}/{self._options.room}", wifi)

    def poll(self, now: float) -> None:
        self._now = now
        while self._gifs and next(iter(self._gifs.values()))[1] <= now:
            self._withdraw_oldest_gif()
        if self._options.settings.enabled:
            for message in self._worker.poll(now):
                self._handle(message)
        else:
            self._worker.stop(now)
        if self._worker.pid is None:
            self._address, self._served = ServerAddress(), ServedGifs()
            # The next server knows every phone, so until it is up they keep their places.
            kept = self._unseated if self._options.settings.enabled else ()
            self._apply_lineup(Lineup(asleep=tuple(phone.number for phone in kept)))
        elif self._synced_worker != self._worker.starts:
            self._synced_worker = self._worker.starts
            offers = (GifOffer(key, files) for key, (files, _) in self._gifs.items())
            for message in (self._options, self._look, self._screen, *offers):
                self._worker.send(message)

    def tick(self) -> Mapping[Controller, Controls]:
        controls = {controller: pad.tick() for controller, pad in self._pads.items()}
        # A server that hangs cannot tell us that a thumb has lifted.
        if self._now - self._received_at > RELEASE_AFTER_S:
            controls = dict.fromkeys(controls, AT_REST)
        return controls | self._unseated

    def release_all(self) -> None:
        for pad in self._pads.values():
            pad.release()

    def show(self, screen: PadScreen) -> None:
        if screen != self._screen:
            self._screen = screen
            self._worker.send(screen)

    def set_look(self, look: PadLook) -> None:
        """For the pages that are opened from now on."""
        if look is not self._look:
            self._look = look
            self._worker.send(look)

    def renew_room(self) -> None:
        """A visit has ended: those who had their turn must scan the new code to play again."""
        self._change(replace(self._options, room=new_room()))

    def offer_gif(self, files: GifFiles) -> str:
        if len(self._gifs) == MOST_GIFS:
            self._withdraw_oldest_gif()
        key = new_secret()
        self._gifs[key] = (files, self._now + GIF_LIFE_S)
        self._worker.send(GifOffer(key, files))
        return key

    def gif_code(self, key: str) -> str | None:
        """None unless the link works now."""
        works = self._address.origin and key in self._gifs and key in self._served.keys
        return f"{self._address.origin}/gif/{key}" if works else None

    def withdraw_gifs(self) -> None:
        while self._gifs:
            self._withdraw_oldest_gif()

    def apply(self, settings: PhoneSettings, words: Words) -> None:
        before = self._options.settings
        if (settings.host, settings.port) != (before.host, before.port):
            self._worker.stop(self._now)
            self._address, self._served = ServerAddress(), ServedGifs()
        self._change(ServerOptions(settings, words.language, words.table("phone"), self._options.room))

    def status(self) -> dict[str, object]:
        return {
            "state": self._state(),
            "address": self._address.origin,
            "playing": len(self._pads),
            "queued": sum(controls.joining for controls in self._unseated.values()),
            "gifs": len(self._gifs),
            "pid": self._worker.pid,
            "fault": self.fault,
        }

    def close(self) -> None:
        self._worker.close()

    def _handle(self, message: object) -> None:
        self._received_at = self._now
        match message:
            case Touch() if pad := self._pads.get(Controller(InputKind.PHONE, message.number)):
                pad.update(message)
            case Lineup():
                self._apply_lineup(message)
            case ServedGifs():
                self._served = message
            case SavedState():
                self._worker.argument = message
            # A server that has failed since it said this must keep its fault.
            case ServerAddress() if self._worker.pid is not None:
                self._address = message
                self._worker.recovered()

    def _apply_lineup(self, lineup: Lineup) -> None:
        seated = (Controller(InputKind.PHONE, number) for number in lineup.seated)
        self._pads = {controller: self._pads.get(controller) or _Pad() for controller in seated}
        asking = dict.fromkeys(lineup.queued, _WAITING) | dict.fromkeys(lineup.asleep, AT_REST)
        self._unseated = {
            Controller(InputKind.PHONE, number): controls for number, controls in asking.items()
        }

    def _change(self, options: ServerOptions) -> None:
        self._options = options
        self._worker.send(options)

    def _withdraw_oldest_gif(self) -> None:
        key = next(iter(self._gifs))
        del self._gifs[key]
        self._worker.send(GifOffer(key, None))

    def _state(self) -> str:
        if not self._options.settings.enabled:
            return "off"
        if self._address.origin:
            return "ok"
        return "lost" if self.fault else "starting"


class _Pad:
    """Turns the touches on one phone into `Controls`, a tick at a time."""

    def __init__(self) -> None:
        self._panel = Panel()
        self._held: tuple[Button, ...] = ()
        self._stick = ZERO
        self._drag = ZERO

    def update(self, touch: Touch) -> None:
        _, held, stick, drag = touch
        for button in self._held:
            if button not in held:
                self._panel.set(Role(button), 0.0)
        for button in held:
            if button not in self._held:
                self._panel.set(Role(button), 1.0, fresh=True)
        self._held, self._stick = held, stick
        self._drag = (self._drag[0] + drag[0], self._drag[1] + drag[1])

    def release(self) -> None:
        """A button that stays down counts again only once it is pressed anew."""
        self._panel = Panel()
        self._stick = self._drag = ZERO

    def tick(self) -> Controls:
        buttons = self._panel.tick()
        # Only the queue asks for seats: a press that crosses the end of a turn must not start another.
        steer, stick = buttons.steer, buttons.stick
        if steer is None:
            (x, y), length = self._stick, max(1.0, math.hypot(*self._stick))
            steer, stick = _nearest_direction(self._stick), (x / length, y / length)
        drag, self._drag = self._drag, ZERO
        return Controls(steer, stick, buttons.a, buttons.b, buttons.start, drag=drag)


def _nearest_direction(stick: Vector) -> Direction | None:
    x, y = stick
    if math.hypot(x, y) < _STICK_STEERS_FROM:
        return None
    if abs(x) > abs(y):
        return Direction.RIGHT if x > 0 else Direction.LEFT
    return Direction.DOWN if y > 0 else Direction.UP
