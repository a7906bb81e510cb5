import json
import resource
import subprocess
import sys
from contextlib import contextmanager

import cv2
import pytest

from cabinet.lab.stock_portrait import write_portrait_video
from cabinet.vision.cameras.video import read_video
from tests.operating import cabinet


@pytest.fixture(scope="module")
def video(tmp_path_factory):
    return write_portrait_video(tmp_path_factory.mktemp("videos") / "one visitor.avi", size=(320, 240))


@contextmanager
def files_no_larger_than(size):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def test_json_is_a_line_for_every_frame(capsys, video):
    lines = [json.loads(line) for line in cabinet(capsys, "track", video, "--json").out.splitlines()]
    assert [line["t"] for line in lines] == pytest.approx([number / 30 for number in range(60)], abs=0.001)
    assert all(line["cpu_ms"] > 0 for line in lines)
    assert lines[-1]["faces"] == [
        {
            "id": 0,
            "x": pytest.approx(0.5, abs=0.03),
            "y": pytest.approx(0.45, abs=0.04),
            "steer": None,
            "mouth_open": True,
            "may_play": True,
            "joining": True,
            "lean": pytest.approx([0, 0], abs=0.3),
        }
    ]


def test_the_summary_and_the_marked_copy(capsys, video, tmp_path):
    ran = cabinet(capsys, "track", video, "-o", tmp_path / "marked.MP4")
    assert ran.out.startswith("60 frames in 2.0 s")
    assert ran.out.splitlines()[-1].split() == ["0", "0.0-2.0", "s", "60", "yes", *"000011"]
    shots = list(read_video(tmp_path / "marked.MP4"))
    assert len(shots) == 60
    assert cv2.inRange(shots[-1].bgr, (50, 140, 0), (170, 255, 90)).any()


def test_an_empty_room(capsys, tmp_path):
    video = write_portrait_video(tmp_path / "dots.mp4", seconds=0.2, size=(16, 16))
    assert cabinet(capsys, "track", video).out.endswith("No face was found.\n")


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("a.mp4", None, "No such file"),
        ("a.mp4", b"", "is empty"),
        ("a.mp4", b"not a video", "is not a video"),
        ("a.txt", b"Dear installer,\n" * 500, "is not a video"),
        (".", None, "is not a file"),
    ],
    ids=["absent", "empty", "words", "a letter", "a folder"],
)
def test_a_bad_video_gets_one_clear_line(capfd, tmp_path, name, content, words):
    if content is not None:
        (tmp_path / name).write_bytes(content)
    ran = cabinet(capfd, "track", tmp_path / name, "--json")
    assert (ran.code, ran.out, ran.err.count("\n")) == (1, "", 0)
    assert words in ran.err


@pytest.mark.parametrize("suffix", [".mkv", ".avi"])
def test_a_video_that_is_cut_short_loses_only_its_end(capfd, tmp_path, suffix):
    video = write_portrait_video(tmp_path / f"cut{suffix}", seconds=4, size=(64, 48))
    video.write_bytes(video.read_bytes()[: video.stat().st_size // 2])
    ran = cabinet(capfd, "track", video, "--json")
    times = [json.loads(line)["t"] for line in ran.out.splitlines()]
    assert ran.code == 0
    assert len(times) > 45
    assert times == pytest.approx([number / 30 for number in range(len(times))], abs=0.001)
    assert "cut short: it ends after" in ran.err


def test_a_copy_replaces_a_file_only_by_force(capsys, tmp_path):
    video = write_portrait_video(tmp_path / "dots.mp4", seconds=0.2, size=(17, 15))
    (copy := tmp_path / "copy.mov").write_text("precious")
    ran = cabinet(capsys, "track", video, "-o", copy)
    assert (ran.code, copy.read_text()) == (1, "precious")
    assert "already exists: add --force" in ran.err
    assert cabinet(capsys, "track", video, "-o", copy, "--force").code == 0
    assert len(list(read_video(copy))) == 6


@pytest.mark.parametrize("suffix", [".mp4", ".mkv", ".avi"])
@pytest.mark.parametrize("room", [0, 0.5, 0.99])
def test_a_full_disk_is_an_error_that_leaves_the_old_copy_and_no_other(capsys, tmp_path, suffix, room):
    video = write_portrait_video(tmp_path / "dots.mp4", seconds=0.5, size=(32, 24))
    (folder := tmp_path / "copies").mkdir()
    copy = folder / f"copy{suffix}"
    assert cabinet(capsys, "track", video, "-o", copy).code == 0
    before = copy.read_bytes()
    with files_no_larger_than(int(room * len(before))):
        ran = cabinet(capsys, "track", video, "-o", copy, "--force")
    assert ran.code == 1
    assert f"cannot write {copy}: File too large" in ran.err
    assert (list(folder.iterdir()), copy.read_bytes()) == ([copy], before)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("one visitor.avi", "would overwrite"),
        ("copy.png", "must end in"),
        ("absent/copy.mp4", "cannot write"),
    ],
)
def test_a_bad_name_for_the_copy_loses_nothing(capsys, video, name, words):
    before = video.read_bytes()
    ran = cabinet(capsys, "track", video, "--output", video.parent / name)
    assert ran.code == 1
    assert words in ran.err
    assert video.read_bytes() == before


def test_the_mediapipe_engine_sees_the_same_chomp(video, shared, capsys):
    assert cabinet(capsys, "config", "set", "camera.model_dir", shared / "models").code == 0
    # A process of its own, because this engine cuts its process off from the network.
    command = [sys.executable, "-c", "from cabinet.cli.main import main; main()"]
    ran = subprocess.run([*command, "track", video, "--engine", "mediapipe"], capture_output=True, text=True)
    assert ran.stdout.splitlines()[-1].split()[-2:] == ["1", "1"], ran.stderr
