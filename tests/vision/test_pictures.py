"""From any camera to the game: sources, health, the feed and shared memory."""

import queue
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from cabinet.core.errors import CabinetError
from cabinet.lab.stock_portrait import write_portrait_video
from cabinet.play.faces import CLOSE_UP_BYTES
from cabinet.vision.cameras import feed
from cabinet.vision.cameras.camera import Shot
from cabinet.vision.cameras.health import BLACK, REOPEN_BLACK_S, PictureHealth
from cabinet.vision.cameras.source import parse_source
from cabinet.vision.cameras.video import VideoCamera
from cabinet.vision.frames import MOST_PIXELS, SLOTS, FrameNote, SharedFrames


def grey(level, at=0.0):
    return Shot(np.full((48, 64, 3), level, np.uint8), at)


@pytest.mark.parametrize(
    ("text", "source"),
    [(" Auto ", "auto"), ("NONE", "none"), ("0", 0), ("/dev/video12", 12), ("Pi.mp4", Path("Pi.mp4"))],
)
def test_sources(text, source):
    assert parse_source(text) == source


@pytest.mark.parametrize(
    ("rotation", "corner"), [(0, (0, 0)), (90, (0, 47)), (180, (47, 63)), (270, (63, 0))]
)
def test_rotation_is_clockwise(rotation, corner):
    shot = grey(0)
    shot.bgr[0, 0] = 255
    assert shot.upright(rotation)[corner].all()


def test_a_huge_picture_is_shrunk_to_fit_a_slot():
    height, width, _ = Shot(np.zeros((2000, 3000, 3), np.uint8), 0).upright(0).shape
    assert 0.99 * MOST_PIXELS < width * height <= MOST_PIXELS


def test_a_frozen_camera_is_never_trusted_and_is_opened_again():
    health = PictureHealth(live=True, now=0)
    for at in (0, 1, 2):
        health.check(grey(100, at))
    assert not health.has_seen
    with pytest.raises(CabinetError, match="frozen"):
        health.check(grey(100, 2.1))


def test_a_video_may_hold_still():
    health = PictureHealth(live=False, now=0)
    for at in range(10):
        health.check(grey(100, at))
    assert (health.has_seen, health.fault) == (True, None)


def test_black_is_a_fault_until_light_returns_and_in_the_end_the_camera_is_opened_again():
    health, faults = PictureHealth(live=True, now=0), []
    for at, level in enumerate((0, 100, 3, 3, 3, 30)):
        health.check(grey(level, at))
        faults.append(health.fault)
    assert faults == [None, None, None, None, BLACK, None]
    with pytest.raises(CabinetError, match="black"):
        health.check(grey(0, 6 + REOPEN_BLACK_S))


class HandCranked:
    name = "the camera"

    def __init__(self):
        self.shots = queue.Queue()
        self._busy = False

    def read(self):
        if self._busy:
            self.shots.task_done()
        self._busy = True
        return self.shots.get()

    def close(self):
        pass


def test_the_feed_drops_stale_pictures_and_notices_a_hang(monkeypatch):
    monkeypatch.setattr(feed, "PATIENCE_S", 0.01)
    camera = HandCranked()
    with closing(feed.Feed(camera)) as newest:
        for at in range(5):
            camera.shots.put(grey(0, at))
        camera.shots.join()
        assert newest.take().taken_at == 4
        with pytest.raises(CabinetError, match="the camera hangs"):
            newest.take()
    camera.shots.put(grey(0))


def test_a_video_repeats_at_its_own_speed(tmp_path):
    camera = VideoCamera(write_portrait_video(tmp_path / "short.mp4", seconds=0.1, size=(64, 48)))
    steps = np.diff([camera.read().taken_at for _ in range(8)])
    assert np.median(steps) == pytest.approx(1 / 30, abs=0.001)
    assert steps.min() > 0


def test_a_shared_frame_is_read_only_while_it_is_whole():
    with closing(SharedFrames.create()) as reader:
        writer, first = SharedFrames(reader.descriptor), FrameNote(1, 4, 2, 0.0)
        writer.begin(first)[:] = 7
        assert reader.read(first) is None
        writer.publish(first, (), {})
        assert reader.read(first).rgba.tolist() == [[[7] * 4] * 4] * 2
        assert SharedFrames(reader.descriptor).next_number() == 2
        writer.begin(FrameNote(1 + SLOTS, 4, 2, 0.0))
        assert reader.read(first) is None


def test_close_ups_travel_with_their_frame_and_go_with_it():
    faces = {face_id: memoryview(bytes([face_id]) * CLOSE_UP_BYTES) for face_id in (9, 4, 6, 2)}
    with closing(SharedFrames.create()) as reader:
        writer, note = SharedFrames(reader.descriptor), FrameNote(1, 4, 2, 0.0)
        writer.begin(note)[:] = 7
        picture = reader.read(writer.publish(note, tuple(faces), faces))
        assert picture.close_ups == faces
        assert (picture.rgba == 7).all()

        # The game stalls with that picture in hand, while three of the four leave.
        later = writer.publish(note._replace(number=1 + SLOTS), tuple(faces), {4: faces[4]})
        assert {face: set(pixels) for face, pixels in picture.close_ups.items()} == {
            9: {0},
            4: {4},
            6: {0},
            2: {0},
        }
        assert reader.read(later).close_ups == {4: faces[4]}
