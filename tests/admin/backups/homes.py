"""Homes to back up, and ways to compare and repack."""

import shutil
import zipfile
from pathlib import Path

from PIL import Image

from cabinet.settings import editing
from cabinet.settings.live import in_force
from cabinet.settings.values import values_of
from cabinet.storage import database, queries

TESTS = Path(__file__).parents[2]
PASSWORD = "correct-horse"


def picture(path, colour="red"):
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.new("RGB", (40, 20), colour).save(path, "PNG")
    return path


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")
    return path


def furnish(home, outside):
    """As the first release left it, with a logo and themes outside the home."""
    home.data_dir.mkdir(parents=True, exist_ok=True)
    shutil.copy(TESTS / "storage/scores-v1.db", home.database)
    old = (TESTS / "settings/settings-v1.toml").read_text("utf-8")
    write(home.settings_file, f'{old}\n# Ask Ada before changing this\n# wifi_password = "last-years"\n')
    write(home.languages / "xx.toml", '[sign]\npaused = "Wacht"\n')
    write(outside / "tunes/attract.m4a", "a tune")
    write(outside / "tunes/party.mp4", "somebody's face")
    picture(home.settings_dir / "boss.png", "green")
    picture(home.data_dir / "screenshot.png")
    changes = {
        "cabinet.name": "Foyer",
        "look.title": "Museum",
        "look.second_language": "xx",
        "look.logo": str(picture(outside / "Logö.png")),
        "maze.portrait": "boss.png",
        "sound.theme_folder": str(outside / "tunes"),
        "camera.rotation": 90,
        "privacy.gifs": False,
        "phones.wifi_name": "Museum",
        "phones.wifi_password": PASSWORD,
    }
    editing.change(home, changes)


def values(home):
    return values_of(in_force(home))


def stored(home):
    with database.reading(home.database) as db:
        return queries.best(db), queries.counts(db)


def files(home):
    found = (it for folder in (home.settings_dir, home.data_dir) for it in folder.rglob("*"))
    return {path: path.read_bytes() for path in found if path.is_file()}


def members(path):
    with zipfile.ZipFile(path) as packed:
        return {name: packed.read(name) for name in packed.namelist()}


def pack(path, contents):
    with zipfile.ZipFile(path, "w") as packed:
        for name, data in contents.items():
            packed.writestr(name, data)
    return path
