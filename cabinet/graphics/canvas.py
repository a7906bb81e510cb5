"""Collects one frame's drawing, in order, and batches it."""

import math
import struct
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any, TypeVar

import numpy as np
import zengl
from numpy.typing import NDArray

from cabinet.graphics import lettering
from cabinet.graphics.atlas import ATLAS
from cabinet.graphics.geometry import CLEAR, SHORT_SIDE, WHITE, Area, Colour, uncovered
from cabinet.graphics.painter import Batch, Material, Painter
from cabinet.graphics.shapes import Panel, pack
from cabinet.graphics.textures import SHEET, WHOLE, Crop, Textures

T = TypeVar("T")

SAFE_SHARE = 0.9
"""Some TVs crop 5% from every edge."""
_SHAPES = Material("shape", "shape", "atlas", batches=10)
_FLAT = Material("shape", "flat", defines=("FLAT",), batches=5)
_LETTERS = Material("shape", "letter", "atlas", batches=5)
_ROUND = Material("shape", "round", defines=("ROUND",), vertices=8, batches=4)
_COVER = Material("cover", "cover", "cover", blend="opaque")
_pack_corners = struct.Struct("4f").pack
_SMALL_PICTURES_A_FRAME = 5
_LARGE_SIZE, _LARGE_AREA = 120.0, 60_000.0
"""Such text is worth a draw call of its own, as the shader for letters alone has half the work."""
_CLOCKWISE = {0: (1, 0, 0, 1), 90: (0, -1, 1, 0), 180: (-1, 0, 0, -1), 270: (0, 1, -1, 0)}


