"""The mirrored camera picture behind everything, or the venue's picture, or a night sky."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, lru_cache

from cabinet.art.easing import towards
from cabinet.art.venue_palette import Palette
from cabinet.graphics.canvas import Canvas
from cabinet.graphics.geometry import Area, Colour
from cabinet.graphics.painter import Batch, Material
from cabinet.graphics.shapes import pack
from cabinet.graphics.textures import Crop, Pixels
from cabinet.play.faces import Face, Picture

CAMERA = "camera"
_GRID = 10
_SKY = Material("backdrop", "backdrop", None, (f"GRID {_GRID}",), 6 * _GRID**2, "triangles", "opaque")
_PICTURE = replace(_SKY, texture=CAMERA, defines=(*_SKY.defines, "PICTURE"))
_VENUE = "background"
_VENUE_PICTURE = replace(_PICTURE, texture=_VENUE)
_VENUE_GAIN = 2.0
"""It is dimmed already. The sky that is left at a menu's brightness ties it to the palette."""
_SPOTS_APART = 136.0
_FOLLOW_RATE = 3.0
_FEATHER = 0.16
_METERED_EVERY = 4
_WHOLE = Area(0.5, 0.5, 1.0, 1.0)


class Backdrop:
    """Where the screen crops the picture, the crop follows the players, and widens until they fit."""

    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self._picture: Picture | None = None
        self._venue_picture: Pixels | None = None
        self._version = object()
        self._drawn_whole = False
        self._brightnesses: dict[int, float] = {}
        """By face, from the last few pictures."""
        self.shape = 16 / 9
        """The picture's width to its height."""
        self._opacity = 0.0
        self._seen = Area(0.5, 0.5, 0.0, 0.0)
        """The part of the mirrored picture that fills the screen, in shares of the picture."""

    @property
    def has_picture(self) -> bool:
        return self._picture is not None

    def set_venue_picture(self, pixels: Pixels | None) -> None:
        """It takes the camera's place behind everything."""
        if pixels is not None and pixels is not self._venue_picture:
            self._canvas.textures.write(_VENUE, pixels)
        self._venue_picture = pixels

    def update(
        self, picture: Picture | None, keep_in_view: Sequence[Face], shown: bool, seconds: float
    ) -> None:
        """Call it in every frame, since a picture is good for one only."""
        if picture and not (self._picture and self._picture.number == picture.number):
            self._version = object()
            if (
                not self._picture
                or picture.number // _METERED_EVERY != self._picture.number // _METERED_EVERY
            ):
                self._brightnesses.clear()
            self.shape = picture.rgba.shape[1] / picture.rgba.shape[0]
        elif not picture and self._picture:
            self._canvas.textures.wipe(CAMERA)
        self._picture, self._drawn_whole = picture, False
        self._opacity = towards(self._opacity, 1.0, 6.0, seconds) if picture and shown else 0.0
        self._follow(keep_in_view, seconds)

    def draw(self, brightness: float, drifting: bool, palette: Palette) -> None:
        """A sky that is `drifting` moves with the canvas's clock."""
        screen, sky = self._canvas.screen, (palette.sky_top, palette.sky_bottom)
        if self._venue_picture is not None:
            height, width, _ = self._venue_picture.shape
            weight = min(1.0, brightness * _VENUE_GAIN)
            self._canvas.background(_VENUE_PICTURE, _filling(screen, width / height, sky, weight))
            return
        if self._picture and self._opacity:
            self._canvas.textures.stream(CAMERA, self._picture.rgba, self._version)
            self._drawn_whole = True
        # Rounded, so that what has all but settled is not sent again.
        opacity, brightness = round(self._opacity, 3), round(brightness, 3)
        self._canvas.background(*_packed(screen, self._seen, sky, opacity, brightness, drifting))

    def cut_out(self, face: Face) -> tuple[Crop, float]:
        """A square of the texture `CAMERA` that takes in brow and chin, and its brightness from 0 to 1.

        Call it in each frame that draws the square. Rows that nothing draws are not uploaded.
        """
        assert self._picture
        (x, y), half = face.centre, face.size[1] * 0.63
        if (brightness := self._brightnesses.get(face.id)) is None:
            brightness = self._brightnesses[face.id] = _brightness(self._picture.rgba, 1 - x, y, half)
        if not self._drawn_whole:
            self._canvas.textures.stream(CAMERA, self._picture.rgba, self._version, y - half, y + half)
        # The texture is not mirrored, so the square runs backwards.
        return (1 - x + half / self.shape, y - half, 1 - x - half / self.shape, y + half), brightness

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


# With the cached brightnesses, this saves about 45 µs a frame.
@lru_cache(maxsize=1)
def _packed(
    screen: Area, seen: Area, sky: tuple[Colour, Colour], opacity: float, brightness: float, drifting: bool
) -> tuple[Material, bytes, Batch]:
    """See `backdrop.glsl`. The texture is not mirrored."""
    feather = min(_FEATHER, seen.height - 1)
    columns = math.ceil(screen.width / _SPOTS_APART) + 2
    rows = 2 * math.ceil(screen.height / _SPOTS_APART) + 4
    form = (columns, _SPOTS_APART, drifting, feather if feather > 1e-3 else 0.0)
    crop = (1 - seen.left, seen.top, 1 - seen.right, seen.bottom)
    instance = pack(0, 0, 0, 0, *form, *sky[1][:3], opacity, *sky[0][:3], brightness, *crop)
    return _PICTURE if opacity else _SKY, instance, (_spot_material(columns * rows), [instance])


@lru_cache(maxsize=1)
def _filling(screen: Area, shape: float, sky: tuple[Colour, Colour], weight: float) -> bytes:
    """The middle of a picture of this width to height, over the whole screen."""
    wider = shape * screen.height / screen.width
    seen = Area(0.5, 0.5, min(1.0, 1 / wider), min(1.0, wider))
    crop = (seen.left, seen.top, seen.right, seen.bottom)
    return pack(*[0] * 8, *sky[1][:3], 1.0, *sky[0][:3], weight, *crop)


@cache
def _spot_material(count: int) -> Material:
    return Material("spots", "round", vertices=6 * count, topology="triangles")


def _inside(centre: float, length: float) -> float:
    return 0.5 if length >= 1 else min(max(centre, length / 2), 1 - length / 2)


def _brightness(rgba: Pixels, x: float, y: float, half: float) -> float:
    """By the green of the brow and cheeks, which in skin is a little darker than its grey."""
    rows, columns, _ = rgba.shape
    aside, at = half * 0.28 * rows, rgba.item
    left, right = _nearest(x * columns - aside, columns), _nearest(x * columns + aside, columns)
    brow, cheeks = _nearest((y - half * 0.52) * rows, rows), _nearest((y + half * 0.08) * rows, rows)
    return (at(brow, left, 1) + at(brow, right, 1) + at(cheeks, left, 1) + at(cheeks, right, 1)) / (4 * 240)


def _nearest(place: float, length: int) -> int:
    return 0 if place < 0 else length - 1 if place >= length else int(place)
