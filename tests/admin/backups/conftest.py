import pytest

from cabinet.admin.backups.making import back_up
from cabinet.core.paths import Home
from tests.admin.backups.homes import furnish


@pytest.fixture(scope="session")
def original(tmp_path_factory):
    """Not to be changed."""
    folder = tmp_path_factory.mktemp("original")
    home = Home(folder / "settings", folder / "data", folder / "run")
    furnish(home, folder / "outside")
    return home


@pytest.fixture(scope="session")
def backup(original, tmp_path_factory):
    return back_up(original, tmp_path_factory.mktemp("backup")).path


@pytest.fixture
def home(tmp_path):
    for name in "boot", "sticks":
        (tmp_path / name).mkdir()
    folders = (tmp_path / name for name in ("settings", "data", "run"))
    return Home(*folders, tmp_path / "boot/facecade.toml", tmp_path / "sticks", tmp_path / "hotspot.json")
