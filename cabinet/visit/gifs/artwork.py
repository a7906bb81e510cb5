"""Puts a head on a sunburst: a square card to take home, and a disc for the cabinet's screen."""

from collections.abc import Sequence

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageOps

from cabinet.art.palette import CREAM, GOLD, INK
from cabinet.graphics import rasters
from cabinet.graphics.geometry import WHITE, Colour, mixed
from cabinet.graphics.lettering import fit
from cabinet.visit.gifs.messages import DISC_SIDE, SIDE, Branding

_FINE = 3
"""Pillow draws shapes with jagged edges, so they are drawn this much larger and scaled down."""
_RAYS = 14
_BAND, _GAP = 60, 12
_LOGO_HEIGHT, _TITLE_HEIGHT = 44, 40


def cards(heads: Sequence[Image.Image], colour: Colour, caption: str, brand: Branding) -> list[Image.Image]:
    band = _band(brand)
    high = SIDE - (band.height if band else 0)
    back, front = _sunburst(SIDE, high // 2, colour), Image.new("RGBA", (SIDE, SIDE))
    if band:
        front.paste(band, (0, high))
    score = _lettered(caption, CREAM, (124, 52)).rotate(9, Image.Resampling.BICUBIC, expand=True)
    score = _bordered(score, INK, 5)
    front.alpha_composite(score, (SIDE - score.width - 6, high - score.height - 6))
    return [_layered(back, head, (SIDE - 70, high - 36), high // 2, front).convert("RGB") for head in heads]


def discs(heads: Sequence[Image.Image], colour: Colour) -> list[Image.Image]:
    fine, room = DISC_SIDE * _FINE, round(DISC_SIDE * 0.84)
    whole, rim, inside = (
        (0, 0, fine - 1, fine - 1),
        Image.new("RGBA", (fine, fine)),
        Image.new("L", (fine, fine)),
    )
    ImageDraw.Draw(rim).ellipse(whole, outline=_levels(INK), width=fine // 42)
    ImageDraw.Draw(inside).ellipse(whole, 255)
    back, rim = _sunburst(DISC_SIDE, DISC_SIDE // 2, colour), rim.reduce(_FINE)
    made = [_layered(back, head, (room, room), DISC_SIDE // 2, rim) for head in heads]
    inside = inside.reduce(_FINE)
    for disc in made:
        disc.putalpha(inside)
    return made


def _levels(colour: Colour) -> tuple[int, ...]:
    return tuple(round(channel * 255) for channel in colour[:3])


def _layered(
    back: Image.Image, head: Image.Image, room: tuple[int, int], middle: int, front: Image.Image
) -> Image.Image:
    head = ImageOps.contain(head, room, Image.Resampling.BICUBIC)
    head = _bordered(_bordered(head, WHITE, back.width // 64), INK, back.width // 128)
    whole = back.copy()
    whole.alpha_composite(head, ((back.width - head.width) // 2, middle - head.height // 2))
    whole.alpha_composite(front)
    return whole


def _sunburst(side: int, middle: int, colour: Colour) -> Image.Image:
    fine, y = side * _FINE, middle * _FINE
    burst = Image.new("RGBA", (fine, fine), _levels(colour))
    draw, light, step = ImageDraw.Draw(burst), _levels(mixed(colour, WHITE, 0.35)), 360 / _RAYS
    for ray in range(_RAYS):
        draw.pieslice((-fine / 2, y - fine, fine * 1.5, y + fine), ray * step, (ray + 0.5) * step, light)
    return burst.reduce(_FINE)


def _bordered(picture: Image.Image, colour: Colour, width: int) -> Image.Image:
    """With a line all round it, as a sticker has."""
    picture = ImageOps.expand(picture, width + 1)
    outside = (np.asarray(picture.getchannel("A")) < 128).astype(np.uint8)
    distance = cv2.GaussianBlur(cv2.distanceTransform(outside, cv2.DIST_L2, 5), (0, 0), 1)
    border = Image.new("RGBA", picture.size, _levels(colour))
    border.putalpha(Image.fromarray((np.clip(width + 0.5 - distance, 0, 1) * 255).astype(np.uint8)))
    return Image.alpha_composite(border, picture)


def _lettered(text: str, colour: Colour, room: tuple[int, int]) -> Image.Image:
    """As large as fits, on more lines if that is much larger."""
    lines, _ = fit(text, room[0], room[1] * 1.4, room[1])
    rows = [rasters.line_mask(line, 2 * room[1]) for line in lines]
    wide, gap = max(row.shape[1] for row in rows), room[1] // 4 * (len(rows) > 1)
    spare = [wide - row.shape[1] for row in rows]
    mask = Image.fromarray(
        np.vstack([np.pad(row, ((0, gap), (n // 2, n - n // 2))) for row, n in zip(rows, spare, strict=True)])
    )
    mask.thumbnail(room, Image.Resampling.LANCZOS)
    letters = Image.new("RGBA", mask.size, _levels(colour))
    letters.putalpha(mask)
    return letters


def _band(brand: Branding) -> Image.Image | None:
    """The logo and the title, side by side. A dark logo arrives on a plate of its own."""
    parts, room = [], SIDE - 2 * _GAP
    if brand.logo is not None:
        most = (room * 2 // 5 if brand.title else room, _LOGO_HEIGHT)
        logo = ImageOps.contain(Image.fromarray(brand.logo), most, Image.Resampling.LANCZOS)
        parts.append(logo)
        room -= logo.width + _GAP
    if brand.title:
        parts.append(_lettered(brand.title, GOLD, (room, _TITLE_HEIGHT)))
    if not parts:
        return None
    band = Image.new("RGBA", (SIDE, _BAND), _levels(INK))
    left = (SIDE - sum(part.width + _GAP for part in parts) + _GAP) // 2
    for part in parts:
        band.alpha_composite(part, (left, (_BAND - part.height) // 2))
        left += part.width + _GAP
    return band
