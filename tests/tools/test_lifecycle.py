import shutil
import subprocess
from types import SimpleNamespace

import pytest

from tests.tools.computer import make_source
from tools.host.errors import ToolError
from tools.host.machine import CHECKOUT

UNIT = "/etc/systemd/system/facecade.service"


@pytest.fixture
def newer(tmp_path):
    source = make_source(tmp_path / "newer", "novelty")
    with (source / "systemd/facecade.service").open("a") as unit:
        unit.write("# newer\n")
    return source


def data(computer):
    return {name: content for name, content in computer.files().items() if name.startswith("var/lib/")}


def test_a_fresh_pi_becomes_a_cabinet_at_the_next_boot(pi, source, capsys):
    pi.installer(source, "--rotation", "90")

    assert pi.text(UNIT) == (CHECKOUT / "systemd/facecade.service").read_text()
    assert str(pi.path("/usr/local/bin/cabinet").readlink()) == "/opt/facecade/current/venv/bin/cabinet"
    assert pi.ran("systemctl enable facecade.service")
    assert pi.ran("usermod", "facecade ada")
    assert pi.ran("runuser -u facecade", "config set -- display.rotation 90")
    assert pi.running is None
    assert "sudo reboot" in capsys.readouterr().err


def test_a_pi_gets_mesa_and_apts_camera_pins_and_numpy(pi, source):
    pi.installer(source)

    assert pi.ran("apt-get", "libegl1", "libgles2", "libgl1-mesa-dri", "python3-picamera2", "python3-lgpio")
    assert pi.ran("venv --system-site-packages")
    assert pi.ran("pip", "wheel", "numpy==2.2.4")
    assert pi.ran("runuser -u facecade", "import", "picamera2")


def test_a_second_run_changes_nothing_and_disturbs_nobody(exhibit, source):
    before = exhibit.files()

    exhibit.installer(source)

    assert exhibit.files() == before
    assert not exhibit.ran("-m pip")
    assert not exhibit.ran("systemctl restart")


def test_a_second_run_mends_a_deleted_unit(exhibit, source):
    before = exhibit.files()
    exhibit.path(UNIT).unlink()

    exhibit.installer(source)

    assert exhibit.files() == before


def test_a_second_run_rebuilds_a_copy_that_does_not_work(exhibit, source):
    exhibit.failing = ["releases/1/venv/bin/python -c"]

    exhibit.installer(source)

    assert exhibit.running.name == "2"


@pytest.mark.parametrize(
    "arguments",
    ["", "--rotation 90", "uninstall", "rollback", "hotspot on --country gb", "read-only on", "pack {stick}"],
)
def test_a_dry_run_tells_and_does_nothing(exhibit, source, newer, arguments, tmp_path, capsys):
    exhibit.installer(newer)
    exhibit.answers |= {"LABEL=CABINET": "/dev/sda1", "--match-tag=TYPE": "ext4"}
    before, running = exhibit.files(), exhibit.running
    capsys.readouterr()

    exhibit.installer(source, *arguments.format(stick=tmp_path).split(), "--dry-run")

    assert "  would " in capsys.readouterr().err
    assert (exhibit.files(), exhibit.running) == (before, running)
    assert not (tmp_path / "facecade").exists()
    questions = ("--version", "print", "uname", "findmnt", "blkid", "-query", "show", "--terse", "config get")
    assert [line for line in exhibit.commands if not any(word in line for word in questions)] == []


def test_an_upgrade_keeps_the_data_and_one_command_undoes_it(exhibit, source, newer):
    old, kept = exhibit.running, data(exhibit)

    exhibit.installer(newer)
    assert (exhibit.running / "cabinet/novelty.py").exists()
    assert exhibit.text(UNIT).endswith("# newer\n")

    exhibit.installer(newer, "rollback")
    assert exhibit.running == old
    assert not exhibit.text(UNIT).endswith("# newer\n")

    exhibit.installer(source, "rollback")
    assert (exhibit.running / "cabinet/novelty.py").exists()
    assert data(exhibit) == kept


def test_only_two_versions_are_kept(exhibit, newer, tmp_path):
    exhibit.installer(newer)
    exhibit.installer(make_source(tmp_path / "newest", "more"))

    assert sorted(it.name for it in exhibit.path("/opt/facecade/releases").iterdir()) == ["2", "3"]


@pytest.mark.parametrize(
    "step",
    ["apt-get", "-m venv", " wheel ", "--no-deps", "vision.models", "picamera2'", " track ", "--headless"],
)
def test_a_failed_upgrade_leaves_the_old_version_running(exhibit, newer, step):
    before, running = exhibit.files(), exhibit.running
    exhibit.failing = [step]

    with pytest.raises(ToolError, match="still in place"):
        exhibit.installer(newer)

    assert (exhibit.files(), exhibit.running) == (before, running)
    assert not exhibit.ran("systemctl restart")


