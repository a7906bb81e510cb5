"""An operator's picture, such as a logo, read without stalling a frame."""

import threading
import warnings
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps, UnidentifiedImageError

from cabinet.core.errors import CabinetError

MOST_PIXELS = 64_000_000


def read_picture(path: Path, longest_side: int) -> NDArray[np.uint8]:
    """Upright RGBA rows, shrunk to fit."""
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=("PNG", "JPEG")) as image:
            if image.width * image.height > MOST_PIXELS:
                raise ValueError(f"it has more than {MOST_PIXELS // 1_000_000} megapixels")
            image.draft("RGB", (longest_side, longest_side))
            upright = ImageOps.exif_transpose(image).convert("RGBA")
    except UnidentifiedImageError as error:
        raise CabinetError(f"{path} is not a PNG or JPEG") from error
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise CabinetError(f"{path} cannot be shown: {getattr(error, 'strerror', None) or error}") from error
    upright.thumbnail((longest_side, longest_side), Image.Resampling.LANCZOS)
    return np.asarray(upright)


class PictureFile:
    """`pixels` or `fault` is set a moment after it is made. Pillow decodes without holding the GIL."""

    def __init__(self, path: Path, longest_side: int) -> None:
        self.path = path
        self.pixels: NDArray[np.uint8] | None = None
        self.fault: str | None = None
        self._longest_side = longest_side
        self._reader = self._start()

    def read_again(self) -> None:
        if not self._reader.is_alive():
            self._reader = self._start()

    def wait(self) -> None:
        self._reader.join()

    def _start(self) -> threading.Thread:
        reader = threading.Thread(target=self._read, daemon=True)
        reader.start()
        return reader

    def _read(self) -> None:
        try:
            self.pixels, self.fault = read_picture(self.path, self._longest_side), None
        except CabinetError as error:
            self.fault = str(error)
