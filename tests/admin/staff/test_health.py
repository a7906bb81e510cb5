from cabinet.admin.doctor.finding import fault
from cabinet.admin.staff import views
from cabinet.core.paths import find_home
from cabinet.play.words import Words


def test_a_fault_is_shown_with_the_cure_for_its_trouble(monkeypatch):
    troubles = {"boot": "files", "backup": "backup", "hotspot": "hotspot", "gifs": "other"}
    monkeypatch.setattr(
        views, "run_checks", lambda home, **_: dict.fromkeys(troubles, fault("broken", "mend"))
    )
    found = [it["trouble"] for it in views.health(find_home())["findings"]]
    assert found == list(troubles.values())
    assert {f"staff.{part}.{it}" for part in ("trouble", "cure") for it in found} <= Words().phrases.keys()
