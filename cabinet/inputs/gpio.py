"""Switches and lamps on the Pi's header, through gpiozero."""

from collections import deque
from contextlib import suppress
from typing import TYPE_CHECKING

from cabinet.core.backoff import Backoff
from cabinet.inputs.chip import has_header, open_header
from cabinet.inputs.lamps import Lamps
from cabinet.inputs.roles import HEADER, Contact
from cabinet.inputs.router import InputRouter
from cabinet.inputs.settings import ButtonSettings

if TYPE_CHECKING:
    from gpiozero import DigitalInputDevice, DigitalOutputDevice, Factory

GENERAL_PINS = (*range(4, 14), 16, 17, *range(22, 28))
"""Those that I2C, the serial port and I2S sound do not use."""
CHECK_S = 1.0
_MOST_WAITING_EDGES = 1024


def pin_contact(pin: int) -> Contact:
    return Contact(HEADER, f"GPIO {pin}")


def contact_pin(contact: Contact) -> int:
    return int(contact.wire.removeprefix("GPIO "))


class Gpio:
    """A pin that cannot be had is tried again with back-off, while the others work.

    lgpio's errors share no base class with gpiozero's or the system's, hence the broad catches.
    """

    def __init__(
        self, router: InputRouter, settings: ButtonSettings, factory: "Factory | None" = None
    ) -> None:
        self.lamps = Lamps()
        self.fault: str | None = None
        self._router = router
        self._settings = settings
        self._lent_factory = factory
        self._present = factory is not None or has_header()
        self._factory: Factory | None = None
        self._switches: dict[int, DigitalInputDevice] = {}
        self._outputs: dict[int, DigitalOutputDevice] = {}
        self._lamp_panels = settings.lamps()
        self._lit: dict[int, bool] = {}
        self._edges: deque[tuple[int, bool]] = deque(maxlen=_MOST_WAITING_EDGES)
        """Filled by lgpio's thread."""
        self._backoff = Backoff()
        self._check_due = float("-inf")
        self._open()

    @property
    def state(self) -> str:
        if not self._settings.enabled:
            return "off"
        if not self._present:
            return "absent"
        return "lost" if self.fault else "ok"

    def apply(self, settings: ButtonSettings) -> None:
        if settings != self._settings:
            self.close()
            self._settings, self._lamp_panels = settings, settings.lamps()
            self._open()

    def watch_spare_pins(self, watching: bool) -> None:
        """Also read the general pins that have no job, to find a button that is wired to one."""
        spare = set(GENERAL_PINS) - self._settings.switches().keys() - self._lamp_panels.keys()
        for pin in spare if self._factory else ():
            # A spare pin that something else holds is no fault of ours.
            with suppress(Exception):
                if watching and pin not in self._switches:
                    self._open_switch(pin)
                elif not watching and pin in self._switches:
                    self._router.set(pin_contact(pin), 0.0)
                    _close(self._switches.pop(pin))

    def deliver(self) -> None:
        while self._edges:
            pin, active = self._edges.popleft()
            if pin in self._switches:
                self._router.set(pin_contact(pin), float(active != self._settings.normally_closed))

    def poll(self, now: float) -> None:
        self.deliver()
        if self.fault and self._backoff.due(now):
            self._open()
            if self.fault:
                self._backoff.failed(now)
        try:
            self._light(now)
            if now >= self._check_due and self._switches:
                self._check_due = now + CHECK_S
                # A chip that has gone sends no edges, so only a read finds out.
                _ = next(iter(self._switches.values())).value
        except Exception as error:  # noqa: BLE001
            self.close()
            self.fault = f"GPIO stopped working: {error}"
            self._backoff.failed(now)

    def close(self) -> None:
        for device in (*self._switches.values(), *self._outputs.values()):
            _close(device)
        if self._factory and not self._lent_factory:
            # All factories share these. A dead chip's would not close, and the next factory would get them.
            self._factory.pins.clear()
            with suppress(Exception):
                self._factory.close()
        self._switches, self._outputs, self._lit = {}, {}, {}
        self._factory = self.fault = None
        self._edges.clear()
        self._router.connect(HEADER, {})

    def _open(self) -> None:
        if self.state in ("off", "absent"):
            return
        switches = self._settings.switches()
        if self._factory is None:
            try:
                self._factory = self._lent_factory or open_header()
            except Exception as error:  # noqa: BLE001
                self.fault = f"no GPIO: {error}"
                return
            self._router.connect(HEADER, {pin_contact(pin).wire: bound for pin, bound in switches.items()})
        refused: dict[str, list[str]] = {}
        for pin in sorted({*switches, *self._lamp_panels} - {*self._switches, *self._outputs}):
            try:
                (self._open_switch if pin in switches else self._open_lamp)(pin)
            except Exception as error:  # noqa: BLE001
                refused.setdefault(str(error), []).append(str(pin))
        self.fault = (
            "; ".join(f"cannot use GPIO {', '.join(pins)}: {why}" for why, pins in refused.items()) or None
        )

    def _open_switch(self, pin: int) -> None:
        from gpiozero import DigitalInputDevice

        switch = DigitalInputDevice(
            pin,
            pull_up=self._settings.active_low,
            bounce_time=self._settings.debounce_ms / 1000 or None,
            pin_factory=self._factory,
        )
        self._switches[pin] = switch
        switch.when_activated = lambda: self._edges.append((pin, True))
        switch.when_deactivated = lambda: self._edges.append((pin, False))
        # Found down, it is jammed or wired the wrong way round: nobody pressed it.
        self._router.set(
            pin_contact(pin), float(switch.is_active != self._settings.normally_closed), counts=False
        )

    def _open_lamp(self, pin: int) -> None:
        from gpiozero import DigitalOutputDevice

        self._outputs[pin] = DigitalOutputDevice(
            pin, active_high=not self._settings.lamps_active_low, pin_factory=self._factory
        )

    def _light(self, now: float) -> None:
        for pin, output in self._outputs.items():
            lit = self.lamps.lit(self._lamp_panels[pin], now)
            if lit != self._lit.get(pin):
                output.value = self._lit[pin] = lit


def _close(device: "DigitalInputDevice | DigitalOutputDevice") -> None:
    # gpiozero would leave lgpio's callback in place, and the pin would send no edges when opened again.
    with suppress(Exception):
        device.pin.when_changed = None
    with suppress(Exception):
        device.close()
