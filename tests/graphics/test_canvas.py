import numpy as np
import pytest
from PIL import Image

from cabinet.art.picture_file import read_picture
from cabinet.core.errors import CabinetError
from cabinet.graphics import lettering, shapes
from cabinet.graphics.canvas import Canvas
from cabinet.graphics.geometry import WHITE, Area
from cabinet.graphics.window import capped_mode
from cabinet.play.faces import Face, Picture
from tests.pictures import SIZES, render


def extent(mask):
    rows, columns = np.nonzero(mask)
    return np.ptp(columns) + 1, np.ptp(rows) + 1


def with_a_disc(x, y):
    rows, columns = np.indices((360, 640))
    rgba = np.zeros((360, 640, 4), np.uint8)
    rgba[(columns - x) ** 2 + (rows - y) ** 2 < 30**2] = (0, 255, 0, 255)
    return Picture(1, rgba, 0.0)


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_the_camera_picture_is_mirrored_and_never_stretched(stage, size):
    green = render(stage, lambda: stage.draw_backdrop(1.0), size, with_a_disc(280, 180))[..., 1] > 128

    width, height = extent(green)
    assert width == pytest.approx(height, abs=2)
    assert np.nonzero(green)[1].min() > size[0] / 2


def test_a_tall_screen_keeps_a_player_at_the_pictures_edge_in_view(stage):
    stage.canvas.begin((270, 480))
    stage.backdrop.update(with_a_disc(60, 180), [Face(0, (1 - 60 / 640, 0.5), (0.1, 0.17))], True, 10)
    stage.draw_backdrop(1.0)
    stage.canvas.finish()

    width, height = extent(stage.canvas.read()[..., 1] > 128)
    assert width == pytest.approx(height, abs=2)


def test_shapes_and_text_are_one_draw_call_and_text_is_where_it_is_said_to_be(stage):
    def draw():
        stage.canvas.add(shapes.box(stage.canvas.screen, (0, 0, 0, 1)), shapes.oval(9, 9, 5, (1, 0, 0, 1)))
        stage.canvas.text("Hämmer", 960, 540, 100, WHITE)

    width, _ = extent(render(stage, draw, (1920, 1080))[..., 2] > 128)

    assert stage.canvas.draw_calls == 1
    assert width == pytest.approx(stage.canvas.written[0][1].width, rel=0.05)


def test_long_text_is_wrapped_and_shrunk_into_its_box():
    lines, size = lettering.fit("one two three four five six seven", 300, 200, 100)

    assert " ".join(lines) == "one two three four five six seven"
    assert max(map(lettering.width_of, lines)) * size <= 300.01
    assert len(lines) * size <= 200


def test_a_picture_keeps_its_colours_and_its_way_up(stage):
    pixels = np.array([[(255, 0, 0, 255)], [(0, 0, 255, 255)]], np.uint8)

    drawn = render(
        stage, lambda: stage.canvas.picture("test", pixels, Area(960, 540, 900, 900), smooth=False)
    )

    assert (tuple(drawn[200, 640]), tuple(drawn[520, 640])) == ((255, 0, 0), (0, 0, 255))


@pytest.mark.parametrize(
    ("native", "chosen"),
    [((3840, 2160), (1920, 1080)), ((1366, 768), (1366, 768)), ((1920, 1200), (1680, 1050))],
)
def test_a_large_screen_is_driven_at_no_more_than_1080_lines_in_its_own_shape(native, chosen):
    assert (
        capped_mode(native, [native, (1920, 1080), (1680, 1050), (1280, 1024), (1280, 720)], 1080) == chosen
    )


def test_a_phones_jpeg_is_turned_upright_and_other_files_are_named(tmp_path):
    tag = Image.Exif()
    tag[0x0112] = 6
    Image.new("RGB", (800, 400)).save(tmp_path / "photo.jpg", exif=tag)
    (tmp_path / "notes.png").write_text("hello")

    assert read_picture(tmp_path / "photo.jpg", 200).shape == (200, 100, 4)
    with pytest.raises(CabinetError, match=r"notes\.png is not a PNG or JPEG"):
        read_picture(tmp_path / "notes.png", 200)
    with pytest.raises(CabinetError, match="No such file"):
        read_picture(tmp_path / "gone.png", 200)


def test_more_small_pictures_of_other_sizes_make_nothing_new_on_the_gpu(stage):
    canvas = stage.canvas

    def held_after(pictures, side):
        def draw():
            for index in range(pictures):
                canvas.picture(f"slot {index}", np.full((side, side, 4), 255, np.uint8), canvas.screen)
                canvas.add(shapes.oval(9, 9, 5, WHITE))

        assert render(stage, draw).min() == 255
        return canvas.gl.gc()

    assert held_after(1, 4) == held_after(5, 128) == held_after(2, 33)


@pytest.mark.parametrize("smooth_first", [True, False])
def test_the_first_small_picture_prepares_the_gpu_for_both_filters(stage, smooth_first):
    # The stage's own canvas has drawn the pictures of earlier tests.
    canvas = Canvas(stage.canvas.gl, on_screen=False)

    def held_after(smooth):
        canvas.begin((16, 9))
        canvas.picture("slot", np.full((4, 4, 4), 255, np.uint8), canvas.screen, smooth=smooth)
        canvas.finish()
        assert canvas.read().min() == 255
        return canvas.gl.gc()

    assert held_after(smooth_first) == held_after(not smooth_first)


@pytest.mark.parametrize("side", [128, 129])
def test_a_wiped_picture_is_gone_from_the_gpu(stage, side):
    canvas, secret = stage.canvas, bytes((1, 2, 3, 4))
    for _ in range(2):
        face = np.full((side, side, 4), (1, 2, 3, 4), np.uint8)
        render(stage, lambda face=face: canvas.picture("face", face, canvas.screen), (16, 9))
    ring = canvas.textures.rings["sheet" if side == 128 else "face"]
    assert [secret * side in image.read() for image in ring] == [True, True]

    canvas.textures.wipe("face")

    assert not any(secret in image.read() for image in ring)
