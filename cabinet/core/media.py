"""Opens sound and video files with FFmpeg, through PyAV."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

import av
from av.container import InputContainer

from cabinet.core.errors import CabinetError

_PLAYLISTS = {"concat", "dash", "hls", "imf", "sdp", "vobsub"}
# FFmpeg is handed the open file and no protocol, so no format can open another file or an address.
# Playlists are refused as well, as a live one would be waited on for as long as it likes.
_OPTIONS = {"protocol_whitelist": "none", "format_whitelist": ",".join(av.formats_available - _PLAYLISTS)}


@contextmanager
def open_media(path: Path, kind: str) -> Iterator[InputContainer]:
    """`kind` is what the messages say that the file should be, such as "a video"."""
    with ExitStack() as stack:
        try:
            if path.exists() and not path.is_file():
                raise CabinetError(f"{path} is not a file")
            file = stack.enter_context(path.open("rb"))
            if not file.peek(1):
                raise CabinetError(f"{path} is empty")
        except OSError as error:
            raise CabinetError(f"cannot read {path}: {error.strerror}") from error
        try:
            container = stack.enter_context(av.open(file, "r", options=_OPTIONS, metadata_errors="replace"))
        except (av.FFmpegError, OSError) as error:
            raise CabinetError(f"{path} is not {kind}, or is a playlist, cut short or damaged") from error
        yield container


def decoded(container: InputContainer, stream: av.AudioStream | av.VideoStream) -> Iterator[Any]:
    """The stream's frames. Damage costs only the packets that it touches, or else the rest of the file."""
    for packet in _packets(container, stream):
        with suppress(av.FFmpegError):
            yield from stream.decode(packet)


def _packets(container: InputContainer, stream: av.AudioStream | av.VideoStream) -> Iterator[Any]:
    # An empty packet would tell the decoder that the stream has ended.
    with suppress(av.FFmpegError, OSError):
        yield from (packet for packet in container.demux(stream) if packet.size)
    yield None
