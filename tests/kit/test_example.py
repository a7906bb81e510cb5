"""docs/example-game, installed by pip where only these tests' own processes see it."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from cabinet import kit
from cabinet.core.paths import find_home
from cabinet.kit import draw, solids, sounds
from cabinet.settings.live import in_force

DOCS = Path(__file__).parents[2] / "docs"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    scratch = tmp_path_factory.mktemp("pong")
    source = shutil.copytree(DOCS / "example-game", scratch / "source")
    python(None, "pip", "install", "--no-index", "--no-build-isolation", "--target", scratch / "site", source)
    return scratch / "site"


def python(site, *arguments):
    path = os.pathsep.join(filter(None, [site and str(site), os.environ.get("PYTHONPATH")]))
    command = [sys.executable, "-m", *map(str, arguments)]
    done = subprocess.run(command, env=os.environ | {"PYTHONPATH": path}, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_it_is_short():
    files = [it for it in (DOCS / "example-game").rglob("*") if it.suffix in (".py", ".toml")]
    assert 100 < sum(len(it.read_text().splitlines()) for it in files) < 200


def test_it_conforms_and_can_be_simulated(site):
    assert "pong: text_fits: ok" in python(site, "cabinet.kit.conformance", "pong")
    assert any(json.loads(python(site, "cabinet", "simulate", "pong", "--rounds", 1, "--json"))["scores"])
    assert (site / "facecade_pong/pong.m4a").exists()


def test_it_appears_all_through_a_visit(site, tmp_path):
    find_home().settings_file.write_text('[play]\ngames = ["pong"]\n[pong]\nround_seconds = 10\n')
    python(site, "cabinet", "gallery", tmp_path, "--size", "214x120")
    screens = ("attract-demo", "attract-how", "attract-scores", "lobby", "tutorial", "round", "results")
    assert {f"{screen}-pong" for screen in screens} <= {picture.stem for picture in tmp_path.iterdir()}


def test_uninstalling_it_loses_nothing(site):
    home = find_home()
    home.settings_file.write_text('[play]\ngames = ["pong", "maze"]\n[pong]\nround_seconds = 11\n')
    (site / "score.py").write_text(SCORE)
    python(site, "score", home.database)

    assert in_force(home).play.games == ("maze",)
    python(None, "cabinet", "config", "set", "sound.volume", 33)
    assert "4321" in python(None, "cabinet", "scores")

    assert "11" in python(site, "cabinet", "config", "get", "pong.round_seconds")
    assert "pong" in python(site, "cabinet", "config", "get", "play.games")


SCORE = """
import pathlib, sys
from cabinet.storage.scores import Board, Name
from cabinet.storage.store import Store
store = Store(pathlib.Path(sys.argv[1]))
store.add_score(Board("pong", True, "rules", False), 4321, Name(0, 0))
store.close()
"""


@pytest.mark.parametrize("module", [kit, draw, solids, sounds], ids=lambda module: module.__name__)
def test_the_kits_page_has_every_public_name(module):
    page = (DOCS / "developers/kit.md").read_text()
    section = page.split(f"## `{module.__name__}`\n")[1].split("\n## ")[0]
    assert [it for it in module.__all__ if f"`{it}`" not in section and f"`{it}(" not in section] == []
