"""A real face through the real models."""

import errno
import subprocess
import sys
import threading
from contextlib import closing

import cv2
import numpy as np
import pytest

from cabinet.core.errors import CabinetError
from cabinet.lab.stock_portrait import RATE, place_portrait, portrait_frames
from cabinet.vision.cameras.camera import Shot
from cabinet.vision.engines import landmarker
from cabinet.vision.engines.mesh import MeshEngine
from cabinet.vision.people.crowd import MOST_FACES, Crowd
from cabinet.vision.people.reading import read
from cabinet.vision.settings import FaceSettings
from cabinet.vision.tracker import Tracker
from tests.operating import eventually
from tests.vision.puppets import rises


@pytest.fixture
def engine():
    with closing(MeshEngine("")) as opened:
        yield opened


def track(engine, frames):
    tracker = Tracker(engine, Crowd(FaceSettings()))
    return [tracker.track(Shot(bgr, 0).rgba(), number / RATE) for number, bgr in enumerate(frames)]


def look(engine, bgr, now):
    finished = threading.Event()
    engine.submit(Shot(bgr, 0).rgba(), now, finished.set)
    while not (measured := engine.collect()):
        assert finished.wait(30)
    return list(measured.landmarks.values())


def scene(*xs, height=300, size=(640, 360)):
    bgr = np.full((size[1], size[0], 3), 110, np.uint8)
    for x in xs:
        place_portrait(bgr, x, height)
    return bgr


def grainy(frames):
    noise = np.random.default_rng(0)
    for bgr in frames:
        yield np.clip(bgr / 2 + 7 * noise.standard_normal(bgr.shape, np.float32), 0, 255).astype(np.uint8)


def test_a_face_is_followed_and_joins_by_chomping_which_does_not_steer(engine):
    faces = [face for (face,) in track(engine, portrait_frames(2))]
    assert {(face.id, face.steer) for face in faces} == {(0, None)}
    assert rises(face.mouth_open for face in faces) == rises(face.joining for face in faces) == 1
    assert not any(face.mouth_open for face in faces[:33])


def test_places_are_mirrored_and_the_box_runs_from_brow_to_chin(engine):
    (face,) = track(engine, [scene(160)] * 3)[-1]
    assert face.centre == pytest.approx((0.74, 0.41), abs=0.02)
    assert face.size == pytest.approx((0.14, 0.28), abs=0.025)


def test_a_photograph_is_followed_but_may_not_play_even_in_a_dim_room(engine):
    assert not any(face.may_play for (face,) in track(engine, grainy([scene(160, size=(320, 300))] * 90)))


def test_small_faces_are_found_in_a_dim_room_and_nothing_else_is(engine):
    seen = track(engine, grainy([scene(80, 240, height=120, size=(320, 180))] * 30))
    assert {tuple(sorted(face.id for face in faces)) for faces in seen[10:]} == {(0, 1)}


def test_a_face_far_back_in_a_wide_picture_is_found(engine):
    assert len(track(engine, [scene(1100, height=150, size=(1280, 720))] * 15)[-1]) == 1


def test_a_tilted_face_is_followed_and_reads_the_same(engine):
    poses = []
    for number, degrees in enumerate(range(0, 50, 5)):
        bgr = cv2.warpAffine(scene(320), cv2.getRotationMatrix2D((320, 180), degrees, 1), (640, 360))
        (landmarks,) = look(engine, bgr, number / RATE)
        poses.append(read(landmarks, cv2.cvtColor(bgr, cv2.COLOR_BGR2RGBA)).pose)
    assert np.abs(np.array(poses) - np.median(poses, axis=0)).max() < 3


def test_a_face_that_leaves_over_the_edge_is_dropped_and_found_again(engine):
    seen = track(engine, [scene(x) for x in (*range(440, 800, 24), *range(800, 440, -24), *[440] * 5)])
    assert not seen[15]
    assert [face.id for face in seen[-1]] == [0]


def test_every_face_is_measured_on_every_frame_and_the_detector_mostly_rests(engine):
    assert {len(faces) for faces in track(engine, portrait_frames(3, people=2))} == {2}
    assert engine.meshes[0].runs >= 2 * 90
    assert engine.detector.runs < 90 / 3


def test_an_empty_room_costs_a_look_a_second_and_a_newcomer_is_seen_at_once(engine):
    track(engine, [scene()] * 130)
    assert (engine.detector.runs, engine.meshes[0].runs) == (7, 0)
    assert any(look(engine, scene(320), number / RATE) for number in range(130, 139))


def test_a_crowd_costs_a_bounded_number_of_faces(engine):
    crowd = np.vstack([scene(*range(80, 640, 160), height=180, size=(640, 180))] * 2)
    assert len(track(engine, [crowd] * 6)[-1]) == MOST_FACES


def test_threads_give_the_same_landmarks(engine):
    bgr = scene(110, 320, 530, height=250)

    def middles(engine):
        eventually(lambda: len(look(engine, bgr, 0)) == 3)
        faces = [look(engine, bgr, 0) for _ in range(4)][-1]
        return np.sort([face.mean(axis=0)[0] for face in faces])

    with closing(MeshEngine("", threads=3)) as threaded:
        assert middles(threaded) == pytest.approx(middles(engine), abs=1)
        assert sum(mesh.runs > 0 for mesh in threaded.meshes) > 1


@pytest.mark.parametrize("shape", [(1, 1, 3), (2, 900, 3), (900, 2, 3)])
def test_any_shape_of_picture_will_do(engine, shape):
    assert track(engine, [np.full(shape, 90, np.uint8)] * 4) == [[]] * 4


def test_mediapipe_is_refused_on_a_pi_4_before_it_is_imported(monkeypatch, tmp_path):
    monkeypatch.setattr(landmarker.platform, "machine", lambda: "aarch64")
    monkeypatch.setattr(landmarker, "CPU_INFO", tmp_path / "cpuinfo")
    landmarker.CPU_INFO.write_text("Features\t: fp asimd evtstrm crc32 cpuid\n")
    with pytest.raises(CabinetError, match='Pi 4: use the engine "mesh"'):
        landmarker.LandmarkerEngine("")
    assert "mediapipe" not in sys.modules


def test_a_process_that_has_left_the_network_can_make_only_local_sockets():
    program = """
import socket
from concurrent.futures import ThreadPoolExecutor
from cabinet.vision.engines.offline import leave_the_network
earlier_thread = ThreadPoolExecutor(1)
earlier_thread.submit(int).result()
leave_the_network()
for family in (socket.AF_UNIX, socket.AF_NETLINK, socket.AF_INET, socket.AF_INET6, socket.AF_PACKET):
    try:
        earlier_thread.submit(socket.socket, family, socket.SOCK_DGRAM).result().close()
        print(0)
    except OSError as error:
        print(error.errno)
"""
    printed = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=True
    ).stdout
    assert list(map(int, printed.split())) == [0, 0, errno.EACCES, errno.EACCES, errno.EACCES]
