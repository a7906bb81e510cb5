from cabinet.admin.backups.making import back_up
from cabinet.admin.backups.restoring import restore
from cabinet.core.paths import Home, find_home
from cabinet.settings import editing
from cabinet.storage.scores import Board, Name
from cabinet.storage.store import Store
from tests.admin.backups.homes import picture

BOARD = Board("chomp", True, "1")


def test_a_running_cabinet_takes_up_a_restore(start, tmp_path):
    picture(find_home().settings_dir / "logo.png", "red")
    cabinet, other = start(look__logo="logo.png"), Home.at(tmp_path / "other")
    editing.change(other, {"cabinet.name": "Foyer", "look.logo": "logo.png", "phones.enabled": False})
    picture(other.settings_dir / "logo.png", "blue")
    store = Store(other.database)
    store.add_score(BOARD, 42, Name(0, 0))
    store.close()

    def logo():
        pixels = cabinet.machine.show.flow.context.choices.logo
        return pixels is not None and tuple(pixels[0, 0, :3])

    cabinet.eventually(lambda: logo() == (255, 0, 0))
    restore(cabinet.home, back_up(other, tmp_path).path)
    cabinet.eventually(lambda: logo() == (0, 0, 255) and cabinet.machine.devices.store.best(BOARD, False))
    assert cabinet.status["name"] == "Foyer"
    assert not cabinet.status["faults"].keys() & {"look", "settings", "storage"}
