"""The program that turns the picture on standard input into a small sRGB array. See `picture_file`."""

import io
import os
import sys
import warnings
from contextlib import suppress
from typing import BinaryIO

import numpy as np
import pillow_heif
from PIL import ExifTags, Image, ImageCms, ImageFile, ImageOps, UnidentifiedImageError

from cabinet.art.brand_pictures import dimmed_background, visible_logo

MOST_PIXELS = 70_000_000
_FINISHES = {"logo": visible_logo, "background": dimmed_background}
_STRIP_PIXELS = 1_000_000
_PNG_SAMPLE_MAXIMUM = {"L;2": 3, "L;4": 15, "RGB;16B": 65535}


def decode(file: BinaryIO, longest_side: int) -> Image.Image:
    """Upright RGBA, shrunk to fit. Of an animation it takes the first frame."""
    _choose_formats()
    image = Image.open(file)
    image.draft(None, (longest_side, longest_side))
    if image.width * image.height > MOST_PIXELS:
        raise ValueError(f"it has more than {MOST_PIXELS // 1_000_000} megapixels")
    _load(image)
    small = _reduced(image, max(1, max(image.size) // (2 * longest_side)))
    small.thumbnail((longest_side, longest_side), Image.Resampling.LANCZOS)
    # Only this tag is carried over, because Pillow cannot turn a picture that has a mistyped one.
    with suppress(Exception):
        small.getexif()[ExifTags.Base.Orientation] = int(image.getexif()[ExifTags.Base.Orientation])
    return ImageOps.exif_transpose(small)


def _choose_formats() -> None:
    Image.init()
    pillow_heif.register_heif_opener()
    # EPS is a program, which Pillow has Ghostscript run. This also bars one that is inside another format.
    if "EPS" in Image.ID:
        Image.ID.remove("EPS")


def _load(image: ImageFile.ImageFile) -> None:
    """Pillow scales a PNG's samples to 8 bits, but not the colour that stands for transparent."""
    maximum = _PNG_SAMPLE_MAXIMUM.get(str(image.tile[0][3])) if image.format == "PNG" and image.tile else None
    image.load()
    clear = image.info.get("transparency")
    if maximum and isinstance(clear, tuple):
        image.info["transparency"] = tuple(sample >> 8 for sample in clear)
    elif maximum and isinstance(clear, int) and clear <= maximum:
        image.info["transparency"] = clear * 255 // maximum


def _reduced(image: Image.Image, factor: int) -> Image.Image:
    """A strip at a time, so that a large picture is in memory only once."""
    small = Image.new("RGBA", (-(-image.width // factor), -(-image.height // factor)))
    rows = factor * max(1, _STRIP_PIXELS // (image.width * factor))
    white, to_srgb = _white(image), _colour_transform(image)
    for top in range(0, image.height, rows):
        strip = image.crop((0, top, image.width, min(top + rows, image.height)))
        strip = _eight_bit(strip, white) if white else strip
        rgba = strip.convert("RGBA").reduce(factor)
        if to_srgb:
            colours = strip.convert(to_srgb.input_mode).reduce(factor) if strip.mode == "CMYK" else rgba
            alpha = rgba.getchannel("A")
            rgba = to_srgb.apply(colours.convert(to_srgb.input_mode))
            rgba.putalpha(alpha)
        small.paste(rgba, (0, top // factor))
    return small


def _white(image: Image.Image) -> float | None:
    """The value of white in a grey picture of more than 8 bits, which Pillow would clip."""
    if image.mode.startswith("I;16"):
        return 65535
    if image.mode not in ("I", "F"):
        return None
    brightest = float(np.max(image.getextrema()))
    usual = (1, 255, 65535) if image.mode == "F" else (65535,)
    return next((white for white in usual if brightest <= white), brightest)


def _eight_bit(strip: Image.Image, white: float) -> Image.Image:
    samples = np.asarray(strip)
    grey = Image.fromarray(np.nan_to_num(samples / white * 255).clip(0, 255).round().astype(np.uint8))
    if "transparency" in strip.info:
        grey.putalpha(Image.fromarray(samples != strip.info["transparency"]))
    return grey


def _colour_transform(image: Image.Image) -> ImageCms.ImageCmsTransform | None:
    """None for a picture with no profile, or with one that does not fit it."""
    mode = "CMYK" if image.mode == "CMYK" else "L" if Image.getmodebase(image.mode) == "L" else "RGB"
    with suppress(ImageCms.PyCMSError):
        if profile := image.info.get("icc_profile"):
            return ImageCms.buildTransform(io.BytesIO(profile), ImageCms.createProfile("sRGB"), mode, "RGB")
    return None


def _main(longest_side: int, use: str) -> None:
    os.nice(10)
    warnings.simplefilter("ignore")
    try:
        picture = decode(sys.stdin.buffer, longest_side)
        pixels = np.asarray(_FINISHES[use](picture) if use in _FINISHES else picture)
    except UnidentifiedImageError:
        sys.exit("is not a PNG or JPEG, nor another picture that can be read. Export SVG, PDF or EPS as PNG")
    except Exception as error:  # noqa: BLE001  # Each of Pillow's decoders has errors of its own.
        sys.exit(f"cannot be shown: {' '.join(str(error).split()) or repr(error)}")
    saved = io.BytesIO()
    np.save(saved, pixels)
    sys.stdout.buffer.write(saved.getvalue())


if __name__ == "__main__":
    _main(int(sys.argv[1]), sys.argv[2])
