"""A WAV file of the mix, valid at every instant, which outlives any one sound process."""

import os
import struct

from cabinet.sound.synth import RATE

_HEADER = struct.Struct("<4sI8sIHHIIHH4sI")
_FRAME_BYTES = 4
MOST_BYTES = 2**32 - 64
"""A WAV file counts its bytes in 32 bits, which is 6 hours of sound."""


class Recording:
    """The `wave` module cannot carry on with a file that another process began."""

    def __init__(self, descriptor: int, at_s: float = 0.0) -> None:
        """Carry on `at_s` into the file, with silence for any time that was missed."""
        self.fault: str | None = None
        self._descriptor = descriptor
        written = max(os.fstat(descriptor).st_size - _HEADER.size, 0) // _FRAME_BYTES
        self._size = max(written, round(at_s * RATE)) * _FRAME_BYTES
        self.write(bytes(_FRAME_BYTES))

    def write(self, sound: bytes) -> None:
        if self.fault:
            return
        if self._size + len(sound) > MOST_BYTES:
            self.fault = "the sound recording has stopped: a WAV file holds only 6 hours"
            return
        try:
            self._size += os.pwrite(self._descriptor, sound, _HEADER.size + self._size)
            os.pwrite(self._descriptor, self._header(), 0)
        except OSError as error:
            self.fault = f"the sound recording has stopped: {error.strerror}"

    def _header(self) -> bytes:
        pcm_format = (16, 1, 2, RATE, RATE * _FRAME_BYTES, _FRAME_BYTES, 16)
        return _HEADER.pack(
            b"RIFF", _HEADER.size - 8 + self._size, b"WAVEfmt ", *pcm_format, b"data", self._size
        )
