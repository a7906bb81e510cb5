"""A cabinet's home for one measurement, apart from the operator's settings and scores."""

import multiprocessing
import tempfile
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from pathlib import Path

from cabinet.core.paths import Home, find_home
from cabinet.settings import editing
from cabinet.settings.live import in_force
from cabinet.settings.values import Values


@contextmanager
def scratch_home(changes: Values) -> Iterator[Home]:
    """It has the default settings, is silent, and serves phones on this computer alone."""
    with tempfile.TemporaryDirectory(prefix="facecade-") as folder:
        home = Home.at(Path(folder))
        own = {
            "camera.model_dir": in_force(find_home()).camera.model_dir,
            "phones.host": "127.0.0.1",
            "phones.port": 0,
            "sound.muted": True,
        }
        editing.change(home, {**own, **changes})
        yield home


def portrait_video(home: Home, people: int) -> Path:
    """Stock portraits that chomp every two seconds, filmed in another process to keep OpenCV out of this."""
    path = home.data_dir / "portraits.mp4"
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as apart:
        apart.submit(_film, path, people).result()
    return path


def _film(path: Path, people: int) -> None:
    from cabinet.lab.stock_portrait import write_portrait_video

    write_portrait_video(path, people=people, size=(1280, 720))
