"""Asking to play: a mouth held wide and steady, as talk and laughter never are. Lengths are in eye spans."""

JOINS_AT = 0.1
STEADY_S = 0.38
"""With the time that a mouth takes to open and settle, that is a hold of half a second."""
_TALKING_JOINS_AT = 0.17
_TALK_S = 1.5
"""How long a syllable is remembered."""
_SYLLABLE_S = 0.5
_SETTLING_S = 0.1
_WOBBLE_SHARE, _WOBBLE = 0.15, 0.025
"""A steady mouth is this near to where it has just been."""
_SLACK, _COLLAPSE = 0.65, 0.45
"""A held mouth sags, so a hold goes on down to these shares of what it needed and of its widest."""
_DRAINS = 3.0
"""How much faster the hold is lost than gained. One jittery frame only sets it back."""
_ALMOST_S = 0.6


class JoinHold:
    def __init__(self) -> None:
        self.progress = 0.0
        """From 0 to 1, where it stays until the mouth shuts."""
        self._lately = 0.0
        self._open_s = 0.0
        self._narrow_s = 0.0
        self._widest = 0.0
        self._syllables = 0.0
        """A fading count of short openings. While there are some, the hold must be wider."""

    @property
    def done(self) -> bool:
        return self.progress >= 1

    @property
    def almost(self) -> bool:
        """The mouth is being held open, but not wide enough."""
        return self._narrow_s >= _ALMOST_S and not self.progress

    def update(self, is_open: bool, opening: float, dt: float) -> None:
        self._syllables *= 1 - dt / _TALK_S
        self._lately += (opening - self._lately) * dt / (dt + _SETTLING_S)
        if not is_open:
            self._syllables += 0 < self._open_s < _SYLLABLE_S
            self.progress = self._open_s = self._narrow_s = self._widest = 0.0
        elif not self.done:
            self._open_s += dt
            self._widest = max(self._widest, opening)
            self._hold(opening, dt)

    def _hold(self, opening: float, dt: float) -> None:
        needed = JOINS_AT + (_TALKING_JOINS_AT - JOINS_AT) * min(1.0, self._syllables)
        if opening < max(_SLACK * needed, _COLLAPSE * self._widest) or self._widest < needed:
            self._narrow_s += dt
            self.progress = max(0.0, self.progress - _DRAINS * dt / STEADY_S)
        elif abs(opening - self._lately) < _WOBBLE + _WOBBLE_SHARE * opening:
            self.progress = min(1.0, self.progress + dt / STEADY_S)
