"""From a picture to the faces in it. The game and `cabinet track` both use this."""

from typing import NamedTuple

from cabinet.play.faces import Face
from cabinet.vision.engines.engine import Engine, Priority
from cabinet.vision.frames import Pixels
from cabinet.vision.people.crowd import Crowd
from cabinet.vision.people.reading import read


class Tracked(NamedTuple):
    rgba: Pixels
    at: float
    faces: list[Face]
    """Everyone who is followed, best claim to a seat first."""
    measured: list[Face]
    """Those whose boxes are from this very picture. The others are as they were last seen."""


class Tracker:
    def __init__(self, engine: Engine, crowd: Crowd) -> None:
        self._engine = engine
        self._crowd = crowd
        self._ids: dict[int, int] = {}
        """Whose face each of the engine's tracks is."""

    def track(self, rgba: Pixels, now: float) -> list[Face]:
        """The faces in one frame, for an engine with one thread."""
        self._engine.submit(rgba, now, lambda: None)
        tracked = self.collect()
        assert tracked
        return tracked.faces

    def collect(self) -> Tracked | None:
        """The oldest frame that the engine was given, if it has finished it."""
        if not (frame := self._engine.collect()):
            return None
        rgba, now, by_track = frame
        seen = {
            track: read(landmarks, rgba) for track, landmarks in by_track.items() if landmarks is not None
        }
        unmeasured = {
            track: self._ids[track] for track in by_track if track not in seen and track in self._ids
        }
        tracks = [*seen, *unmeasured]
        followed = self._crowd.see(list(seen.values()), rgba, now, list(unmeasured.values()))
        faces = {tracks[index]: face for index, face in followed.items()}
        self._ids = {track: face.id for track, face in faces.items()}
        self._engine.follow({track: self._priority(faces.get(track)) for track in tracks})
        return Tracked(
            rgba, now, list(faces.values()), [face for track, face in faces.items() if track in seen]
        )

    def _priority(self, face: Face | None) -> Priority | None:
        if face is None:
            return None
        if face.id in self._crowd.seated:
            return Priority.PLAYER
        return Priority.JOINING if face.may_play or face.consent else Priority.BYSTANDER
