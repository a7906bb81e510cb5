"""When to try a failed device again."""

FIRST_WAIT_S = 0.5
LONGEST_WAIT_S = 20.0
HEALTHY_S = 30.0


class Backoff:
    """The wait doubles with each failure, and starts over after a healthy period."""

    def __init__(self, longest_s: float = LONGEST_WAIT_S) -> None:
        self._longest_s = longest_s
        self._wait_s = FIRST_WAIT_S
        self._due = float("-inf")

    def due(self, now: float) -> bool:
        return now >= self._due

    def failed(self, now: float) -> None:
        if now - self._due > HEALTHY_S:
            self._wait_s = FIRST_WAIT_S
        self._due = now + self._wait_s
        self._wait_s = min(self._wait_s * 2, self._longest_s)
