"""One person, followed from frame to frame."""

import math

from cabinet.play.faces import Face, Obstacle
from cabinet.vision.frames import Pixels
from cabinet.vision.people.consent import Consent, View
from cabinet.vision.people.cover import Cover
from cabinet.vision.people.joining import JoinHold
from cabinet.vision.people.lean import Lean
from cabinet.vision.people.light import TOO_DARK
from cabinet.vision.people.looks import appearance_of, unlikeness
from cabinet.vision.people.mouth import WIDE, Mouth
from cabinet.vision.people.presence import Presence
from cabinet.vision.people.reading import NO_TURN, Floats, Place, Reading
from cabinet.vision.people.rest import RestPose
from cabinet.vision.people.steering import Steering
from cabinet.vision.people.zone import Zone
from cabinet.vision.settings import FaceSettings

STRANGER = 0.25
"""Looks that differ by more than this are another person's."""
ALIKE = 0.17
BRIEFLY_S = 2.5
"""Nobody takes another's place this quickly, so their looks need not agree."""
_LOOKS_LAG_S = 1.0
_LONGEST_STEP_S = 0.1
"""A gap between sightings counts as no longer than this: nothing was learnt during it."""
_BEEN_AWAY_S = 4.0
_COASTING_S = 0.8
_JITTER = 3.0
"""Degrees. A smaller change of pose is smoothed, and a larger one passes at once."""
_AT_THE_SCREEN = 22.0


def _view(reading: Reading, rgba: Pixels, now: float) -> View:
    return View(appearance_of(rgba, reading), reading.pose, reading.mouth.gap, now)


class Person:
    def __init__(self, number: int, reading: Reading, looks: Floats, now: float) -> None:
        self.id = number
        self.seen_at = now
        self.presence = Presence(reading)
        self.zone = Zone()
        self.light = 1.0
        self.place = self._home = reading.place
        self._box = reading.box
        self._velocity = (0.0, 0.0)
        self._looks = looks
        self.consent: Consent | None = None
        """None until they begin to join, since watching a face's looks costs time."""
        self._start_afresh(reading)

    def _start_afresh(self, reading: Reading) -> None:
        """All that is learnt about a person, and would be wrong for the next one in their place."""
        self.rest = RestPose(reading.pose)
        self._pose = reading.pose
        self._steering = Steering()
        self._mouth = Mouth(reading.mouth)
        self._hold = JoinHold()
        self._cover = Cover(reading.pose)
        self._lean = Lean(reading.pivot)

    def settle(self) -> None:
        """The count-in has begun."""
        self.rest.settle()
        self._lean.recentre()

    def mismatch(self, place: Place, looks: Floats, now: float) -> float:
        """How badly a face fits this person. Infinite if it cannot be theirs."""
        absent_s = now - self.seen_at
        coasted_s = min(absent_s, _COASTING_S)
        x, y, size = self.place
        expected = Place(x + self._velocity[0] * coasted_s, y + self._velocity[1] * coasted_s, size)
        distance = min(place.apart(expected), place.apart(self.place) + 0.3)
        if distance > 1 + 6 * absent_s or place.growth(self.place) > min(0.4 + absent_s / 2, 0.9):
            return math.inf
        unlike = unlikeness(looks, self._looks)
        nearby = distance < 1.5
        if unlike > (STRANGER if nearby else ALIKE) and not (distance < 1 and absent_s < BRIEFLY_S):
            return math.inf
        spread = 1 + 2 * min(absent_s, 2.0)
        return (
            (distance + 2 * place.growth(self.place)) / spread + unlike / STRANGER + 0.3 * min(absent_s, 1.0)
        )

    def recognised(self, looks: Floats, dt: float) -> None:
        self._looks = self._looks + (looks - self._looks) * (dt / _LOOKS_LAG_S)

    def see(self, reading: Reading, rgba: Pixels, now: float, settings: FaceSettings, seated: bool) -> None:
        if seated and not self.rest.seated:
            self._lean.recentre()
        self.rest.seat(seated)
        elapsed_s, self.seen_at = now - self.seen_at, now
        if elapsed_s <= 0:
            return
        # Only a player's place is worth taking over. Anybody else's rest is checked again as they join.
        if self.consent and self.consent.see(_view(reading, rgba, now)):
            self._start_afresh(reading)
        dt = min(elapsed_s, _LONGEST_STEP_S)
        self._move(reading, elapsed_s)
        self.presence.update(reading, dt, self._mouth.open)
        self._read_gestures(reading, rgba, dt, settings)
        if not self.consent and (seated or self._hold.progress):
            self.consent = Consent(_view(reading, rgba, now))
        elif self.consent and not self._steering.direction:
            self.consent.note_rest()

    def face(self, width: int, height: int, settings: FaceSettings) -> Face:
        centre = (1 - self.place.x / width, self.place.y / height)
        self.zone.update(centre, self.place.size / height, settings)
        attending = self.presence.attending and self.presence.alive
        may_play = self.zone.inside and attending
        joining, consent = may_play and self._hold.done, self.consent
        if joining and consent:
            consent.give(self.id)
        token = consent.token if consent else None
        return Face(
            self.id,
            centre,
            (self._box[0] / width, self._box[1] / height),
            steer=self._steering.direction,
            turn=self._steering.amount,
            too_far=self._steering.too_far,
            mouth_open=self._mouth.open,
            mouth=self._mouth.opening / WIDE,
            may_play=may_play,
            joining=joining,
            join_progress=self._hold.progress if may_play else 0.0,
            almost_joining=may_play and self._hold.almost,
            lean=self._lean.amount,
            consent=token,
            in_doubt=bool(consent and consent.in_doubt),
            obstacle=self._obstacle(joined=bool(token)) if attending else None,
            way_in=self.zone.way_in,
            light=self.light,
        )

    def _obstacle(self, joined: bool) -> Obstacle | None:
        if not self.zone.inside:
            return "outside_zone" if self.zone.near_enough else "too_far"
        # Poor light bars nobody: it is only the likeliest reason why a chomp is not seen.
        return "too_dark" if self.light < TOO_DARK and not joined else None

    def _read_gestures(self, reading: Reading, rgba: Pixels, dt: float, settings: FaceSettings) -> None:
        change = math.hypot(*reading.pose.minus(self._pose))
        self._pose = self._pose.toward(reading.pose, min(1.0, max(10 * dt, change / _JITTER)))
        mouth = self._mouth
        mouth.update(reading.mouth, self._pose.pitch, dt, settings.chomp_sensitivity)
        self._hold.update(mouth.open and abs(self._pose.yaw) < _AT_THE_SCREEN, mouth.opening, dt)
        self.rest.update(self._pose, dt, self._steering.direction is not None)
        turn = self.rest.turn(self._pose)
        self._cover.update(reading, rgba, turn, mouth.effort, dt)
        self._steering.update(
            NO_TURN if self._cover.covered else turn, settings.turn_sensitivity, mouth.effort
        )
        self._lean.update(reading.pivot, turn, self.presence.attending, dt)

    def _move(self, reading: Reading, elapsed_s: float) -> None:
        place, share = reading.place, min(1.0, elapsed_s / 0.15)
        speed_x, speed_y = self._velocity
        self._velocity = (
            speed_x + share * ((place.x - self.place.x) / elapsed_s - speed_x),
            speed_y + share * ((place.y - self.place.y) / elapsed_s - speed_y),
        )
        self.place, self._box = place, reading.box
        if place.apart(self._home) > 1 or place.growth(self._home) > 0.35 or elapsed_s > _BEEN_AWAY_S:
            self._home = place
            self.rest.moved()
