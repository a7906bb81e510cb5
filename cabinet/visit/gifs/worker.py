"""The GIF process: it tints, captions and encodes, all in memory."""

import io
import os
from collections.abc import Sequence

import font_fredoka_one
from PIL import Image, ImageChops, ImageDraw, ImageEnhance, ImageFont

from cabinet.art.palette import CREAM, INK, SEAT_COLOURS
from cabinet.core.link import Link
from cabinet.graphics.geometry import Colour
from cabinet.visit.gifs.messages import FRAME_MS, FREEZE, SIDE, Delivery, Order, Snapshot

_SQUARE = (SIDE, SIDE)
_FINE = 4 * SIDE
"""Pillow draws circles with jagged edges, so they are drawn this large and scaled down."""
_TINT = 0.55
_LIFTED_SHADOWS = [round(255 * (level / 255) ** 0.8) for level in range(256)] * 3
_CAPTION_SIZE = 0.23 * _FINE
_TRANSPARENT = 255


def serve(link: Link, _: None) -> None:
    # The results are being drawn meanwhile, and they come first.
    os.nice(5)
    while True:
        link.send(develop(link.receive_one()))


def develop(order: Order) -> Delivery:
    colour = _levels(SEAT_COLOURS[order.seat])
    disc, trim = _disc(), _trim(colour, order.caption)
    frames = []
    for snapshot in order.snapshots:
        face = _tinted(snapshot, colour)
        face.putalpha(disc)
        frames.append(Image.alpha_composite(face, trim))
    # Nothing from outside the disc may stay hidden under transparent pixels.
    shown = frames[0].getchannel("A").point(lambda opacity: 255 if opacity else 0)
    frames = [
        Image.composite(frame, Image.new("RGBA", _SQUARE, (*_levels(INK), 0)), shown) for frame in frames
    ]
    return Delivery(order.seat, tuple(frame.tobytes() for frame in frames), _encoded(frames))


def _levels(colour: Colour) -> tuple[int, ...]:
    return tuple(round(channel * 255) for channel in colour[:3])


def _tinted(snapshot: Snapshot, colour: tuple[int, ...]) -> Image.Image:
    face = Image.frombytes("RGBA", snapshot.size, snapshot.rgba).convert("RGB").point(_LIFTED_SHADOWS)
    face = face.resize(_SQUARE, Image.Resampling.LANCZOS).transpose(Image.Transpose.FLIP_LEFT_RIGHT)
    muted = ImageEnhance.Color(face).enhance(0.4)
    return Image.blend(face, ImageChops.overlay(muted, Image.new("RGB", _SQUARE, colour)), _TINT)


def _disc() -> Image.Image:
    mask = Image.new("L", (_FINE, _FINE))
    ImageDraw.Draw(mask).ellipse((8, 8, _FINE - 9, _FINE - 9), fill=255)
    return mask.resize(_SQUARE, Image.Resampling.BOX)


def _trim(colour: tuple[int, ...], caption: str) -> Image.Image:
    """The rim, and the caption across the forehead, where it never hides the mouth."""
    trim = Image.new("RGBA", (_FINE, _FINE))
    draw, ink = ImageDraw.Draw(trim), _levels(INK)
    draw.ellipse((0, 0, _FINE - 1, _FINE - 1), outline=colour, width=30)
    draw.ellipse((0, 0, _FINE - 1, _FINE - 1), outline=ink, width=12)
    font = ImageFont.truetype(font_fredoka_one.FredokaOne, _CAPTION_SIZE)
    shrink = min(1.0, 0.85 * _FINE / max(font.getlength(caption), 1))
    font = font.font_variant(size=max(1.0, _CAPTION_SIZE * shrink))
    draw.text(
        (_FINE / 2, _FINE * 0.125), caption, _levels(CREAM), font, "mm", stroke_width=14, stroke_fill=ink
    )
    return trim.resize(_SQUARE, Image.Resampling.BOX)


def _encoded(frames: Sequence[Image.Image]) -> bytes:
    # With one palette for all, colours do not shimmer from frame to frame.
    strip = Image.new("RGB", (SIDE, SIDE * len(frames)))
    for index, frame in enumerate(frames):
        strip.paste(frame.convert("RGB"), (0, SIDE * index))
    strip = strip.quantize(_TRANSPARENT)
    outside = frames[0].getchannel("A").point(lambda opacity: 255 if opacity < 128 else 0)
    pages = [strip.crop((0, SIDE * index, SIDE, SIDE * (index + 1))) for index in range(len(frames))]
    for page in pages:
        page.paste(_TRANSPARENT, mask=outside)
    # A GIF counts in hundredths of a second, so the frames take turns to be a little short and long.
    durations = [FRAME_MS + (5 if index % 2 else -5) for index in range(len(pages) - 1)] + [FRAME_MS * FREEZE]
    file = io.BytesIO()
    pages[0].save(
        file,
        "GIF",
        save_all=True,
        append_images=pages[1:],
        duration=durations,
        loop=0,
        transparency=_TRANSPARENT,
    )
    return file.getvalue()
