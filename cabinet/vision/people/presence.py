"""Whether a face belongs to someone who has come to play, and not to a passer-by or a poster."""

import math

from cabinet.vision.people.reading import Pose, Reading

STOPPED_S = 0.5
LEFT_S = 1.5
"""Someone who may play stays so for this long after looking or stepping away."""
FACING = Pose(25.0, 28.0)
_STEP = 0.6
"""In faces. Swaying and turning the head move it by less."""
_STEP_GROWTH = 0.25
_FIRST_LIFE = -0.2
_LEAST_LIFE = -0.6
_LIFE_S = 15.0
_LIFE_OF_A_CHOMP = 2.5
"""So that the first chomp joins, also for someone who has stood as still as a poster."""
_LOCKING_ON_S = 0.3
"""The mesh creeps over a new face for a few frames, even a printed one."""
_STIRS = (2.5, 2.0, 0.03, 0.04, 0.08, 0.08)
"""Beyond the landmarks' jitter, for each of `_signs`."""


def _signs(reading: Reading, size: float) -> list[float]:
    return [
        *reading.pose,
        reading.mouth.gap,
        reading.mouth.width,
        reading.place.x / size,
        reading.place.y / size,
    ]


class Presence:
    def __init__(self, first: Reading) -> None:
        self.attending = False
        """Has stopped and faces the screen."""
        self._spot = first.place
        self._stopped_s = 0.0
        self._away_s = 0.0
        self._age_s = 0.0
        self._size = first.place.size
        self._lately = self._usually = _signs(first, self._size)
        self._life = _FIRST_LIFE
        """Seconds of movement, less a slow leak. Someone who passes before a poster earns it too little."""

    @property
    def alive(self) -> bool:
        return self._life > 0

    @property
    def lifeless(self) -> bool:
        """Has not stirred for so long that it is surely a picture."""
        return self._life <= _LEAST_LIFE

    def update(self, reading: Reading, dt: float, chomping: bool) -> None:
        place, pose = reading.place, reading.pose
        if place.apart(self._spot) > _STEP or place.growth(self._spot) > _STEP_GROWTH:
            self._spot, self._stopped_s = place, 0.0
        elif abs(pose.yaw) < FACING.yaw and abs(pose.pitch) < FACING.pitch:
            self._stopped_s += dt
        else:
            self._stopped_s = 0.0
        self._away_s = 0.0 if self._stopped_s >= STOPPED_S else self._away_s + dt
        self.attending = self._away_s < LEFT_S if self.attending else self._stopped_s >= STOPPED_S
        self._look_for_life(_signs(reading, self._size), dt, _LIFE_OF_A_CHOMP if chomping else 1.0)

    def _look_for_life(self, signs: list[float], dt: float, worth: float) -> None:
        self._age_s += dt
        quick = 1 - math.exp(-dt / 0.12)
        slow = 1.0 if self._age_s < _LOCKING_ON_S else dt / min(self._age_s, 2.0)
        self._lately = [old + quick * (new - old) for old, new in zip(self._lately, signs, strict=True)]
        self._usually = [
            old + slow * (new - old) for old, new in zip(self._usually, self._lately, strict=True)
        ]
        stirring = any(
            abs(now - usual) > least
            for now, usual, least in zip(self._lately, self._usually, _STIRS, strict=True)
        )
        gained = worth * dt if stirring else -dt / _LIFE_S
        self._life = min(1.0, max(_LEAST_LIFE, self._life + gained))
