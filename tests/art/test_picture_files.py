"""Logos and portraits as cameras, phones and drawing programs save them."""

import io
import struct
import subprocess
import sys
import zlib

import numpy as np
import pillow_heif
import pytest
from PIL import ExifTags, Image, ImageCms, UnidentifiedImageError

from cabinet.art import picture_file
from cabinet.art.picture_decoder import decode
from cabinet.art.picture_file import PictureFile, read_picture
from cabinet.core.errors import CabinetError

RED, BLUE = (220, 30, 30), (30, 30, 220)


def flag(mode="RGB"):
    """Red on the left, blue on the right."""
    image = Image.new("RGB", (64, 32), RED)
    image.paste(BLUE, (32, 0, 64, 32))
    return image.convert(mode, palette=Image.Palette.ADAPTIVE)


def saved(image, kind, **options):
    pillow_heif.register_heif_opener()
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def decoded(data, side=512):
    return np.asarray(decode(io.BytesIO(data), side)).astype(int)


def png(size, depth, colour_type, row, clear=b""):
    def chunk(kind, body):
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", *size, depth, colour_type, 0, 0, 0))
    rows = chunk(b"IDAT", zlib.compress((b"\0" + row) * size[1], 1))
    return b"\x89PNG\r\n\x1a\n" + header + (clear and chunk(b"tRNS", clear)) + rows + chunk(b"IEND", b"")


@pytest.mark.parametrize(
    ("kind", "mode", "options"),
    [
        *((kind, "RGB", {}) for kind in ("WEBP", "HEIF", "BMP", "TIFF", "TGA", "JPEG2000", "PPM")),
        ("JPEG", "CMYK", {}),
        ("JPEG", "RGB", {"icc_profile": b"no profile"}),
        ("JPEG", "CMYK", {"icc_profile": ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()}),
        ("PNG", "P", {}),
        *((kind, "RGB", {"save_all": True, "append_images": [flag("L")]}) for kind in ("GIF", "WEBP")),
    ],
)
def test_any_format_gives_the_picture(kind, mode, options):
    pixels = decoded(saved(flag(mode), kind, **options))
    assert pixels.shape == (32, 64, 4)
    assert abs(pixels[16, [8, 56]] - [(*RED, 255), (*BLUE, 255)]).max() <= 8


def test_a_colour_profile_is_applied_and_transparency_kept():
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = profile.replace(b"rXYZ", b"????").replace(b"bXYZ", b"rXYZ").replace(b"????", b"bXYZ")
    pixels = decoded(saved(Image.new("RGBA", (4, 4), (*RED, 99)), "PNG", icc_profile=swapped))
    assert abs(pixels[0, 0] - (*BLUE, 99)).max() <= 2


@pytest.mark.parametrize(
    ("depth", "colour_type", "row", "clear", "greys"),
    [
        (16, 0, b"\x40\x00\xc0\x00", b"\xc0\x00", [64, 191]),
        (4, 0, b"\x5f", b"\0\x0f", [85, 255]),
        (2, 0, b"\x60", b"\0\x02", [85, 170]),
        (1, 0, b"\x40", b"\0\x01", [0, 255]),
        (16, 2, b"\x40\x00" * 3 + b"\xc0\x10" * 3, b"\xc0\x10" * 3, [64, 192]),
    ],
)
def test_a_png_of_any_depth_keeps_its_greys_and_its_transparency(depth, colour_type, row, clear, greys):
    pixels = decoded(png((2, 1), depth, colour_type, row, clear))
    assert pixels[0, :, 0].tolist() == greys
    assert pixels[0, :, 3].tolist() == [255, 0]


@pytest.mark.parametrize(
    ("kind", "grey"), [("TIFF", np.uint16(16448)), ("PPM", np.int32(16448)), ("TIFF", np.float32(0.25))]
)
def test_deep_greys_are_scaled_and_not_clipped(kind, grey):
    assert decoded(saved(Image.fromarray(np.full((2, 2), grey)), kind))[0, 0].tolist() == [64, 64, 64, 255]


def test_the_png_suites_files(shared):
    ramp, clear = (read_picture(shared / "faults" / name, 512) for name in ("basn0g16.png", "tbbn0g04.png"))
    assert len(np.unique(ramp[..., 0])) > 100
    assert (clear[0, 0, 3], clear[16, 16, 3]) == (0, 255)


@pytest.mark.parametrize("kind", ["JPEG", "HEIF", "WEBP", "TIFF", "PNG"])
def test_a_turned_photo_is_upright(kind):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    pixels = decoded(saved(flag(), kind, exif=exif.tobytes()))
    assert pixels.shape == (64, 32, 4)
    assert abs(pixels[8, 16, :3] - RED).max() <= 8


def test_a_mistyped_exif_tag_costs_nothing():
    # The orientation, and then a resolution that is text.
    tags = struct.pack("<HHIHH", 0x112, 3, 1, 6, 0) + struct.pack("<HHI4s", 0x11A, 2, 3, b"72")
    exif = b"Exif\0\0II*\0" + struct.pack("<IH", 8, 2) + tags + bytes(4)
    assert decoded(saved(flag(), "JPEG", exif=exif)).shape == (64, 32, 4)
    assert decoded(saved(flag(), "JPEG", exif=b"Exif\0\0rubbish")).shape == (32, 64, 4)


def test_a_format_that_is_a_program_is_not_opened():
    with pytest.raises(UnidentifiedImageError):
        decoded(saved(flag(), "EPS"))


def test_a_huge_picture_is_decoded_outside_the_games_process(tmp_path):
    file = tmp_path / "poster.png"
    file.write_bytes(png((8000, 8000), 1, 0, b"\xff" * 500 + bytes(500)))
    script = (
        "import sys, pathlib; from cabinet.art.picture_file import read_picture;"
        "pixels = read_picture(pathlib.Path(sys.argv[1]), 512);"
        "print(pixels.shape, pixels[500, 9, 0], pixels[500, 500, 0], 'PIL' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script, file]) == b"(512, 512, 4) 255 0 False\n"


def test_what_cannot_be_shown_is_named(tmp_path):
    (tmp_path / "cut.png").write_bytes(saved(flag(), "PNG")[:60])
    (tmp_path / "vast.png").write_bytes(png((9000, 9000), 1, 0, b""))
    for name, cause in ("cut.png", "truncated"), ("vast.png", "70 megapixels"), (".", "not a file"):
        with pytest.raises(CabinetError, match=cause):
            read_picture(tmp_path / name, 512)


def test_a_reader_that_fails_says_so(tmp_path, monkeypatch):
    monkeypatch.setattr(picture_file, "read_picture", lambda *_: 1 / 0)
    picture = PictureFile(tmp_path / "logo.png", 512)
    picture.wait()
    assert "logo.png cannot be shown: ZeroDivisionError" in picture.fault
