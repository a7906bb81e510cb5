"""An operator's picture, such as a logo, read without stalling a frame or growing the game's process."""

import io
import logging
import subprocess
import sys
import threading
from pathlib import Path
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from cabinet.core.errors import CabinetError
from cabinet.core.files import FileSignature, signature

DECODE_LIMIT_S = 60
Use = Literal["picture", "logo", "background"]
"""The last two are changed to suit the screen, as `brand_pictures` explains."""

_one_at_a_time = threading.Lock()
log = logging.getLogger(__name__)


def read_picture(path: Path, longest_side: int, use: Use = "picture") -> NDArray[np.uint8]:
    """Upright RGBA rows, shrunk to fit. A process of its own decodes them, as a bad file may crash it."""
    command = [sys.executable, "-P", "-m", "cabinet.art.picture_decoder", str(longest_side), use]
    try:
        # Opening a pipe would wait for ever.
        if path.exists() and not path.is_file():
            raise CabinetError(f"{path} is not a file")
        with _one_at_a_time, path.open("rb") as file:
            done = subprocess.run(
                command, stdin=file, capture_output=True, timeout=DECODE_LIMIT_S, check=False
            )
    except OSError as error:
        raise CabinetError(f"{path} cannot be shown: {error.strerror}") from error
    except subprocess.TimeoutExpired as error:
        raise CabinetError(f"{path} cannot be shown: it took over {DECODE_LIMIT_S} s to read") from error
    if done.returncode < 0:
        raise CabinetError(f"{path} cannot be shown: its decoder was ended by signal {-done.returncode}")
    if done.returncode:
        last_words = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise CabinetError(f"{path} {last_words}")
    pixels: NDArray[np.uint8] = np.load(io.BytesIO(done.stdout))
    return pixels


class PictureFile:
    """`pixels` or `fault` is set a moment after it is made."""

    def __init__(self, path: Path, longest_side: int, use: Use = "picture") -> None:
        self.path = path
        self.pixels: NDArray[np.uint8] | None = None
        self.fault: str | None = None
        self._longest_side, self._use = longest_side, use
        self._tried: FileSignature = None
        self._reader = self._start()

    def read_again(self) -> None:
        """If the file has changed."""
        if not self._reader.is_alive():
            self._reader = self._start()

    def wait(self) -> None:
        self._reader.join()

    def _start(self) -> threading.Thread:
        reader = threading.Thread(target=self._follow, daemon=True)
        reader.start()
        return reader

    def _follow(self) -> None:
        self._read()
        # `read_again` does nothing meanwhile, so a file that has been replaced would be missed.
        if signature(self.path) != self._tried:
            self._read()

    def _read(self) -> None:
        before, self._tried = self._tried, signature(self.path)
        if before and before == self._tried:
            return
        try:
            self.pixels, self.fault = read_picture(self.path, self._longest_side, self._use), None
        except CabinetError as error:
            self.fault = str(error)
        except Exception as error:
            log.exception("reading %s failed", self.path)
            self.fault = f"{self.path} cannot be shown: {error!r}"
