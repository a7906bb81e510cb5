"""How far a mouth is open. Lengths are in spans of the eyes.

Three witnesses each estimate the opening from this person's own rest: the lips, the jaw and the shadow
between the lips. Each is fooled by something else (full lips, a nod, a lit tongue), so the middle one is
believed. The more that estimate jitters on this face, the more it is smoothed and the more it must show.
"""

import math

from cabinet.vision.people.chomps import STILL_OPEN, Chomps
from cabinet.vision.people.reading import MouthShape

WIDE = 0.22
"""What counts as 1 on a face's `mouth`."""
_JAW_GAIN, _SHADOW_GAIN = 1.3, 1.6
"""The chin drops less than the lower lip, and teeth and tongue fill a part of the opening."""
_LIPS_OF_A_SMILE = 1.2
"""For each unit by which the corners rise. A smile lifts them, and a chomp, however broad, does not."""
_OF_A_POUT, _NARROWS = 1.0, 0.05
"""Likewise for each unit by which the mouth narrows, beyond what any open mouth does."""
_WIDEST_AT_REST = 0.63
"""A wider rest was a smile, and dropping it is no pout."""
_DISSENT = 0.4
"""The weight of the witness who saw least. It can lower the estimate, but never overrule the other two."""
_MOST_UNDER_READ = 2.0
"""The mesh may see only half of a gap, but it never misses one."""
_BOWED_GAIN, _MOST_BOWED = 0.03, 16.0
"""For each degree by which the camera looks down on the face, since the upper lip then hides the opening."""

_FIRST_JITTER, _MOST_JITTER = 0.015, 0.03
_FIRST_JITTER_S, _JITTER_LAG_S = 0.3, 1.5
_BETWEEN_CHOMPS_S = 0.3
"""In a shorter pause, the mouth is still moving."""
_SMOOTHING_S = 2.0
"""For each unit of jitter: about 6 ms in good light and 30 ms in poor."""
_SURE_CHANGE = 0.09
"""A change as large as this passes at once."""
_SHUT = 0.03
"""Lips within this of their rest are at rest."""
_MISREAD, _NO_SHADOW = 0.07, 0.005
"""So are lips within the first, if there is no shadow between them."""
_YOUNG_S = 0.5
_CLOSING_LAG_S, _REST_LAG_S, _SMILING_LAG_S, _PARTED_LAG_S = 0.2, 2.0, 8.0, 20.0
_FULL_EFFORT = 0.135


def _witnesses(shape: MouthShape, rest: MouthShape) -> tuple[float, float, float]:
    """The opening according to the lips, the jaw and the shadow, less what a smile or a pout explains."""
    smile = max(0.0, rest.corners - shape.corners)
    pout = _OF_A_POUT * max(0.0, min(rest.width, _WIDEST_AT_REST) - shape.width - _NARROWS)
    lips = (shape.gap - rest.gap + shape.height - rest.height) / 2
    return (
        lips - _LIPS_OF_A_SMILE * smile - pout,
        _JAW_GAIN * (shape.jaw - rest.jaw - smile - pout),
        _SHADOW_GAIN * (shape.shadow - rest.shadow),
    )


def _estimate(shape: MouthShape, rest: MouthShape, pitch: float) -> float:
    least, middle, _ = sorted(_witnesses(shape, rest))
    agreed = middle - _DISSENT * max(0.0, middle - max(least, 0.0))
    gain = 1 + _BOWED_GAIN * min(max(pitch, 0.0), _MOST_BOWED)
    return gain * min(agreed, _MOST_UNDER_READ * (shape.gap - rest.gap))


class Mouth:
    def __init__(self, first: MouthShape) -> None:
        self.opening = 0.0
        self.effort = 0.0
        """0 at rest, and 1 for a wide chomp or a grin."""
        self._chomps = Chomps()
        self._rest = first
        self._rest_s = 0.0
        self._estimate = 0.0
        self._jitter = _FIRST_JITTER
        """The usual change of the estimate between two frames, while the mouth is shut."""

    @property
    def open(self) -> bool:
        return self._chomps.open

    def update(self, shape: MouthShape, pitch: float, dt: float, sensitivity: float) -> None:
        before = self._estimate
        self._estimate = _estimate(shape, self._rest, pitch)
        change = max(0.0, self._estimate) * sensitivity - self.opening
        lag_s = 0.0 if abs(change) > _SURE_CHANGE else _SMOOTHING_S * self._jitter
        self.opening += change * dt / (dt + lag_s)
        parted = shape.gap - self._rest.gap
        self.effort = min(1.0, max(0.0, parted, shape.width - self._rest.width) / _FULL_EFFORT)
        self._chomps.update(self.opening, self._jitter, dt)
        if not self.open and self._chomps.lasted_s > _BETWEEN_CHOMPS_S:
            lag_s = min(_FIRST_JITTER_S + self._rest_s, _JITTER_LAG_S)
            self._jitter += (min(abs(self._estimate - before), _MOST_JITTER) - self._jitter) * dt / lag_s
        self._learn_rest(shape, parted, dt)

    def _learn_rest(self, shape: MouthShape, parted: float, dt: float) -> None:
        """It is the most closed shape that the mouth keeps coming back to."""
        if parted < -_SHUT:
            lag_s, self._rest_s = _CLOSING_LAG_S, min(self._rest_s, _CLOSING_LAG_S)
        elif parted < _SHUT and not self.open:
            self._rest_s += dt
            smiling = self._rest.corners - shape.corners > _SHUT and self._rest_s > _YOUNG_S
            lag_s = _SMILING_LAG_S if smiling else min(self._rest_s, _REST_LAG_S)
        elif parted < _MISREAD and shape.shadow - self._rest.shadow < _NO_SHADOW:
            lag_s = _REST_LAG_S
        else:
            lag_s = _PARTED_LAG_S if parted < STILL_OPEN else math.inf
        self._rest = self._rest.toward(shape, dt / lag_s)
