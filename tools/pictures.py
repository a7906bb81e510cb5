"""Draws the pictures in docs/pictures: `.venv/bin/python -m tools.pictures`."""

import tempfile
from contextlib import closing
from pathlib import Path

from PIL import Image

from cabinet.core.paths import Home
from cabinet.graphics.window import Mode, Window
from cabinet.lab.gallery.rehearsal import Rehearsal
from cabinet.lab.gallery.tour import tour
from cabinet.settings.model import Settings

DOCS = Path(__file__).resolve().parents[1] / "docs/pictures"
SCREENS = (
    "attract-how-chomp",
    "lobby-chomp",
    "tutorial-chomp",
    "count-in-chomp",
    "results-chomp",
    "consent-maze",
)
COVER = ("attract-passer-by", "round-maze")


def sheet(pictures: list[Image.Image], columns: int, name: str) -> None:
    width, height, gap = 800, 450, 8
    rows = len(pictures) // columns
    whole = Image.new("RGB", (columns * (width + gap) - gap, rows * (height + gap) - gap), "white")
    for index, picture in enumerate(pictures):
        place = (index % columns * (width + gap), index // columns * (height + gap))
        whole.paste(picture.resize((width, height), Image.Resampling.LANCZOS), place)
    whole.save(DOCS / name, quality=86)


def film(play: Rehearsal) -> None:
    frames = []
    for tick in range(4 * 60):
        play.play_well()
        play.tick()
        if tick % 4 == 0:
            frames.append(Image.fromarray(play.draw()).resize((640, 360), Image.Resampling.LANCZOS))
    frames[0].save(DOCS / "chomp.webp", save_all=True, append_images=frames[1:], duration=67, quality=62)


def feast(play: Rehearsal) -> None:
    """The gallery shows only its first throws."""
    pictures = []
    for ticks in (16 * 60, 9 * 60):
        for _ in range(ticks):
            play.play_well()
            play.tick()
        pictures.append(Image.fromarray(play.draw()))
    sheet(pictures, 2, "feast.jpg")


def main() -> None:
    with closing(Window(Mode.HEADLESS)) as window, tempfile.TemporaryDirectory() as scratch:
        window.canvas.aim(window.pixels)
        with closing(
            Rehearsal(window.canvas, Settings(), Home.at(Path(scratch)), Path(scratch, "db"))
        ) as play:
            drawn = {}
            for name in tour(play):
                if name in SCREENS + COVER:
                    drawn[name] = Image.fromarray(play.draw())
                if name == "round-chomp":
                    film(play)
                if name == "round-feast":
                    feast(play)
    sheet([drawn[name] for name in SCREENS], 2, "screens.jpg")
    sheet([drawn[name] for name in COVER], 2, "cover.jpg")


if __name__ == "__main__":
    main()
