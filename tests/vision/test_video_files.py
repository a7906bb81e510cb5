"""Videos as phones, editors and broken downloads leave them."""

import select
import socket

import av
import numpy as np
import pytest

from cabinet.core.errors import CabinetError
from cabinet.vision.cameras.video import read_video
from cabinet.vision.review import track_video
from cabinet.vision.settings import CameraSettings, FaceSettings

PICTURE = np.zeros((32, 64, 3), np.uint8)
PICTURE[:16, :16] = (40, 90, 240)


def write(path, codec="mpeg4", pixels="yuv420p", frames=10, turn=None):
    with av.open(str(path), "w") as container:
        stream = container.add_stream(codec, 25, width=64, height=32, pix_fmt=pixels)
        if turn:
            stream.set_display_rotation(turn[0], hflip=turn[1])
        for _ in range(frames):
            container.mux(stream.encode(av.VideoFrame.from_ndarray(PICTURE, "bgr24")))
        container.mux(stream.encode())
    return path


def alike(shot, picture):
    return shot.bgr.shape == picture.shape and np.abs(shot.bgr.astype(int) - picture).mean() < 4


@pytest.mark.parametrize("mirrored", [False, True])
@pytest.mark.parametrize("quarters", range(4))
def test_a_video_is_turned_and_mirrored_as_its_tag_says(tmp_path, quarters, mirrored):
    shots = list(read_video(write(tmp_path / "phone.mov", turn=(90 * quarters, mirrored))))
    shown = np.rot90(PICTURE, quarters)
    assert [alike(shot, np.fliplr(shown) if mirrored else shown) for shot in shots] == [True] * 10


def test_a_face_filmed_by_a_phone_on_its_side_is_upright(shared):
    frame = next(track_video(shared / "faults/face_rot270.mov", CameraSettings(), FaceSettings()))
    (face,) = frame.faces
    # The hair is above the face, and darker.
    height, width = frame.rgba.shape[:2]
    x, y = round((1 - face.centre[0]) * width), round(face.centre[1] * height)
    assert frame.rgba[y - round(0.65 * face.size[1] * height), x, 0] < frame.rgba[y, x, 0]


@pytest.mark.parametrize(
    ("name", "codec", "pixels"),
    [
        ("a.webm", "libvpx-vp9", "yuv420p"),
        ("a.mov", "prores", "yuv422p10le"),
        ("a.h264", "libx264", "yuv420p"),
        ("a.avi", "libx264", "yuv420p"),
        ("a.ts", "mpeg2video", "yuv420p"),
        ("take 100%d: é.mkv", "ffv1", "bgr0"),
    ],
)
def test_whatever_ffmpeg_decodes_gives_every_frame_at_its_time(tmp_path, name, codec, pixels):
    shots = list(read_video(write(tmp_path / name, codec, pixels)))
    assert [shot.taken_at for shot in shots] == pytest.approx([number / 25 for number in range(10)])
    assert alike(shots[-1], PICTURE)


def test_a_damaged_frame_costs_only_itself(tmp_path):
    video = write(tmp_path / "a.avi", "mjpeg", "yuvj420p")
    with av.open(str(video)) as container:
        place, size = [(packet.pos, packet.size) for packet in container.demux()][4]
    data = video.read_bytes()
    video.write_bytes(data[:place] + bytes(size) + data[place + size :] + b"stray")
    assert [round(25 * shot.taken_at) for shot in read_video(video)] == [0, 1, 2, 3, 5, 6, 7, 8, 9]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("list.mp4", "ffconcat version 1.0\nfile other.ts\n"),
        ("list.m3u8", "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\nother.ts\n#EXT-X-ENDLIST\n"),
        ("list.m3u8", "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n{address}/other.ts\n#EXT-X-ENDLIST\n"),
        ("list.m3u8", "#EXTM3U\n#EXT-X-TARGETDURATION:600\n#EXTINF:600,\nother.ts\n"),
    ],
    ids=["concat", "playlist", "address", "live playlist"],
)
def test_a_playlist_opens_no_other_file_or_address(tmp_path, name, text):
    write(tmp_path / "other.ts", "mpeg2video")
    with socket.create_server(("127.0.0.1", 0)) as server:
        (tmp_path / name).write_text(text.format(address=f"http://127.0.0.1:{server.getsockname()[1]}"))
        with pytest.raises(CabinetError, match="is a playlist"):
            next(read_video(tmp_path / name))
        assert not select.select([server], [], [], 0)[0]
