import io

import av
import cv2
import numpy as np
import pytest
from PIL import Image

from cabinet.art.palette import SEAT_COLOURS
from cabinet.play.faces import Face
from cabinet.vision import models
from cabinet.vision.close_ups import close_ups
from cabinet.visit.gifs import artwork, encoding, outline
from cabinet.visit.gifs.heads import heads
from cabinet.visit.gifs.messages import SIDE, Branding, Snapshot

PLAYER = Face(0, (0.5, 0.5), (124 / 640, 150 / 480), consent=(0, 0.0))
SKIN, HAIR, ROOM, STRANGER = (150, 100, 70), (30, 60, 200), (20, 230, 20), (240, 20, 240)


def head(picture, x, y, skin, hair, size=1.0):
    cv2.ellipse(picture, ((x, y - 25 * size), (150 * size, 200 * size), 0), (*hair, 255), -1)
    cv2.ellipse(picture, ((x, y), (124 * size, 150 * size), 0), (*skin, 255), -1)


def cut_out(picture, face=PLAYER, others=(), model_dir=""):
    snapshot = Snapshot(bytes(close_ups(picture, [face], others)[0]), face.box_in(picture))
    return np.asarray(heads([snapshot], model_dir)[0])


def count(rgba, colour):
    return np.count_nonzero((abs(rgba[..., :3].astype(int) - colour).max(axis=2) < 20) & (rgba[..., 3] > 0))


@pytest.fixture
def room(monkeypatch):
    """The networks know no drawn people, so all that differs from the wall counts as one."""
    monkeypatch.setattr(
        outline, "_people", lambda shots, _: [(it[..., 1] < 160).view(np.uint8) for it in shots]
    )
    return np.full((480, 640, 4), (*ROOM, 255), np.uint8)


def test_the_whole_head_is_there_in_its_own_colours_and_the_room_is_not(room):
    head(room, 320, 240, SKIN, HAIR)
    made = cut_out(room)
    assert count(made, SKIN) > 0.9 * count(room, SKIN)
    assert count(made, HAIR) > 0.75 * count(room, HAIR)
    assert count(made, ROOM) < 0.01 * count(made, SKIN)
    assert not made[made[..., 3] == 0].any()


def test_it_is_mirrored(room):
    head(room, 320, 240, SKIN, HAIR)
    cv2.circle(room, (290, 240), 10, (*STRANGER, 255), -1)
    left, right = np.array_split(cut_out(room), 2, axis=1)
    assert count(right, STRANGER) > count(left, STRANGER) == 0


@pytest.mark.parametrize(("x", "y", "size"), [(430, 240, 1), (200, 220, 0.9), (470, 250, 1), (410, 200, 0.4)])
@pytest.mark.parametrize("tracked", [True, False])
def test_somebody_close_behind_is_left_out(room, x, y, size, tracked):
    head(room, x, y, STRANGER, STRANGER, size)
    head(room, 320, 240, SKIN, HAIR)
    other = Face(1, (1 - x / 640, y / 480), (124 * size / 640, 150 * size / 480))
    made = cut_out(room, others=[other] * tracked)
    assert count(made, SKIN) > 0.8 * count(room, SKIN)
    # One that nothing sees can leave a sliver beside the hair.
    assert count(made, STRANGER) <= (0.01 if tracked else 0.1) * count(made, SKIN)


def test_a_head_at_the_pictures_edge_keeps_its_shape(room):
    head(room, 70, 100, SKIN, HAIR)
    made = cut_out(room, PLAYER._replace(centre=(1 - 70 / 640, 100 / 480)))
    assert count(made, SKIN) == pytest.approx(count(room, SKIN), rel=0.1)


def test_without_the_segmenter_the_cut_is_close_to_the_face(room, monkeypatch, tmp_path):
    monkeypatch.setattr(models, "model_cache", lambda: tmp_path)
    head(room, 320, 240, SKIN, HAIR)
    made = cut_out(room, model_dir=str(tmp_path))
    assert count(made, SKIN) > 0.9 * count(room, SKIN)
    assert count(made, ROOM) < 0.1 * count(made, SKIN)


def test_the_real_networks_find_a_face_that_the_tracker_missed(shared):
    def sitter(name, side):
        return cv2.resize(
            np.array(Image.open(shared / f"faces/sitters/{name}.jpg").convert("RGB")), (side, side)
        )

    alone = sitter("025-neutral", 288)
    crowded = alone.copy()
    crowded[:90, :90] = sitter("001-neutral", 90)
    assert not outline._strangers([alone], "").any()
    assert outline._strangers([alone, crowded], "")[35:60, 35:55].all()
    assert list(outline._people([alone], "")[0][(10, 150), (10, 144)]) == [0, 1]


def card(branding, caption="12"):
    return artwork.cards([Image.new("RGBA", (90, 120), SKIN)], SEAT_COLOURS[0], caption, branding)[0]


def test_the_logo_is_on_the_card():
    logo = np.full((60, 60, 4), (*STRANGER, 255), np.uint8)
    assert card(Branding("", logo)).getpixel((SIDE // 2, SIDE - 30)) == STRANGER


@pytest.mark.parametrize("title", ["Hi", "W" * 40, "Музей науки", "متحف العلوم", "科学館"])
def test_the_title_is_lettered_within_the_card(title):
    band = np.asarray(card(Branding(title, np.zeros((1, 512, 4), np.uint8))))[SIDE - 58 :]
    lettered = (band != band[0, 0]).any(axis=(0, 2))
    assert lettered.any()
    assert not lettered[:8].any()
    assert not lettered[-8:].any()


def test_the_mp4_is_what_phones_play():
    frames = [Image.new("RGB", (SIDE, SIDE), (200, 10 * number, 70)) for number in range(14)]
    data = encoding.mp4(frames)
    assert data.index(b"moov") < data.index(b"mdat")
    with av.open(io.BytesIO(data)) as video:
        codec = video.streams.video[0].codec_context
        assert (codec.name, codec.pix_fmt, codec.profile) == ("h264", "yuv420p", "Constrained Baseline")
        assert video.duration / av.time_base == pytest.approx(3 * 2.415, abs=0.02)
        shown = [frame.to_ndarray(format="rgb24")[9, 9] for frame in video.decode()]
    loop = [(200, 10 * min(number, 13), 70) for number in range(23)]
    assert np.array(shown) == pytest.approx(np.array(loop * 3), abs=6)