def test_a_version_that_does_not_stay_up_is_taken_back(exhibit, newer):
    before, running = exhibit.files(), exhibit.running
    (newer / "cabinet/crashes.py").touch()

    with pytest.raises(ToolError, match="did not stay up"):
        exhibit.installer(newer)

    assert (exhibit.files(), exhibit.running) == (before, running)


def test_a_packed_stick_installs_without_asking_the_network(exhibit, source, tmp_path):
    for name in ("wheels/zengl-2.7.3-cp313-cp313-linux_aarch64.whl", "models/mesh.tflite", "venv/bin/python"):
        exhibit.put(f"/opt/facecade/current/{name}", "content")
    exhibit.installer(source, "pack", str(tmp_path))
    exhibit.installer(source, "uninstall")

    exhibit.installer(tmp_path / "facecade")

    assert not (tmp_path / "facecade/venv").exists()
    assert exhibit.ran(" wheel ", f"--find-links={tmp_path}/facecade/wheels")
    assert exhibit.ran("-m pip") == exhibit.ran("-m pip", "--no-index")
    assert (exhibit.current / "venv/face-models/mesh.tflite").exists()


@pytest.mark.parametrize("missing", ["tools/install", "systemd/facecade.service", "assets"])
def test_half_a_copy_is_refused(exhibit, newer, missing):
    before = exhibit.files()
    exhibit.remove(newer / missing)

    with pytest.raises(ToolError, match=f"incomplete: it has no {missing}"):
        exhibit.installer(newer)

    assert exhibit.files() == before


def test_packing_overwrites_nothing(exhibit, source, tmp_path):
    (tmp_path / "facecade").mkdir()

    with pytest.raises(ToolError, match="already there"):
        exhibit.installer(source, "pack", str(tmp_path))
    with pytest.raises(ToolError, match="Mount the stick"):
        exhibit.installer(source, "pack", str(tmp_path / "unplugged"))


def test_uninstalling_leaves_only_the_data(pi, source):
    fresh = pi.files()
    pi.installer(source)
    pi.boot()
    pi.put("/var/lib/facecade/scores.db", "scores")
    pi.installer(source, "hotspot", "on", "--country", "DE")

    for _ in range(2):
        pi.installer(source, "uninstall")
        assert pi.files() == fresh | {"var/lib/facecade/scores.db": b"scores"}
    assert pi.running is None


def test_there_must_be_something_to_go_back_to(pi, source):
    with pytest.raises(ToolError, match="not installed"):
        pi.installer(source, "rollback")
    pi.installer(source)
    with pytest.raises(ToolError, match="no earlier version"):
        pi.installer(source, "rollback")


def test_an_unsuitable_system_hears_every_reason_at_once(pi, source, monkeypatch):
    pi.put("/etc/os-release", "ID=fedora\n")
    pi.put("/proc/device-tree/model", "Raspberry Pi 3 Model B Plus Rev 1.3\0")
    pi.put("/proc/meminfo", "MemTotal:  427000 kB\n")
    pi.link(pi.path("/etc/systemd/system/display-manager.service"), "lightdm.service")
    pi.answers |= {"dpkg --print-architecture": "armhf", "sys.version_info": "3.9"}
    pi.answers["get-default"] = "graphical.target"
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=900 << 20))
    before = pi.files()

    with pytest.raises(ToolError) as refusal:
        pi.installer(source)

    for reason in ("not Debian", "64-bit image", "Pi 4 or 5", "Python is 3.9", "desktop", "416 MB", "900 MB"):
        assert reason in str(refusal.value)
    assert pi.files() == before
    assert not pi.ran("apt-get")


@pytest.mark.parametrize(
    "board", ["4 Model B Rev 1.5", "400 Rev 1.0", "500 Rev 1.0", "Compute Module 5 Lite"]
)
def test_every_fast_pi_is_suitable(pi, source, board):
    pi.put("/proc/device-tree/model", f"Raspberry Pi {board}\0")

    pi.installer(source)

    assert pi.path(UNIT).exists()


@pytest.mark.parametrize(
    ("arguments", "status", "text"),
    [("--help", 0, "rollback"), ("--rotation 45", 2, "invalid choice"), ("rolback", 2, "invalid choice")],
)
def test_the_script_explains_itself(arguments, status, text):
    command = [CHECKOUT / "tools/install", "--dry-run", *arguments.split()]

    done = subprocess.run(command, capture_output=True, text=True, check=False)

    assert done.returncode == status
    assert text in done.stdout + done.stderr


def test_what_a_cut_upgrade_left_does_not_count_against_the_free_space(exhibit, source, monkeypatch):
    exhibit.put("/opt/facecade/releases/2/wheels/half.whl", "")
    left = exhibit.path("/opt/facecade/releases/2")
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=0 if left.exists() else 9 << 30))

    exhibit.installer(source)

    assert not left.exists()