class Canvas:
    """Later things cover earlier ones. Each run of things that share a `Material` is one draw call."""

    def __init__(self, gl: zengl.Context, on_screen: bool) -> None:
        self.gl = gl
        self.textures = Textures(gl)
        self.pixels = (0, 0)
        """The size of the upright picture."""
        self.screen = self.safe = Area(0, 0, 0, 0)
        self.draw_calls = self.triangles = 0
        """This frame's so far. Code that draws through `gl` adds its own."""
        self.written: list[tuple[str, Area]] | None = None
        """Set it to a list to learn where each line of text went."""
        self.clock_s = 0.0
        """The time that living stamps are drawn at."""
        self._rotation = 0
        self._batches: list[Batch] = []
        self._material: Material | None = None
        self._instances: list[bytes] = []
        """These two are the last batch."""
        self._background: list[Batch] = []
        self._under: list[bytes] = []
        """The flat parts of the panels that lie on the background."""
        self._solids: list[Area] = []
        self._paint_cover: Callable[[], None] | None = None
        self._kept: dict[str, Any] = {}
        self._on_screen = Painter(gl, None) if on_screen else None
        self._off_screen: tuple[Painter, zengl.Image] | None = None

    def aim(self, pixels: tuple[int, int], rotation: int = 0) -> None:
        """Set the screen's size, as the computer sees it."""
        upright = (pixels[1], pixels[0]) if rotation % 180 else pixels
        if (upright, rotation) != (self.pixels, self._rotation):
            self._resize(upright, rotation, pixels)

    def begin(self, pixels: tuple[int, int], rotation: int = 0) -> None:
        self.aim(pixels, rotation)
        self._start_afresh()
        self.draw_calls = self.triangles = 0

    def add(self, *shapes: bytes) -> None:
        """Draw what the functions in `shapes` return."""
        (self._instances if self._material is _SHAPES else self.batch(_SHAPES)).extend(shapes)

    def add_flat(self, *shapes: bytes) -> None:
        """Halos, and boxes with no rim, rounding or smoothed edge, for a quarter of the work in `add`."""
        self.batch(_FLAT).extend(shapes)

    def add_round(self, *shapes: bytes) -> None:
        """Glows, and discs with no rim or blur, for half of the work in `add`."""
        self.batch(_ROUND).extend(shapes)

    def add_panels(self, *panels: Panel, on_background: bool = False) -> None:
        """They must not overlap. The background is not painted behind them.

        The middles of all that lie `on_background` share one draw call, as they go under everything else.
        """
        for flat, _, solid in panels:
            (self._under if on_background else self.batch(_FLAT)).append(flat)
            self._solids.append(solid)
        for panel in panels:
            self.add(panel.edge)

    def background(self, material: Material, instance: bytes, *decoration: Batch) -> None:
        """Fill the screen, in place of all so far.

        `instance` is drawn for each part that no panel hides, with that part's corners as its first vector.
        """
        self._start_afresh()
        self._background = [(material, [instance]), *decoration]

    def batch(self, material: Material) -> list[bytes]:
        """The list to which instances of `material` are appended."""
        if material is not self._material:
            self._material, self._instances = material, []
            self._batches.append((material, self._instances))
        return self._instances

    def text(
        self,
        text: str,
        x: float,
        y: float,
        size: float,
        colour: Colour = WHITE,
        *,
        align: float = 0.0,
        max_width: float = float("inf"),
        rim: float = 0.0,
        rim_colour: Colour = CLEAR,
        fleeting: bool = False,
    ) -> Area:
        """One line, shrunk to `max_width`. `align` is -1 to start at `x` and 1 to end there; `rim` is in ems.

        Text that may lie over other text, such as a label, is `fleeting` and is left out of `written`.
        """
        line = lettering.line(text, x, y, size, colour, align, max_width, rim, rim_colour, kept=False)
        self.label(line, fleeting=fleeting)
        return line.area

    def label(self, label: lettering.Label, *, fleeting: bool = False) -> None:
        shapes, _, (_, _, width, size), bare = label
        if bare and (size >= _LARGE_SIZE or width * size >= _LARGE_AREA or self._material is _LETTERS):
            self.batch(_LETTERS).append(shapes)
        else:
            self.batch(_SHAPES).append(shapes)
        if self.written is not None and not fleeting:
            self.written.append((label.text, label.area))

    def picture(
        self,
        slot: str,
        rgba: NDArray[np.uint8],
        area: Area,
        *,
        crop: Crop = WHOLE,
        radius: float = 0.0,
        angle: float = 0.0,
        tint: Colour = WHITE,
        smooth: bool = True,
    ) -> None:
        """Draw pixels. They are uploaded to `slot` only when given as a different array from last time."""
        texture, (left, top, right, bottom) = self.textures.show(slot, rgba)
        wide, high = right - left, bottom - top
        crop = (left + crop[0] * wide, top + crop[1] * high, left + crop[2] * wide, top + crop[3] * high)
        self.batch(_picture_material(texture)).append(
            pack(
                area.x,
                area.y,
                area.width / 2,
                area.height / 2,
                0,
                angle,
                radius,
                not smooth,
                *tint,
                *CLEAR,
                *crop,
            )
        )

    def cover(
        self, image: zengl.Image, paint: Callable[[], None], wide: float = 1.0, high: float = 1.0
    ) -> None:
        """Fill the screen with an image, or with these shares of its sides, from its origin.

        `paint` draws it through `gl` as the frame is finished. The driver's work empties the processor's
        caches, so in the middle of a frame it would slow all the Python that follows.
        """
        self.textures.borrow("cover", image)
        left, right = _centred(wide, image.size[0], self.pixels[0])
        bottom, top = _centred(high, image.size[1], self.pixels[1])
        self.background(_COVER, pack(*[0] * 16, left, top, right, bottom))
        self._paint_cover = paint

    def kept(self, key: str, make: Callable[[], T]) -> T:
        """Make something once for as long as this canvas, and so its GL context, lasts."""
        if key not in self._kept:
            self._kept[key] = make()
        made: T = self._kept[key]
        return made

    def forget(self) -> None:
        """The GL context is closing, so nothing is left to wipe or release."""
        self.textures.forget()
        self._on_screen = self._off_screen = self._paint_cover = None

    def finish(self) -> None:
        ground = self._background
        if ground:
            (material, (instance,)), *decoration = ground
            parts = _uncovered_parts(self.pixels, *self._solids)
            ground = [(material, [part + instance[len(part) :] for part in parts]), *decoration]
        self._batches[:0] = [*ground, (_FLAT, self._under)] if self._under else ground
        self._background, self._under = [], []
        self.draw_calls += len(self._batches)
        self._paint(*((self._on_screen, None) if self._on_screen else self._upright()))

    def read(self) -> NDArray[np.uint8]:
        """The finished frame as upright RGBA rows."""
        painter, image = self._upright()
        if self._on_screen:
            # Frames go straight to the screen, to spare a Pi the copy, and zengl cannot read that.
            self._paint(painter, image)
        return np.frombuffer(image.read(), np.uint8).reshape(self.pixels[1], self.pixels[0], 4)[::-1]

    def _start_afresh(self) -> None:
        self._background, self._under, self._solids = [], [], []
        self._batches, self._material, self._paint_cover = [], None, None

    def _paint(self, painter: Painter, target: zengl.Image | None) -> None:
        self.gl.new_frame(clear=False)
        self.textures.grow("atlas", ATLAS.pixels, ATLAS.progress)
        self.textures.upload()
        pipelines = painter.load(self._batches, self.textures, self.clock_s)
        if paint_cover := self._paint_cover:
            self._paint_cover = None
            paint_cover()
        # A tiled GPU reads back every tile of a target that is not cleared.
        if target:
            target.clear()
        else:
            self.gl.new_frame(reset=False, clear=True)
        for pipeline in pipelines:
            pipeline.render()
        self.gl.end_frame()

    def _upright(self) -> tuple[Painter, zengl.Image]:
        if self._off_screen is None:
            image = self.gl.image(self.pixels, "rgba8unorm")
            image.clear_value = (0.0, 0.0, 0.0, 1.0)
            self._off_screen = (Painter(self.gl, image), image)
            self._off_screen[0].aim(self._view(0), self.pixels)
        return self._off_screen

    def _resize(self, upright: tuple[int, int], rotation: int, pixels: tuple[int, int]) -> None:
        self.pixels, self._rotation = upright, rotation
        self.screen = screen_area(upright)
        self.safe = self.screen.scaled(SAFE_SHARE)
        if self._on_screen:
            self._on_screen.aim(self._view(rotation), pixels)
        if self._off_screen:
            self._off_screen[0].release()
            self.gl.release(self._off_screen[1])
            self._off_screen = None

    def _view(self, rotation: int) -> bytes:
        units_per_pixel = SHORT_SIDE / min(self.pixels)
        return struct.pack(
            "8f", *_CLOCKWISE[rotation], self.screen.width, self.screen.height, units_per_pixel, 0
        )


