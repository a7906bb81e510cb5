"""The rest of the vision process is tested from the game's end, in tests/inputs/test_faces.py."""

import socket
from contextlib import closing

import pytest

from cabinet.core.errors import CabinetError
from cabinet.core.link import Link
from cabinet.vision import worker
from cabinet.vision.frames import SharedFrames
from cabinet.vision.messages import StartConfig, TrackerOptions
from cabinet.vision.settings import CameraSettings, FaceSettings


def test_a_camera_that_hangs_as_it_opens_ends_the_process(ribbon, monkeypatch):
    ribbon.set(opening_s=2)
    monkeypatch.setattr(worker, "OPENING_S", 0.1)
    camera = CameraSettings(source="pi", width=320, height=240)
    ours, theirs = socket.socketpair()
    with (
        ours,
        theirs,
        closing(SharedFrames.create()) as frames,
        pytest.raises(CabinetError, match="did not open"),
    ):
        worker.serve(Link(theirs), StartConfig(camera, frames.descriptor, TrackerOptions(FaceSettings())))
