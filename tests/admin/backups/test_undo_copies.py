import os

from cabinet.admin.backups.restoring import restore
from tests.admin.backups.homes import write


def test_a_restore_deletes_only_copies_that_are_both_old_and_not_among_the_latest(home, backup):
    restore(home, backup)
    folder = home.data_dir / "backups"
    own = write(folder / "cabinet.before-restore-mine.zip", "")
    kinds = "cabinet.before-restore-{}.zip", "scores.before-restore-{}.db"
    for number in range(4, 12):
        for kind in kinds:
            path = write(folder / kind.format(number), "")
            if number != 5:
                os.utime(path, (0, 0))
    assert restore(home, backup).kept.name == kinds[0].format(12)
    left = {kind.format(number) for kind in kinds for number in (5, 8, 9, 10, 11, 12)}
    assert {it.name for it in home.data_dir.rglob("*before-restore*")} == {own.name, *left}
