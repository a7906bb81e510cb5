"""Where every pin, key and pad button arrives: it routes them, counts them and sets stuck ones aside."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from cabinet.inputs.chatter import Chatter
from cabinet.inputs.panel import Panel
from cabinet.inputs.roles import HEADER, STICK, Binding, Contact, Request, Role
from cabinet.inputs.settings import ButtonSettings
from cabinet.play.controls import Controller


@dataclass(slots=True)
class _Hold:
    amount: float
    counts: bool
    """False once it has been set aside, which lasts until it is let go."""
    since: float | None = None
    """Set by the next poll, which knows the time."""
    stuck: bool = False


class InputRouter:
    def __init__(self, settings: ButtonSettings) -> None:
        self.settings = settings
        self.panels: dict[Controller, Panel] = {}
        self.bindings: dict[Contact, Binding] = {}
        self.requests: list[Request] = []
        self.presses: Counter[str] = Counter()
        self.listener: Callable[[Contact], None] | None = None
        """While set, it is told of each press, bound or not, and presses do nothing else."""
        self._holds: dict[Contact, _Hold] = {}
        self._chatter = Chatter()
        self._tapped = False

    @property
    def held(self) -> list[Contact]:
        return list(self._holds)

    @property
    def stuck(self) -> list[Contact]:
        return [contact for contact, hold in self._holds.items() if hold.stuck]

    @property
    def chattering(self) -> list[Contact]:
        return sorted(contact for contact in self._chatter.contacts if contact in self.bindings)

    def describe(self, contact: Contact) -> str:
        return f"{self.bindings[contact].name} ({contact.wire})"

    def connect(self, device: Controller, wires: Mapping[str, Binding]) -> None:
        """Say what a device's wires do from now on. With no wires, the device is gone."""
        self.drop(device)
        self.bindings = {
            **{contact: bound for contact, bound in self.bindings.items() if contact.device != device},
            **{Contact(device, wire): bound for wire, bound in wires.items()},
        }
        players = {bound.controller for bound in self.bindings.values() if isinstance(bound.role, Role)}
        if self._tapped:
            players.add(HEADER)
        self.panels = {player: self.panels.get(player) or Panel() for player in sorted(players)}

    def set(self, contact: Contact, amount: float, *, counts: bool = True) -> None:
        """A contact is now pushed this far: 0 is up, and 1 fully down.

        One that is found down, rather than seen to go down, should not count.
        """
        hold = self._holds.get(contact)
        if hold is None:
            if amount:
                counts = counts and self._chatter.accepts(contact)
                self._holds[contact] = _Hold(amount, counts and self.listener is None)
                if counts:
                    self._pressed(contact)
            return
        hold.amount = amount
        if not amount:
            del self._holds[contact]
        if hold.counts:
            self._route(contact)

    def tap(self, role: Role) -> None:
        """Press and release a control of the first panel, which need not be wired."""
        self._tapped = True
        panel = self.panels.setdefault(HEADER, Panel())
        panel.set(role, 1.0, fresh=True)
        panel.set(role, self._amount(Binding(HEADER, role)))

    def drop(self, device: Controller) -> None:
        """Let go of all that a device holds, because we would not hear of its release."""
        for contact in self.held:
            if contact.device == device:
                self.set(contact, 0.0)

    def release_all(self) -> None:
        """Forget presses that are waiting, and ignore what is down until it is pressed anew."""
        for hold in self._holds.values():
            hold.counts = False
        self.panels = {player: Panel() for player in self.panels}

    def poll(self, now: float) -> None:
        self._chatter.poll(now)
        for contact, hold in self._holds.items():
            if hold.since is None:
                hold.since = now
            bound = self.bindings.get(contact)
            if bound is None or hold.stuck:
                continue
            held_s = now - hold.since
            if bound.role is Request.SHUTDOWN and hold.counts and held_s >= self.settings.shutdown_hold_s:
                hold.counts = False
                self.requests.append(Request.SHUTDOWN)
            # People do hold a stick one way for a long time.
            if held_s >= self.settings.stuck_s * (2 if bound.role in STICK else 1):
                hold.stuck, hold.counts = True, False
                self._route(contact)

    def _pressed(self, contact: Contact) -> None:
        bound = self.bindings.get(contact)
        if bound:
            self.presses[bound.name] += 1
        if self.listener:
            self.listener(contact)
        elif bound and isinstance(bound.role, Request):
            if bound.role is not Request.SHUTDOWN:
                self.requests.append(bound.role)
        else:
            self._route(contact, fresh=True)

    def _route(self, contact: Contact, *, fresh: bool = False) -> None:
        bound = self.bindings.get(contact)
        if bound and isinstance(bound.role, Role):
            self.panels[bound.controller].set(bound.role, self._amount(bound), fresh=fresh)

    def _amount(self, bound: Binding) -> float:
        return max(
            (
                hold.amount
                for contact, hold in self._holds.items()
                if hold.counts and self.bindings.get(contact) == bound
            ),
            default=0.0,
        )
