"""The mirrored camera picture behind everything, or a night sky where there is none."""

from collections.abc import Sequence
from functools import lru_cache

from cabinet.art.easing import towards
from cabinet.art.palette import DUSK, NIGHT
from cabinet.core.faces import Face, Picture
from cabinet.graphics.canvas import Canvas
from cabinet.graphics.geometry import Area
from cabinet.graphics.painter import Material
from cabinet.graphics.shapes import pack
from cabinet.graphics.textures import BLANK, Crop

CAMERA = "camera"
_MATERIAL = Material("backdrop", CAMERA, opaque=True)
_DUSK, _NIGHT = DUSK[:3], NIGHT[:3]
_FOLLOW_RATE = 3.0
_FEATHER = 0.16
_WHOLE = Area(0.5, 0.5, 1.0, 1.0)


class Backdrop:
    """Where the screen crops the picture, the crop follows the players, and widens until they fit."""

    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self._number: int | None = None
        self.shape = 16 / 9
        """The picture's width to its height."""
        self._opacity = 0.0
        self._seen = Area(0.5, 0.5, 0.0, 0.0)
        """The part of the mirrored picture that fills the screen, in shares of the picture."""
        if CAMERA not in canvas.textures.images:
            canvas.textures.write(CAMERA, BLANK)

    @property
    def has_picture(self) -> bool:
        return self._number is not None

    def update(
        self, picture: Picture | None, keep_in_view: Sequence[Face], shown: bool, seconds: float
    ) -> None:
        if picture and picture.number != self._number:
            self._canvas.textures.write(CAMERA, picture.rgba)
            self.shape = picture.rgba.shape[1] / picture.rgba.shape[0]
        elif not picture and self.has_picture:
            self._canvas.textures.wipe(CAMERA)
        self._number = picture.number if picture else None
        self._opacity = towards(self._opacity, 1.0, 6.0, seconds) if picture and shown else 0.0
        self._follow(keep_in_view, seconds)

    def draw(self, brightness: float, time_s: float) -> None:
        x, y, _, _ = self._canvas.screen
        feather, crop = _framing(self._seen)
        seconds, opacity = time_s % 3600, self._opacity
        self._canvas.batch(_MATERIAL).append(
            pack(x, y, x, y, 0, 0, seconds, feather, *_DUSK, opacity, *_NIGHT, brightness, *crop)
        )

    def place_of(self, face: Face) -> Area:
        """Where a face is on the screen."""
        screen, seen = self._canvas.screen, self._seen
        across, down = screen.width / seen.width, screen.height / seen.height
        (x, y), (width, height) = face.centre, face.size
        return Area((x - seen.left) * across, (y - seen.top) * down, width * across, height * down)

    def _follow(self, faces: Sequence[Face], seconds: float) -> None:
        screen = self._canvas.screen
        height_per_width = self.shape * screen.height / screen.width
        if abs(height_per_width - 1) < 1e-3:
            self._seen = _WHOLE
            return
        narrowest = min(1.0, 1 / height_per_width)
        left = min((face.centre[0] - face.size[0] * 0.8 for face in faces), default=0.5)
        right = max((face.centre[0] + face.size[0] * 0.8 for face in faces), default=0.5)
        y = sum(face.centre[1] for face in faces) / len(faces) if faces else 0.5
        width = max(narrowest, towards(self._seen.width, min(1.0, right - left), _FOLLOW_RATE, seconds))
        height = width * height_per_width
        self._seen = Area(
            _inside(towards(self._seen.x, (left + right) / 2, _FOLLOW_RATE, seconds), width),
            _inside(towards(self._seen.y, y, _FOLLOW_RATE, seconds), height),
            width,
            height,
        )


@lru_cache(maxsize=1)
def _framing(seen: Area) -> tuple[float, Crop]:
    """How widely the picture's edge is feathered, and its corners in the texture, which is not mirrored."""
    feather = min(_FEATHER, seen.height - 1)
    return feather if feather > 1e-3 else 0.0, (1 - seen.left, seen.top, 1 - seen.right, seen.bottom)


def _inside(centre: float, length: float) -> float:
    return 0.5 if length >= 1 else min(max(centre, length / 2), 1 - length / 2)
