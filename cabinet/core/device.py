"""What the service needs from everything at the cabinet's edge."""

from typing import Protocol


class Device(Protocol):
    """A camera, sound card, server or set of buttons. None of these calls may wait."""

    @property
    def fault(self) -> str | None:
        """What is wrong just now, in words for an operator. The service logs it when it changes."""

    def poll(self, now: float) -> None:
        """Called about four times a second or more, with monotonic seconds."""

    def close(self) -> None: ...
