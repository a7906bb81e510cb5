import os
import stat

import pytest

from cabinet.core.files import write_atomically


def test_a_rewritten_file_keeps_its_mode_and_a_new_one_is_for_user_and_group(tmp_path):
    path = tmp_path / "new" / "file"
    write_atomically(path, b"one")
    assert stat.S_IMODE(path.stat().st_mode) == 0o660

    path.chmod(0o604)
    write_atomically(path, b"two")
    assert (path.read_bytes(), stat.S_IMODE(path.stat().st_mode)) == (b"two", 0o604)
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give files away")
def test_sudo_leaves_files_to_the_service(tmp_path):
    os.chown(tmp_path, 1234, 2345)
    path = tmp_path / "file"
    write_atomically(path, b"one")
    assert (path.stat().st_uid, path.stat().st_gid) == (1234, 2345)

    os.chown(path, 3456, 4567)
    write_atomically(path, b"two")
    assert (path.stat().st_uid, path.stat().st_gid) == (3456, 4567)


def test_a_failed_write_leaves_the_old_file(tmp_path, monkeypatch):
    path = tmp_path / "file"
    path.write_text("old")

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        write_atomically(path, b"new")
    assert [it.read_text() for it in tmp_path.iterdir()] == ["old"]
