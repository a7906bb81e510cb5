"""Drawn people in front of a drawn camera."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cabinet.art.palette import BLUE, CREAM, GOLD, GREEN, PINK, SKY
from cabinet.art.person import PEOPLE, person
from cabinet.graphics.canvas import Canvas
from cabinet.graphics.geometry import Area, faded, rgb
from cabinet.graphics.shapes import box, glow, oval
from cabinet.play.controls import Controller, Controls, InputKind
from cabinet.play.faces import LONGEST_GAP_S, ConsentToken, Face, Picture
from cabinet.vision.close_ups import close_ups
from cabinet.visit.context import CameraView

_PLACES = ((0.37, 0.52), (0.63, 0.55), (0.14, 0.56), (0.86, 0.53))
"""Where each person stands, in shares of the mirrored picture."""
_HEAD = 0.105
"""A head's radius, as a share of the picture's short side."""
_MOST_KEPT = 24
_PICTURES_A_SECOND = 30


class DrawnVisitors:
    """Films whoever has a face among the controllers. It draws, so use it between frames."""

    def __init__(self, canvas: Canvas) -> None:
        self.overrides: dict[int, dict[str, Any]] = {}
        """By id, the fields of a `Face` that no controls can give, such as an obstacle."""
        self._canvas = canvas
        self._consents: dict[int, tuple[ConsentToken, float]] = {}
        """And when each was last seen."""
        self._takes: dict[object, NDArray[np.uint8]] = {}
        self._cut: Picture | None = None
        self._cut_places: object = None

    def camera(self, controllers: Mapping[Controller, Controls], number: int, filmed: bool) -> CameraView:
        people = {who.number: it for who, it in controllers.items() if who.kind is InputKind.FACE}
        consents = self._follow_consents(people, number / _PICTURES_A_SECOND)
        faces = [
            self._face(face_id, controls, consents.get(face_id))._replace(**self.overrides.get(face_id, {}))
            for face_id, controls in people.items()
        ]
        if not filmed:
            return CameraView(True, faces)
        rgba = self._take(people)
        # Cutting out the heads is the costliest part of a tick, and most pictures repeat the last.
        places = [(face.id, face.centre, face.size, face.consent, face.in_doubt) for face in faces]
        if not (self._cut and self._cut.rgba is rgba and self._cut_places == places):
            self._cut, self._cut_places = Picture(number, rgba, 0.0, close_ups(rgba, faces, faces)), places
        return CameraView(True, faces, self._cut._replace(number=number))

    def _follow_consents(self, people: Mapping[int, Controls], now: float) -> dict[int, ConsentToken]:
        unbroken = {who: last for who, last in self._consents.items() if now - last[1] <= LONGEST_GAP_S}
        held = {who: (who, now) for who, controls in people.items() if controls.joining}
        held |= {who: last[0] for who, last in unbroken.items() if who in people}
        self._consents = unbroken | {who: (token, now) for who, token in held.items()}
        return held

    def _face(self, face_id: int, controls: Controls, consent: ConsentToken | None) -> Face:
        screen = self._canvas.screen
        side = 2.2 * _HEAD * screen.short_side
        x, y = _PLACES[face_id % len(_PLACES)]
        return Face(
            face_id,
            (x, y + 0.05 * side / screen.height),
            (0.9 * side / screen.width, side / screen.height),
            controls.steer,
            controls.stick,
            controls.too_far,
            controls.a,
            controls.mouth,
            joining=controls.joining,
            join_progress=float(controls.joining),
            consent=consent,
        )

    def _take(self, people: Mapping[int, Controls]) -> NDArray[np.uint8]:
        mouths = tuple((face_id % len(_PLACES), controls.a) for face_id, controls in people.items())
        key = (self._canvas.pixels, mouths)
        if key not in self._takes:
            if len(self._takes) == _MOST_KEPT:
                del self._takes[next(iter(self._takes))]
            self._takes[key] = self._film(mouths)
        return self._takes[key]

    def _film(self, mouths: tuple[tuple[int, bool], ...]) -> NDArray[np.uint8]:
        canvas, screen = self._canvas, self._canvas.screen
        canvas.begin(canvas.pixels)
        canvas.add(box(screen.inset(-4), rgb(0x4A4580), shade=0.45))
        for index in range(14):
            colour = (GOLD, SKY, PINK, CREAM, GREEN, BLUE)[index % 6]
            x, y = screen.width * (index * 0.381 % 1), screen.height * (0.06 + index * 0.17 % 0.5)
            canvas.add(
                glow(x, y, 260, faded(colour, 0.3)),
                oval(x, y, 40 + index * 23 % 40, faded(colour, 0.22), blur=24),
            )
        radius = _HEAD * screen.short_side
        for place, is_open in mouths:
            x, y = _PLACES[place][0] * screen.width, _PLACES[place][1] * screen.height
            body = Area(x, y + radius * 1.2 + screen.height / 2, radius * 2.9, screen.height)
            canvas.add(person(x, y, radius, mouth=float(is_open), looks=PEOPLE[place]))
            canvas.add(box(body, PEOPLE[place].shirt, radius * 0.9, shade=0.3))
        canvas.finish()
        # A camera's picture is not mirrored.
        return np.ascontiguousarray(canvas.read()[:, ::-1])
