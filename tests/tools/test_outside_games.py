"""pip's two jobs are stood in for here, on real wheels. tests/kit/test_example.py runs the real pip."""

import shutil
import zipfile
from pathlib import Path

import pytest

from tests.tools.computer import Computer, make_source
from tools.host.errors import ToolError


@pytest.fixture(autouse=True)
def _pip(monkeypatch):
    execute = Computer.execute

    def with_pip(self, command, stdout, stderr):
        words = [*map(str, command)]
        options = dict(word.split("=", 1) for word in words if word.startswith("--") and "=" in word)
        if "--system-site-packages" in words:
            Path(words[-1], "lib/python3.13/site-packages").mkdir(parents=True)
        elif "--target" in options:
            zipfile.ZipFile(words[-1]).extractall(options["--target"])
        elif "--wheel-dir" in options and words[-2] == "--":
            Path(options["--wheel-dir"]).mkdir()
            shutil.copy(words[-1], options["--wheel-dir"])
        return execute(self, command, stdout, stderr)

    monkeypatch.setattr(Computer, "execute", with_pip)


@pytest.fixture
def wheel(tmp_path):
    def make(name, version=1, group="facecade.games"):
        path = tmp_path / f"game-{version}-py3-none-any.whl"
        with zipfile.ZipFile(path, "w") as file:
            file.writestr(f"game-{version}.dist-info/entry_points.txt", f"[{group}]\n{name} = game:GAME\n")
            file.writestr(f"{name}{version}.py", "")
        return str(path)

    return make


def importable(computer):
    site = computer.current / "venv/lib/python3.13/site-packages"
    folders = (site / "outside-games.pth").read_text().split()
    return sorted(file.stem for folder in folders for file in (site / folder).glob("*.py"))


def test_games_follow_upgrades_and_rollbacks_until_they_are_removed(exhibit, source, wheel, tmp_path):
    exhibit.installer(source, "add-game", wheel("pong"))
    assert exhibit.ran("systemctl restart")
    exhibit.installer(make_source(tmp_path / "newer", "novelty"))
    assert importable(exhibit) == ["pong1"]

    exhibit.installer(source, "add-game", wheel("pong", 2))
    exhibit.installer(source, "add-game", wheel("darts"))
    exhibit.installer(source, "rollback")
    assert importable(exhibit) == ["darts1", "pong2"]

    exhibit.installer(source, "remove-game", "Pong")
    exhibit.installer(source, "rollback")
    assert importable(exhibit) == ["darts1"]
    assert exhibit.text("/var/lib/facecade/scores.db") == "scores"


def test_a_stick_carries_games_to_another_cabinet_once(exhibit, source, wheel, tmp_path):
    exhibit.installer(source, "add-game", wheel("pong"))
    exhibit.installer(source, "pack", str(tmp_path))
    other = Computer(tmp_path / "other")
    other.installer(source)
    other.boot()
    other.installer(source, "add-game", wheel("darts"))

    other.installer(tmp_path / "facecade")
    assert importable(other) == ["darts1", "pong1"]
    other.installer(tmp_path / "facecade")
    assert not other.ran("systemctl restart facecade.service")


def test_what_is_refused_changes_nothing(exhibit, source, wheel):
    exhibit.installer(source, "add-game", wheel("pong"))
    before = exhibit.files()
    exhibit.failing.append("registry")

    for arguments, complaint in [
        (("add-game", wheel("pong", 2)), "it broke"),
        (("add-game", wheel("darts", 3)), "it broke"),
        (("add-game", wheel("tool", 4, "console_scripts")), "one entry point"),
        (("remove-game", "../releases"), "Those installed are: pong"),
    ]:
        with pytest.raises(ToolError, match=complaint):
            exhibit.installer(source, *arguments)
        assert exhibit.files() == before


def test_a_power_cut_leaves_no_part_of_a_game_to_load_and_installing_again_mends_it(
    exhibit, source, wheel, monkeypatch
):
    exhibit.installer(source, "add-game", wheel("pong"))
    exhibit.installer(source, "add-game", wheel("darts", 2))

    def cut(*command):
        if "--no-deps" in command:
            Computer.attempt(exhibit, *command)
            raise SystemExit

    with monkeypatch.context() as patch:
        patch.setattr(exhibit, "attempt", cut)
        with pytest.raises(SystemExit):
            exhibit.installer(source, "remove-game", "darts")
    assert importable(exhibit) == []

    exhibit.installer(source)
    assert importable(exhibit) == ["pong1"]
