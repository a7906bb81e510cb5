"""The real scenes behind the real tracker, all in one process and on a fake clock."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from cabinet.inputs.faces import Faces
from cabinet.lab.gallery.rehearsal import Rehearsal
from cabinet.play.command import TICKS_PER_S
from cabinet.play.faces import Picture
from cabinet.vision.close_ups import close_ups
from cabinet.vision.settings import CameraSettings, FaceSettings
from cabinet.visit.context import CameraView
from tests.vision.puppets import HEIGHT, Puppet, Room

RATE = 15


@dataclass(frozen=True)
class Marked(Puppet):
    """Has a spot between the eyes: too small to change their looks, but plain in any picture of them."""

    def paint(self, rgba, now):
        super().paint(rgba, now)
        (x, y), size = self._middle(now), self.size * HEIGHT
        cv2.circle(rgba, (round(x), round(y - 0.12 * size)), round(0.07 * size), (0, 0, 0, 255), -1)


def has_the_mark(square):
    side = len(square)
    return (
        square[round(0.3 * side) : side // 2, round(0.45 * side) : round(0.55 * side), :3].max(axis=2).min()
        < 40
    )


def lively(puppet):
    """Glances about, so that no bot takes their seat."""
    return lambda t: puppet.but(yaw=-14 * (t % 3 > 2.6))


def prying(puppet):
    """Talks, says yes and asks for a GIF, over and over, but never chomps."""

    def part(t):
        yaw, pitch = ((0, 0), (0, -12), (0, 0), (16, 0))[np.searchsorted((0.8, 2.4, 3.0), t % 4.6)]
        return puppet.but(yaw=yaw, pitch=pitch, gap=0.03 + 0.03 * math.sin(20 * t))

    return part


class WatchedRoom(Rehearsal):
    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.camera = False  # The tracker takes the drawn camera's place.
        self.room = Room(RATE)
        self.faces = Faces(CameraSettings(source="none"), FaceSettings())
        self.local = {}
        self.after_each_tick = lambda: None
        self._parts, self._began = (), 0

    def stand(self, *parts):
        """From now on. Each is a puppet, or a function from the seconds since now to one."""
        self._parts, self._began = parts, self.ticks

    def act(self, seconds, *parts):
        self.stand(*parts)
        self.wait(seconds)

    def chomp(self, puppet, *others):
        self.act(1.4, puppet, *others)
        self.act(1.0, puppet.but(gap=0.35), *others)
        self.act(0.2, puppet, *others)

    def tick(self):
        if self.ticks % (TICKS_PER_S // RATE) == 0:
            self._film()
        self.controllers = self.local | self.faces.tick()
        super().tick()
        self.after_each_tick()

    def close(self):
        super().close()
        self.faces.close()

    def _film(self):
        seated = frozenset(seat.face_id for seat in self.context.seating.seats.values()) - {None}
        self.room.crowd.seated = seated
        self.faces.seated(seated)
        since_s = (self.ticks - self._began) / TICKS_PER_S
        rgba, faces = self._track([part(since_s) if callable(part) else part for part in self._parts])
        self.faces._set_faces(faces)
        wanted = [face for face in faces if face.id in self.flow.scene.filmed]
        self.devices.view = CameraView(
            True, faces, Picture(self.ticks, rgba, 0.0, close_ups(rgba, wanted, faces))
        )

    def _track(self, people):
        (seen,) = self.room.play(1 / RATE, *people)
        return self.room._engine._rgba, list(seen.values())
