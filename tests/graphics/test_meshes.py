import math

import numpy as np
import pytest

from cabinet.graphics.matrices import Lens, Viewpoint, to_clip_space
from cabinet.graphics.meshes import Y, ball, hoop, lathe, rounded_face, slab, tube

SOLIDS = {
    # A sixth of a box, as a pyramid from its middle.
    "side": (rounded_face(np.array((1, 1.5, 2)), 0.01, (-1, 0, 0)), 4),
    "top": (rounded_face(np.array((1, 1.5, 2)), 0.01, (0, 1, 0)), 4),
    "ball": (ball(48), 4 / 3 * math.pi),
    "mirrored": (ball(48).scaled(1, 2, -1).turned(Y, 1).moved(3, 4, 5), 8 / 3 * math.pi),
    "cone": (lathe([(0, 0), (0.999, 0), (1, 0), (0.5, 1.5), (0, 3)], 48), math.pi),
    "hoop": (hoop(2, 0.1, 48), math.tau * 2 * 0.01 * 1.5 * math.sqrt(3)),
    "tube": (tube([(0, 0, 0, 0.1), (5, 0, 0, 0.1)], 2, 48), math.pi * 0.05),
    "slab": (slab([(0, 0), (2, 0), (2, -3)], 4), 12),
}


@pytest.mark.parametrize(("mesh", "volume"), SOLIDS.values(), ids=SOLIDS)
def test_solids_enclose_their_volume_and_face_outward(mesh, volume):
    a, b, c = mesh.points[mesh.triangles.T]
    assert (a * np.cross(b, c)).sum() / 6 == pytest.approx(volume, rel=0.02)
    assert ((np.cross(b - a, c - a) * mesh.normals[mesh.triangles].sum(axis=1)).sum(axis=1) > -1e-9).all()
    assert np.linalg.norm(mesh.normals, axis=1) == pytest.approx(1)


@pytest.mark.parametrize(
    ("point", "seen_at"),
    [((1, 2, 4), (0.5, 0, -1)), ((0, 2, 13), (0.7, 0, 1)), ((1, 3, 13), (0.5, 0.3, 1))],
)
def test_the_camera_puts_points_on_the_screen(point, seen_at):
    viewpoint = Viewpoint.facing((1, 2, 3), yaw=math.pi / 2, dip=0)
    matrix = np.reshape(to_clip_space(viewpoint, Lens(2, 3, centre_x=0.5, near=1, far=10)), (4, 4))
    *clip, depth = (*point, 1) @ matrix
    assert np.divide(clip, depth) == pytest.approx(seen_at)
