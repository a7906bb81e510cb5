"""Encodes a loop as AAC in M4A, so that a player that honours the file's length repeats it cleanly."""

import io
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

import av
import numpy as np

from cabinet.sound.synth import RATE, Samples, frames

BIT_RATE = 112_000
_PACKET = 1024
"""The samples in a packet, and also the silence that the encoder puts first."""
_RUN_UP = 2 * _PACKET
"""The encoder hears this much of the loop's other end on each side, so neither end is an edge to it."""
_WRAP_CHOICES = frames(0.005)
# Noise substitution would decode differently in each player.
_ENCODER_OPTIONS = {"aac_coder": "fast", "aac_pns": "0"}
# The default timescale would round the length to a millisecond.
_MUXER_OPTIONS = {"movie_timescale": str(RATE), "fflags": "+bitexact"}


@dataclass(frozen=True, slots=True)
class Encoded:
    file: bytes
    heard: Samples
    """What a player decodes from the file."""
    turned: int
    """The file starts this many samples into the loop that was given, and ends as many past its end."""


def audio_frames(loop: Samples, span: range, scale: float) -> Iterator[av.AudioFrame | None]:
    """Any stretch of the repeating loop, a second at a time to spare memory. None tells FFmpeg to end."""
    for time in range(0, len(span), RATE):
        part = span[time : time + RATE]
        sound = loop.take(np.arange(part.start, part.stop), axis=0, mode="wrap") * np.float32(scale)
        frame = av.AudioFrame.from_ndarray(np.ascontiguousarray(sound.T), "fltp", "stereo")
        frame.sample_rate, frame.time_base, frame.pts = RATE, Fraction(1, RATE), time
        yield frame
    yield None


def encode_loop(loop: Samples, scale: float) -> Encoded:
    file = io.BytesIO()
    with av.open(file, "w", "ipod", container_options=_MUXER_OPTIONS) as container:
        stream = container.add_stream("aac", RATE, _ENCODER_OPTIONS, layout="stereo", bit_rate=BIT_RATE)
        span = range(-_RUN_UP, len(loop) + _RUN_UP)
        packets = [packet for frame in audio_frames(loop, span, scale) for packet in stream.encode(frame)]
        sound = _decoded(packets, stream.codec_context.extradata)
        first = _smoothest_wrap(sound, _PACKET + _RUN_UP, loop, scale)
        # Times before zero become the file's edit list, which tells players what to skip.
        for packet, time in zip(packets, range(-first, len(loop), _PACKET), strict=False):
            packet.pts = packet.dts = time
            packet.duration = min(_PACKET, len(loop) - time)
            container.mux(packet)
    return Encoded(file.getvalue(), sound[first:][: len(loop)], first - _PACKET - _RUN_UP)


def _decoded(packets: "list[av.Packet[av.AudioStream]]", extradata: bytes | None) -> Samples:
    decoder = av.CodecContext.create("aac", "r")
    decoder.extradata = extradata
    sound = np.empty((len(packets), _PACKET, 2), np.float32)
    for part, packet in zip(sound, packets, strict=True):
        part[:] = decoder.decode(packet)[0].to_ndarray().T
    return sound.reshape(-1, 2)


def _smoothest_wrap(sound: Samples, earliest: int, loop: Samples, scale: float) -> int:
    """The loop's start was coded twice, with different errors. Where the two agree, the wrap has no step."""
    meant = loop.take(np.arange(-1, _WRAP_CHOICES), axis=0, mode="wrap") * scale
    once, again = (sound[at - 1 :][: len(meant)] - meant for at in (earliest, earliest + len(loop)))
    steps = np.abs(once[1:] - again[:-1]).max(axis=1)
    gaps = np.abs(once - again).max(axis=1)
    return earliest + int((2 * steps + gaps[:-1] + gaps[1:]).argmin())
