"""Makes the GIF and the MP4 from the same frames, in memory. The last frame is held."""

import io
from collections.abc import Sequence
from fractions import Fraction

import av
import numpy as np
from av.video.reformatter import ColorRange, Colorspace
from PIL import Image

from cabinet.visit.gifs.messages import FRAME_MS, FREEZE

_LOOPS = 3
"""A video does not loop by itself, and some apps refuse one of under three seconds."""
_INDEX_BYTES = 4096
"""Kept free at the start, where players want the index. FFmpeg can move it there only in a named file."""
_BT709 = 1


def gif(frames: Sequence[Image.Image]) -> bytes:
    # With one palette for all, colours do not shimmer from frame to frame.
    samples, (width, height) = frames[::-6], frames[0].size
    strip = Image.new("RGB", (width, height * len(samples)))
    for index, frame in enumerate(samples):
        strip.paste(frame, (0, height * index))
    strip = strip.resize((width // 3, strip.height // 3), Image.Resampling.NEAREST)
    palette = strip.quantize(255, Image.Quantize.MEDIANCUT)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    # A GIF counts in hundredths of a second, so the frames take turns to be a little short and long.
    durations = [FRAME_MS + (5 if index % 2 else -5) for index in range(len(rest))] + [FRAME_MS * FREEZE]
    file = io.BytesIO()
    first.save(file, "GIF", save_all=True, append_images=rest, duration=durations, loop=0, optimize=False)
    return file.getvalue()


def mp4(frames: Sequence[Image.Image]) -> bytes:
    """Constrained Baseline H.264 at a steady rate, which every phone plays."""
    file, rate = io.BytesIO(), Fraction(1000, FRAME_MS)
    with av.open(file, "w", "mp4", options={"moov_size": str(_INDEX_BYTES)}) as container:
        options = {"profile": "baseline", "preset": "veryfast", "tune": "zerolatency", "crf": "21"}
        stream = container.add_stream("libx264", rate, options)
        assert isinstance(stream, av.VideoStream)
        codec = stream.codec_context
        codec.width, codec.height = frames[0].size
        codec.pix_fmt, codec.thread_count, codec.color_range = "yuv420p", 1, ColorRange.MPEG
        codec.colorspace = codec.color_primaries = codec.color_trc = _BT709
        loop = []
        for number, frame in enumerate([*frames, *[frames[-1]] * (FREEZE - 1)]):
            picture = av.VideoFrame.from_ndarray(np.asarray(frame), "rgb24")
            picture = picture.reformat(format="yuv420p", dst_colorspace=Colorspace.ITU709)
            picture.pts = number
            loop += stream.encode(picture)
        loop += stream.encode(None)
        for number, encoded in enumerate(loop * _LOOPS):
            packet = av.Packet(bytes(encoded))
            packet.stream, packet.is_keyframe, packet.time_base = stream, encoded.is_keyframe, 1 / rate
            packet.pts, packet.dts, packet.duration = number, number, 1
            container.mux(packet)
    return file.getvalue()
