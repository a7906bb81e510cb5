"""A Pi runs the mesh with ncnn. Here it is held to a PC's results with LiteRT, on whatever processor runs the tests."""

import numpy as np
import pytest

from cabinet.vision import models
from cabinet.vision.cameras.camera import Shot
from cabinet.vision.engines import networks
from cabinet.vision.engines.crops import Square, cut_face
from cabinet.vision.engines.ncnn_runtime import NcnnRuntime
from cabinet.vision.portrait import portrait


def test_a_pi_gets_ncnn_and_the_same_landmarks_and_scores(monkeypatch):
    model, meshes = models.load(models.MESH, ""), []
    for machine in ("x86_64", "aarch64"):
        monkeypatch.setattr(networks.platform, "machine", lambda machine=machine: machine)
        meshes.append(networks.Mesh(model))
    assert [isinstance(mesh.runtime, NcnnRuntime) for mesh in meshes] == [False, True]
    face, tilted, medals = Square(265, 225, 400), Square(265, 225, 420, 0.3), Square(380, 500, 150)
    scores = []
    for chomping, crop in ((False, face), (True, tilted), (False, medals)):
        theirs, ours = (mesh.fit(cut_face(Shot(portrait(chomping), 0).rgba(), crop)) for mesh in meshes)
        assert np.abs(ours.landmarks - theirs.landmarks).max() < 0.01
        assert ours.score == pytest.approx(theirs.score, abs=0.01)
        scores.append(ours.score)
    assert scores[0] > 0 > scores[-1]
