"""Uploads do not pile up, and nothing that is still wanted is deleted."""

import os
import zipfile

import pytest

from cabinet.admin.staff import uploads
from cabinet.admin.staff.old_uploads import KEPT_UNUSED, delete_old_uploads, stamped
from cabinet.core.paths import find_home
from cabinet.settings import editing
from cabinet.settings.live import in_force


@pytest.fixture
def home():
    return find_home()


def uploaded(home, age, name=None):
    data = b"picture %d" % age
    path = home.uploads / (name or stamped("look.logo", ".png", data))
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(data)
    os.utime(path, (1000 - age, 1000 - age))
    return path


def test_an_upload_deletes_all_but_the_newest_that_are_unused(home, monkeypatch):
    monkeypatch.setattr(uploads, "read_picture", lambda *_: None)
    old = [uploaded(home, age) for age in range(KEPT_UNUSED + 3)]

    uploads.slots()["look.logo"].take(home, "new.png", b"new")

    assert set(home.uploads.iterdir()) == {*old[:KEPT_UNUSED], home.settings_dir / in_force(home).look.logo}


def test_what_anything_names_and_what_the_operator_made_are_kept(home):
    paths = [uploaded(home, age) for age in range(KEPT_UNUSED + 9)]
    reset, linked, broken, good, preset, usual, undone, altered, unused = paths[KEPT_UNUSED:]
    paths += uploaded(home, 98, "museum-logo.png"), uploaded(home, 99, "look.logo-20270101.png")
    editing.change(home, {"look.logo": f"uploads/{reset.name}"})
    editing.reset(home)
    (home.settings_dir / "link.png").symlink_to(linked)
    editing.change(home, {"look.logo": f"uploads/{good.name}", "look.background": "link.png"})
    home.settings_file.write_text(f'[look\nlogo = "uploads/{broken.name}"\n')
    home.presets.mkdir()
    (home.presets / "Sponsor.toml").write_text(f'look.logo = "uploads/{preset.name}"')
    home.applied_preset.write_text(f'{{"usual": {{"look.logo": "uploads/{usual.name}"}}}}')
    (home.data_dir / "backups").mkdir()
    with zipfile.ZipFile(
        home.data_dir / "backups/cabinet.before-restore-1.zip", "w", zipfile.ZIP_DEFLATED
    ) as undo:
        undo.writestr("presets/Old.toml", f'look.logo = "uploads/{undone.name}"')
    altered.write_bytes(b"retouched")
    os.utime(altered, (0, 0))

    delete_old_uploads(home, uploads.slots())

    assert [path for path in paths if not path.exists()] == [unused]


def test_replaced_themes_are_deleted_only_if_they_were_uploaded(home, monkeypatch):
    monkeypatch.setattr(uploads, "decode_theme", lambda _: None)
    (home.data_dir / "themes").mkdir()
    (home.data_dir / "themes/attract.wav").write_bytes(b"the operator's")

    for number in range(KEPT_UNUSED + 4):
        uploads.slots()["attract.theme"].take(home, "song.wav", b"song %d" % number)

    kept = [path.read_bytes() for path in (home.uploads / "replaced").iterdir()]
    assert b"the operator's" in kept
    assert len(kept) == KEPT_UNUSED + 2
