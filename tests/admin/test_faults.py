import json
import logging
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from cabinet.admin import faults
from cabinet.admin.faults import MOST_KEPT, FaultHistory, read_history
from tests.operating import eventually


@pytest.fixture
def path(tmp_path, caplog):
    caplog.set_level(logging.INFO)
    return tmp_path / "faults.json"


def test_each_change_is_logged_once_and_saved_without_closing(path, caplog):
    with closing(FaultHistory(path)) as history:
        for now, text in enumerate([None, "unplugged", "unplugged", None, None]):
            history.update(now, {"camera": text, "sound": None})
            assert history.current == ({"camera": text} if text else {})
        assert caplog.messages == ["camera: unplugged", "camera: working again"]
        assert eventually(lambda: read_history(path))[0].text == "unplugged"


def test_the_first_releases_history_is_carried_on(path):
    shutil.copy(Path(__file__).with_name("faults-v1.json"), path)
    with closing(FaultHistory(path)) as history:
        history.update(0, {"camera": "unplugged"})
    (fault,) = read_history(path)
    assert (fault.first, fault.times) == ("2026-03-01 12:00:00", 4)


@pytest.mark.parametrize(
    "newer",
    [
        {"version": 2, "by_source": {}},
        {"version": 1, "faults": [], "boots": 4},
        {
            "version": 1,
            "faults": [{"source": "a", "text": "b", "first": "", "last": "", "times": 1, "cure": "c"}],
        },
    ],
)
def test_a_newer_releases_history_is_left_alone_and_faults_are_still_kept(path, newer):
    path.write_text(json.dumps(newer))
    for text in "gone", "busy":
        with closing(FaultHistory(path)) as history:
            history.update(0, {"sound": text})
    assert json.loads(path.read_text()) == newer
    assert [fault.text for fault in read_history(path)] == ["gone", "busy"]


def test_a_day_of_flapping_floods_neither_log_nor_card_and_hides_no_other_fault(path, caplog, monkeypatch):
    writes = []
    write = faults.write_atomically
    monkeypatch.setattr(faults, "write_atomically", lambda *what: writes.append(write(*what)))
    with closing(FaultHistory(path)) as history:
        for step in range(8640):
            history.update(step * 10, {"camera": "unplugged" if step % 2 else None})
        history.update(86400, {"camera": "unplugged", "sound": "gone"})
    assert caplog.messages[-1] == "sound: gone"
    assert "changed 360 times" in caplog.messages[-2]
    assert len(caplog.messages) <= 31
    assert len(writes) <= 31
    assert read_history(path)[0].times == 4320


def test_the_history_is_bounded_and_a_noisy_source_gives_way(path):
    with closing(FaultHistory(path)) as history:
        history.update(0, {"sound": "gone"})
        for step in range(300):
            history.update(step, {"camera": f"error {step} " + "x" * 5000})
    kept = read_history(path)
    assert (len(kept), kept[0].source) == (MOST_KEPT, "sound")
    assert path.stat().st_size < 100_000


@pytest.mark.parametrize(
    "stored", ["", "[]", '{"version": 1, "faults": [{"source": 1}]}', "[" * 9999], ids=range(4)
)
def test_a_damaged_history_starts_afresh(path, stored):
    path.write_text(stored)
    with closing(FaultHistory(path)) as history:
        history.update(0, {"sound": "gone"})
    assert [fault.text for fault in read_history(path)] == ["gone"]
