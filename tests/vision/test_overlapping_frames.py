"""Several frames are in work at once, and not every face is measured on each."""

import socket
import threading
import time
from contextlib import closing, suppress

import numpy as np

from cabinet.core.link import Link, LinkClosedError
from cabinet.lab.stock_portrait import RATE, place_portrait
from cabinet.vision import worker
from cabinet.vision.cameras.camera import Shot
from cabinet.vision.engines.mesh import MeshEngine
from cabinet.vision.engines.networks import Mesh
from cabinet.vision.footage import Footage
from cabinet.vision.frames import SharedFrames
from cabinet.vision.messages import Report, StartConfig, TrackerOptions
from cabinet.vision.people.crowd import Crowd
from cabinet.vision.settings import CameraSettings, FaceSettings
from cabinet.vision.tracker import Tracker


def scene(*xs):
    bgr = np.full((240, 480, 3), 110, np.uint8)
    for x in xs:
        place_portrait(bgr, x, 220)
    return bgr


def test_a_players_box_is_from_the_picture_that_comes_with_it_although_frames_are_dropped(
    tmp_path, monkeypatch
):
    with Footage(video := tmp_path / "swaying.avi", RATE) as footage:
        for step in (0, 1, 2, 3, 4, 3, 2, 1):
            bgr = scene(220 + 8 * step)
            bgr[:16, :16] = 50 * step
            footage.add(bgr)
    fit = Mesh.fit
    monkeypatch.setattr(Mesh, "fit", lambda mesh, cut: time.sleep(0.05) or fit(mesh, cut))
    ours, theirs = socket.socketpair()
    link, offsets, steps = Link(ours), [], set()

    def serve(config):
        with theirs, suppress(LinkClosedError):
            worker.serve(Link(theirs), config)

    with closing(SharedFrames.create()) as frames:
        options = TrackerOptions(FaceSettings(), seated=frozenset([0]))
        thread = threading.Thread(
            target=serve, args=[StartConfig(CameraSettings(source=str(video)), frames.descriptor, options)]
        )
        thread.start()
        with ours:
            while len(offsets) < 15 or len(steps) < 3:
                if isinstance(message := link.receive_one(), Report):
                    note, faces, _ = message
                    step = (picture := frames.read(note)) and round(picture.rgba[8, 8, 0] / 50)
                    if faces and frames.read(note):
                        steps.add(step)
                        offsets.append((1 - faces[0].centre[0]) * 480 - 8 * step)
        thread.join()
    assert np.ptp(offsets) < 4


def test_a_bystander_for_whom_there_was_no_time_is_kept_and_is_not_given_as_measured():
    crowd, rgba = Crowd(FaceSettings()), Shot(scene(120, 360), 0).rgba()
    with closing(MeshEngine("")) as engine:
        tracker = Tracker(engine, crowd)
        player, bystander = tracker.track(rgba, 0.0)
        crowd.seated = frozenset([player.id])
        bystander = tracker.track(rgba, 0.1)[1]
        # Its workers are busy until a second frame has come.
        start, engine._scheduler.start = engine._scheduler.start, lambda: None
        engine.submit(rgba, 0.2, lambda: None)
        engine._scheduler.start = start
        engine.submit(rgba, 0.3, lambda: None)
        first, second = tracker.collect(), tracker.collect()
    assert (first.at, [face.id for face in first.measured]) == (0.2, [player.id])
    assert (first.faces[1].id, first.faces[1].centre) == (bystander.id, bystander.centre)
    assert [face.id for face in second.measured] == [player.id, bystander.id]
