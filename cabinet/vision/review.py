"""Runs the game's tracker over a video file, for `cabinet track`."""

import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path

from cabinet.play.command import Direction
from cabinet.play.faces import Face
from cabinet.vision.cameras.video import read_video
from cabinet.vision.engines.choice import open_engine
from cabinet.vision.frames import Pixels
from cabinet.vision.people.crowd import Crowd
from cabinet.vision.settings import CameraSettings, FaceSettings
from cabinet.vision.tracker import Tracker


@dataclass(frozen=True, slots=True)
class TrackedFrame:
    at: float
    cpu_ms: float
    rgba: Pixels
    faces: Sequence[Face]

    def as_json(self) -> dict[str, object]:
        return {
            "t": round(self.at, 3),
            "cpu_ms": round(self.cpu_ms, 3),
            "faces": [
                {
                    "id": face.id,
                    "x": round(face.centre[0], 4),
                    "y": round(face.centre[1], 4),
                    "steer": face.steer and face.steer.name.lower(),
                    "mouth_open": face.mouth_open,
                    "may_play": face.may_play,
                    "joining": face.joining,
                    "lean": [round(amount, 3) for amount in face.lean],
                }
                for face in self.faces
            ],
        }


def track_video(path: Path, camera: CameraSettings, faces: FaceSettings) -> Iterator[TrackedFrame]:
    """Every frame in order. The file is taken to be upright, however the cabinet's camera is mounted."""
    shots = read_video(path)
    # A bad file is refused before the engine has printed anything.
    first = next(shots)
    with closing(open_engine(camera)) as engine:
        tracker = Tracker(engine, Crowd(faces))
        for shot in chain([first], shots):
            rgba = shot.rgba()
            began = time.process_time()
            seen = tracker.track(rgba, shot.taken_at)
            yield TrackedFrame(shot.taken_at, 1000 * (time.process_time() - began), rgba, seen)


@dataclass(slots=True)
class Visit:
    """What one person did in a video."""

    first_at: float
    last_at: float = 0.0
    frames: int = 0
    may_play: bool = False
    chomps: int = 0
    joins: int = 0
    turns: Counter[Direction] = field(default_factory=Counter)
    _before: Face | None = None

    def add(self, face: Face, at: float) -> None:
        before = self._before or Face(face.id, face.centre, face.size)
        self.last_at, self._before = at, face
        self.frames += 1
        self.may_play |= face.may_play
        self.chomps += face.mouth_open and not before.mouth_open
        self.joins += face.joining and not before.joining
        if face.steer and face.steer != before.steer:
            self.turns[face.steer] += 1


@dataclass(slots=True)
class Summary:
    frames: int = 0
    last_at: float = 0.0
    cpu_ms: float = 0.0
    visits: dict[int, Visit] = field(default_factory=dict)

    def add(self, frame: TrackedFrame) -> None:
        self.frames += 1
        self.last_at = frame.at
        self.cpu_ms += frame.cpu_ms
        for face in frame.faces:
            self.visits.setdefault(face.id, Visit(frame.at)).add(face, frame.at)
