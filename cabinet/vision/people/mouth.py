"""Tells a chomp from a smile, and a wish to play from talk. Lengths are in spans of the eyes."""

from cabinet.vision.people.reading import Reading

OPENS_AT = 0.06
SHUTS_AT = 0.035
WIDE = 0.25
"""What counts as 1 on a face's `mouth`."""
SWING = 0.05
"""Quick chomps never quite shut the mouth, so a dip and rise of this much is a new one."""
STILL_OPEN = 0.12
JOINS_AT = 0.135
JOIN_HOLD_S = 0.2
"""Longer than most vowels."""
GAPE = 0.33
"""Nobody talks with their mouth this wide, so it needs hardly any holding."""
_GAPE_HOLD_S = 0.06
_TALK_S = 1.2
_TALKING_JOINS_AT = 0.22
_WIDEST_AT_REST = 0.63
"""Anyone who arrives with a wider mouth is smiling."""
_SHUT = 0.03
_TOOTHY = 0.025
_STRETCH = 0.09
"""A chomp can widen the mouth by this much with no smile."""
_BOWED_GAIN = 0.02
"""For each degree that the head is bowed, since the chin then meets the chest."""
_MOST_BOWED = 15.0


class Mouth:
    def __init__(self, first: Reading) -> None:
        self.open = False
        self.amount = 0.0
        self.effort = 0.0
        """0 at rest, and 1 for a wide chomp or a grin."""
        self.wide = False
        """A wide chomp is being held, of a kind that talking and laughing do not make."""
        self.progress = 0.0
        self.almost = False
        self._open_s = 0.0
        self._rest_width = min(first.width, _WIDEST_AT_REST)
        self._rest_gap = max(0.0, first.gap - (first.width - self._rest_width))
        self._last_width = first.width
        self._shut_s = 0.0
        self._extreme = 0.0
        """The widest since it opened, or the narrowest since it shut."""
        self._wide_s = 0.0
        self._syllables = 0.0
        """A fading count of openings that were not wide."""

    def update(self, reading: Reading, bowed: float, dt: float, sensitivity: float) -> None:
        # A smile parts the lips by about as much as it widens them, and some part them a little more.
        # In a dim room the width jitters, so a smile fades only when two frames say so.
        smile = max(0.0, max(reading.width, self._last_width) - self._rest_width)
        self._last_width = reading.width
        parted = max(0.0, reading.gap - smile - min(smile / 4, _TOOTHY))
        self._learn(reading, parted, dt)
        gain = sensitivity * (1 + _BOWED_GAIN * min(max(bowed, 0.0), _MOST_BOWED))
        opening = max(0.0, parted - self._rest_gap) * gain
        self.amount = opening / WIDE
        self.effort = min(1.0, max(reading.gap - self._rest_gap, smile) / JOINS_AT)
        self._chomp(opening)
        # A laugh is wide in both directions, so here a real smile counts four times.
        self._join(opening - 3 * max(0.0, smile - _STRETCH) * gain, dt)

    def _learn(self, reading: Reading, parted: float, dt: float) -> None:
        # Both rest values are the least that the mouth keeps coming back to: they fall fast and rise slowly.
        if parted < self._rest_gap:
            self._rest_gap += (parted - self._rest_gap) * min(1.0, dt / 0.25)
        elif parted < self._rest_gap + STILL_OPEN:
            self._rest_gap += (parted - self._rest_gap) * dt / (20.0 if self.open else 4.0)
        if reading.gap < self._rest_gap + _SHUT:
            self._shut_s += dt
            lag_s = min(self._shut_s, 1.5) if reading.width < self._rest_width else min(3 * self._shut_s, 8.0)
            self._rest_width += (min(reading.width, _WIDEST_AT_REST) - self._rest_width) * dt / lag_s

    def _chomp(self, opening: float) -> None:
        if self.open:
            self._extreme = max(self._extreme, opening)
            if opening < max(SHUTS_AT, min(self._extreme / 2, self._extreme - SWING, STILL_OPEN)):
                self._syllables += self._extreme < _TALKING_JOINS_AT
                self.open, self._extreme = False, opening
        else:
            self._extreme = min(self._extreme, opening)
            if opening > max(OPENS_AT, self._extreme + SWING):
                self.open, self._extreme = True, opening

    def _join(self, opening: float, dt: float) -> None:
        self._syllables *= 1 - min(1.0, dt / _TALK_S)
        needed = _TALKING_JOINS_AT if self._syllables > 1 else JOINS_AT
        # One jittery frame sets the count back, and only a shut mouth ends it.
        self._wide_s = max(0.0, self._wide_s + (dt if opening > needed else -dt)) if self.open else 0.0
        held = self._wide_s >= (_GAPE_HOLD_S if opening > GAPE else JOIN_HOLD_S)
        self.wide = self.open and (held or self.wide)
        self.progress = 1.0 if self.wide else self._wide_s / JOIN_HOLD_S
        self._open_s = self._open_s + dt if self.open else 0.0
        self.almost = self._open_s > 0.5 and not self.progress