def screen_area(pixels: tuple[int, int]) -> Area:
    width, height = (side * SHORT_SIDE / min(pixels) for side in pixels)
    return Area(width / 2, height / 2, width, height)


@cache
def _picture_material(texture: str) -> Material:
    batches = _SMALL_PICTURES_A_FRAME if texture == SHEET else 1
    return Material("picture", "picture", texture, blend="straight", batches=batches)


@lru_cache(maxsize=4)
def _uncovered_parts(pixels: tuple[int, int], *solids: Area) -> list[bytes]:
    """Their edges lie between pixels, so they meet without a crack."""
    pixel = SHORT_SIDE / min(pixels)
    holes = [
        (math.ceil(it.left / pixel), math.ceil(it.top / pixel), int(it.right / pixel), int(it.bottom / pixel))
        for it in solids
        if it.short_side > 2 * pixel
    ]
    return [_pack_corners(*(side * pixel for side in part)) for part in uncovered(pixels, holes)]


def _centred(share: float, texels: int, pixels: int) -> tuple[float, float]:
    """Where the screen's edges lie in a texture, so that no pixel reads a texel past `share`."""
    half_pixel = (share * texels - 1) / max(pixels - 1, 1) / 2
    return (0.5 - half_pixel) / texels, share - (0.5 - half_pixel) / texels
