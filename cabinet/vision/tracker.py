"""From a picture to the faces in it. The game and `cabinet track` both use this."""

from cabinet.core.faces import Face
from cabinet.vision.engines.engine import Engine
from cabinet.vision.frames import Pixels
from cabinet.vision.people.crowd import Crowd
from cabinet.vision.people.reading import read


class Tracker:
    def __init__(self, engine: Engine, crowd: Crowd) -> None:
        self._engine = engine
        self._crowd = crowd

    def track(self, rgba: Pixels, now: float) -> list[Face]:
        """Everyone who is followed, best claim to a seat first."""
        seen = [read(landmarks) for landmarks in self._engine.look(rgba, now)]
        faces = self._crowd.see(seen, rgba, now)
        if len(faces) < len(seen):
            self._engine.follow_only(list(faces))
        return list(faces.values())
