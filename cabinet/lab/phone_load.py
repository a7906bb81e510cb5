"""A crowd of simulated phones in a process of its own, so that it costs the one being measured nothing."""

from typing import NamedTuple

from cabinet.core.supervisor import Supervisor


class LoadPlan(NamedTuple):
    url: str
    phones: int


class Press(NamedTuple):
    """A simulated phone pressed A."""

    seat: int
    at: float
    """In `time.monotonic` seconds, just before it was sent."""


class PhoneLoad:
    """They queue, play at random when seated, ask again after their turn, and scan each new code."""

    def __init__(self, phones: int) -> None:
        self._phones = phones
        self._url: str | None = None
        self._worker = Supervisor("phone load", "cabinet.lab.simulated_phones:run_load", None)

    @property
    def fault(self) -> str | None:
        return self._worker.fault

    @property
    def pid(self) -> int | None:
        return self._worker.pid

    def poll(self, now: float, url: str | None) -> list[Press]:
        """Call it often, with the address in the join code. Returns the presses since the last call."""
        if url and url != self._url:
            self._url = url
            self._worker.argument = LoadPlan(url, self._phones)
            self._worker.send(url)
        return self._worker.poll(now) if self._url else []

    def close(self) -> None:
        self._worker.close()
