"""From a picture to the faces in it. The game and `cabinet track` both use this."""

from cabinet.core.faces import Face
from cabinet.vision.engines.engine import MOST_FACES, Engine
from cabinet.vision.frames import Pixels
from cabinet.vision.people.crowd import Crowd
from cabinet.vision.people.looks import looks_of
from cabinet.vision.people.reading import read


class Tracker:
    def __init__(self, engine: Engine, crowd: Crowd) -> None:
        self._engine = engine
        self._crowd = crowd

    def track(self, rgba: Pixels, now: float) -> list[Face]:
        """Everyone who is followed, best claim to a seat first."""
        readings = [read(landmarks) for landmarks in self._engine.look(rgba, now)]
        seen = [(reading, looks_of(rgba, reading.place)) for reading in readings]
        faces = self._crowd.see(seen, now, rgba.shape[1], rgba.shape[0])
        if len(faces) > MOST_FACES:
            self._engine.follow_only(list(faces)[:MOST_FACES])
        return list(faces.values())[:MOST_FACES]
