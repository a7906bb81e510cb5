"""Generated people in front of the real tracker. Only the engine is left out."""

import math
from dataclasses import dataclass, replace

import cv2
import numpy as np

from cabinet.vision.engines.engine import Measured
from cabinet.vision.people.crowd import Crowd
from cabinet.vision.people.reading import LANDMARKS
from cabinet.vision.settings import FaceSettings
from cabinet.vision.tracker import Tracker

WIDTH, HEIGHT = 640, 360
_SHIRTS = ((200, 30, 30), (30, 60, 200), (30, 170, 60), (240, 240, 240), (20, 20, 20), (230, 200, 30))
_HAIR = ((30, 20, 15), (200, 170, 90), (120, 60, 30), (170, 170, 170))
_EYE_SPAN = 0.56
_DETECTOR_EVERY_S = 0.3
_FEATURES = {
    -0.25: (104, 151, 333),
    -0.15: (156, 168, 383),
    0.0: (123, 4, 352),
    0.13: (213, 164, 433),
    0.3: (138, 17, 367),
    0.4: (149, 175, 378),
}
"""By height, the landmarks between which the face's shading is sampled."""


@dataclass(frozen=True)
class Puppet:
    """Places are shares of the screen, angles are as the mesh reads them, and the mouth is in eye spans."""

    who: int = 0
    x: float = 0.5
    y: float = 0.4
    size: float = 0.2
    yaw: float = 0.0
    pitch: float = 0.0
    roll: float = 0.0
    gap: float = 0.01
    smile: float = 0.0
    misread: float = 0.0
    """A gap that the mesh reads between lips that are shut."""
    skin: tuple = (190, 140, 110)
    hand: bool = False
    alive: bool = True

    def but(self, **changes):
        return replace(self, **changes)

    def landmarks(self, now):
        corner = (0.55 + self.smile) * _EYE_SPAN / 2
        drop, misread = self.gap * _EYE_SPAN, self.misread * _EYE_SPAN
        lift = 0.75 * self.smile * _EYE_SPAN
        parts = {
            (index,): (0.25 * side, y, -0.05)
            for y, row in _FEATURES.items()
            for side, index in zip((-1, 0, 1), row, strict=True)
        } | {
            (234, 127, 93): (-0.42, 0, 0.3),
            (454, 356, 323): (0.42, 0, 0.3),
            (1, 4, 5): (0, 0, -0.3),
            (10,): (0, -0.5, 0),
            (152,): (0, 0.5 + 0.8 * drop, 0),
            (33,): (-_EYE_SPAN / 2, -0.18, 0),
            (263,): (_EYE_SPAN / 2, -0.18, 0),
            (2,): (0, 0.1, -0.15),
            (0,): (0, 0.17, -0.15),
            (13,): (0, 0.22, -0.15),
            (41, 12, 271): (0, 0.21, -0.15),
            (14,): (0, 0.22 + drop + misread, -0.15),
            (179, 15, 403): (0, 0.23 + drop + misread, -0.15),
            (17,): (0, 0.27 + drop + misread, -0.15),
            (61,): (-corner, 0.22 - lift, -0.05),
            (291,): (corner, 0.22 - lift, -0.05),
        }
        points = np.zeros((LANDMARKS, 3))
        for indices, point in parts.items():
            points[list(indices)] = point
        for axis in ((self.pitch, 0, 0), (0, self.yaw, 0), (0, 0, self.roll)):
            points = points @ cv2.Rodrigues(np.radians(axis))[0].T
        return (points * self.size * HEIGHT + (*self._middle(now), 0)).astype(np.float32)

    def paint(self, rgba, now):
        (x, y), size = self._middle(now), self.size * HEIGHT
        for colour, top, bottom, reach in (
            (_HAIR[self.who % len(_HAIR)], -0.8, -0.4, 0.45),
            (self.skin, -0.4, 0.6, 0.42),
            (_SHIRTS[self.who % len(_SHIRTS)], 0.6, 3, 0.9),
        ):
            corners = [
                (round(x + k * reach * size), round(y + v * size)) for k, v in ((-1, top), (1, bottom))
            ]
            cv2.rectangle(rgba, *corners, (*colour, 255), -1)
        # Teeth fill as much of the gap as the smile explains, and the rest is shadow.
        if (hollow := (self.gap - 1.1 * self.smile) * _EYE_SPAN * size) > 1:
            x_lip, y_lip, _ = self.landmarks(now)[13]
            corners = [
                (round(x_lip - size / 8), round(y_lip)),
                (round(x_lip + size / 8), round(y_lip + 0.7 * hollow)),
            ]
            cv2.rectangle(rgba, *corners, (20, 8, 8, 255), -1)
        for finger in range(3 * self.hand):
            ends = [(round(x + k * size), round(y + (0.02 + 0.14 * finger) * size)) for k in (-0.4, 0.1)]
            cv2.line(rgba, *ends, (*(level // 2 for level in self.skin), 255), round(size / 20))

    def _middle(self, now):
        sway = 0.15 * self.size * HEIGHT * math.sin(3 * now + self.who) if self.alive else 0
        return (1 - self.x) * WIDTH + sway, self.y * HEIGHT


class _Engine:
    """Jitters like the real one, loses a face behind another, and is slow to find one that it dropped."""

    def __init__(self):
        self.puppets = []
        self.seen = []
        self._dropped_at = {}
        self._noise = np.random.default_rng(1)

    def submit(self, rgba, now, on_ready):
        self._rgba, self._now = rgba, now
        self.seen = [
            puppet
            for puppet in self.puppets
            if now - self._dropped_at.get(puppet.who, -1) > _DETECTOR_EVERY_S
            and not any(_hides(other, puppet) for other in self.puppets)
        ]

    def collect(self):
        landmarks = [
            (puppet.landmarks(self._now) + self._noise.normal(0, 0.8 * puppet.size, (LANDMARKS, 3))).astype(
                "f"
            )
            for puppet in self.seen
        ]
        return Measured(self._rgba, self._now, dict(enumerate(landmarks)))

    def follow(self, priorities):
        self._dropped_at |= {p.who: self._now for track, p in enumerate(self.seen) if not priorities[track]}


def _hides(front, back):
    apart = math.hypot((front.x - back.x) * WIDTH / HEIGHT, front.y - back.y)
    return front.size > back.size and apart < 0.8 * front.size


class Room:
    def __init__(self, rate=30, **settings):
        self.crowd = Crowd(FaceSettings(**settings))
        self.now = 0.0
        self._rate = rate
        self._engine = _Engine()
        self._tracker = Tracker(self._engine, self.crowd)
        self._wall = np.full((HEIGHT, WIDTH, 4), 110, np.uint8)

    def play(self, seconds, *cast):
        """Each of the cast is a puppet, or a function from the seconds since this call to a puppet or None.

        Gives a dict for each frame, from `who` to their face, best claim to a seat first.
        """
        frames = []
        for number in range(round(seconds * self._rate)):
            self.now += 1 / self._rate
            posed = (part(number / self._rate) if callable(part) else part for part in cast)
            self._engine.puppets = list(filter(None, posed))
            rgba = self._wall.copy()
            for puppet in sorted(self._engine.puppets, key=lambda puppet: puppet.size):
                puppet.paint(rgba, self.now)
            frames.append({self._who(face): face for face in self._tracker.track(rgba, self.now)})
        return frames

    def watch(self, seconds, part):
        """One person's face in each frame."""
        return [face for frame in self.play(seconds, part) for face in frame.values()]

    def seat(self, *faces):
        self.crowd.seated = frozenset(face.id for face in faces)

    def _who(self, face):
        return min(self._engine.seen, key=lambda puppet: math.dist((puppet.x, puppet.y), face.centre)).who


def rises(values):
    """How often a flag goes up."""
    values = list(values)
    return sum(now and not before for before, now in zip([False, *values], values, strict=False))
