"""The mirrored camera picture behind everything, or a night sky where there is none."""

import math
from collections.abc import Sequence
from functools import lru_cache

from cabinet.art.easing import towards
from cabinet.art.palette import DUSK, NIGHT
from cabinet.core.faces import Face, Picture
from cabinet.graphics.canvas import Canvas
from cabinet.graphics.geometry import Area
from cabinet.graphics.painter import Material
from cabinet.graphics.shapes import pack
from cabinet.graphics.textures import WHOLE, Crop

CAMERA = "camera"
_GRID = 10
_SKY = Material("backdrop", "backdrop", None, (f"GRID {_GRID}",), 6 * _GRID**2, "triangles", "opaque")
_PICTURE = _SKY._replace(texture=CAMERA, defines=(*_SKY.defines, "PICTURE"))
_SPOTS_APART = 136.0
_DUSK, _NIGHT = DUSK[:3], NIGHT[:3]
_FOLLOW_RATE = 3.0
_FEATHER = 0.16
_WHOLE = Area(0.5, 0.5, 1.0, 1.0)


class Backdrop:
    """Where the screen crops the picture, the crop follows the players, and widens until they fit."""

    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self._picture: Picture | None = None
        self._version = object()
        self.shape = 16 / 9
        """The picture's width to its height."""
        self._opacity = 0.0
        self._seen = Area(0.5, 0.5, 0.0, 0.0)
        """The part of the mirrored picture that fills the screen, in shares of the picture."""

    @property
    def has_picture(self) -> bool:
        return self._picture is not None

    def update(
        self, picture: Picture | None, keep_in_view: Sequence[Face], shown: bool, seconds: float
    ) -> None:
        """Call it in every frame, since a picture is good for one only."""
        if picture and not (self._picture and self._picture.number == picture.number):
            self._version = object()
            self.shape = picture.rgba.shape[1] / picture.rgba.shape[0]
        elif not picture and self._picture:
            self._canvas.textures.wipe(CAMERA)
        self._picture = picture
        self._opacity = towards(self._opacity, 1.0, 6.0, seconds) if picture and shown else 0.0
        self._follow(keep_in_view, seconds)

    def draw(self, brightness: float, time_s: float) -> None:
        feather, crop = _framing(self._seen)
        columns, spots = _spots(self._canvas.screen)
        form = (columns, _SPOTS_APART, time_s % 3400, feather)
        instance = pack(0, 0, 0, 0, *form, *_DUSK, self._opacity, *_NIGHT, brightness, *crop)
        if self._opacity:
            self.use(WHOLE)
        self._canvas.background(_PICTURE if self._opacity else _SKY, instance, (spots, [instance]))

    def use(self, part: Crop) -> None:
        """Say that this frame draws a part of the texture `CAMERA`. No other part is uploaded."""
        if self._picture:
            self._canvas.textures.stream(CAMERA, self._picture.rgba, self._version, part)

    def brightness_of(self, face: Crop) -> float:
        """That of its brow and cheeks, from 0 to 1."""
        assert self._picture
        rgba, (left, top, right, bottom) = self._picture.rgba, face
        height, width, _ = rgba.shape
        total = 0.0
        for down in (0.24, 0.54):
            row = min(max(int((top + (bottom - top) * down) * height), 0), height - 1)
            for across in (0.36, 0.64):
                column = min(max(int((left + (right - left) * across) * width), 0), width - 1)
                red, green, blue, _ = rgba[row, column].tolist()
                total += 0.3 * red + 0.59 * green + 0.11 * blue
        return total / (4 * 255)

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


@lru_cache(maxsize=2)
def _spots(screen: Area) -> tuple[int, Material]:
    """How many lie in a row, and the material whose one instance is all of them."""
    columns, rows = (
        math.ceil(screen.width / _SPOTS_APART) + 2,
        2 * math.ceil(screen.height / _SPOTS_APART) + 4,
    )
    return columns, Material("spots", "round", vertices=6 * columns * rows, topology="triangles")


def _inside(centre: float, length: float) -> float:
    return 0.5 if length >= 1 else min(max(centre, length / 2), 1 - length / 2)
