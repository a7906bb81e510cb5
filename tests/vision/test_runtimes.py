"""The mesh is rewritten for LiteRT on a PC and for ncnn on a Pi. Both must give what Google's file gives."""

import numpy as np
import pytest

from cabinet.lab.stock_portrait import portrait
from cabinet.vision import models
from cabinet.vision.cameras.camera import Shot
from cabinet.vision.engines import networks
from cabinet.vision.engines.crops import Square, cut_face
from cabinet.vision.engines.lite_runtime import LiteRuntime
from cabinet.vision.engines.ncnn_runtime import NcnnRuntime


@pytest.mark.parametrize(("machine", "kind"), [("x86_64", LiteRuntime), ("aarch64", NcnnRuntime)])
def test_the_landmarks_and_scores_are_the_originals(monkeypatch, machine, kind):
    monkeypatch.setattr(networks.platform, "machine", lambda: machine)
    model = models.load(models.MESH, "")
    original, runtime = LiteRuntime(model), networks.Mesh(model).runtime
    assert isinstance(runtime, kind)
    face, tilted, medals = Square(265, 225, 400), Square(265, 225, 420, 0.3), Square(380, 500, 150)
    for chomping, crop in ((False, face), (True, tilted), (False, medals)):
        rgb = cut_face(Shot(portrait(chomping), 0).rgba(), crop).rgb
        ours = np.concatenate(runtime.run(rgb), axis=None)
        assert ours == pytest.approx(
            np.concatenate(original.run(rgb / np.float32(255)), axis=None), abs=0.005
        )
