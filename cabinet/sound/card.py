"""The sound card, through PortAudio."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from cabinet.core.errors import CabinetError
from cabinet.core.log import stderr_silenced
from cabinet.sound.card_choice import alsa_name, choose_cards
from cabinet.sound.mixer import BLOCK
from cabinet.sound.synth import RATE, Track

BUFFER_S = 0.06
"""Short enough for a chomp to feel immediate, and long enough to ride out a busy moment."""
DEVICE_FOLDER = Path("/dev/snd")
_SYSTEM_CONFIG = "/usr/share/alsa/alsa.conf"
_CONVERTER = "facecade"
_CONVERTER_CONFIG = b"""
pcm.facecade_idle { type null }
# PortAudio 19.6 aborts if there is no default and every device opens.
pcm.facecade_unusable { type empty }
pcm.facecade { type plug; slave.pcm { @func getenv; vars [ FACECADE_PCM ]; default facecade_idle } }
"""
"""PortAudio converts neither rate nor channels, and opens only what it lists. So it is given one more device,
which is ALSA's converter in front of whichever device the variable names."""


@contextmanager
def _variable(name: str, value: str) -> Iterator[None]:
    before = os.environ.get(name)
    os.environ[name] = value
    try:
        yield
    finally:
        if before is None:
            del os.environ[name]
        else:
            os.environ[name] = before


@contextmanager
def _with_converter() -> Iterator[None]:
    # In memory, because ALSA splits its list of files at any space in a path.
    with os.fdopen(os.memfd_create("asound.conf"), "wb", buffering=0) as config:
        config.write(_CONVERTER_CONFIG)
        others = os.environ.get("ALSA_CONFIG_PATH") or _SYSTEM_CONFIG
        with _variable("ALSA_CONFIG_PATH", f"{others}:/proc/self/fd/{config.fileno()}"):
            yield


def _portaudio() -> Any:
    """The sounddevice module, with a fresh list of cards."""
    try:
        import sounddevice

        # PortAudio lists the cards once, as it starts, and sounddevice has no public way to start it again.
        if sounddevice._initialized:
            sounddevice._terminate()
        sounddevice._initialize()
    except OSError as error:
        raise CabinetError("PortAudio is missing: run `sudo apt install libportaudio2`") from error
    except Exception as error:
        # The import itself may raise PortAudioError, and the class cannot be named until it succeeds.
        raise CabinetError(f"PortAudio will not start: {error}") from error
    return sounddevice


def _outputs(sounddevice: Any) -> list[str]:
    names = (card["name"] for card in sounddevice.query_devices() if card["max_output_channels"])
    return [name for name in names if not name.startswith(_CONVERTER)]


def list_cards() -> list[str]:
    with _with_converter():
        return _outputs(_portaudio())


def plugged_in() -> set[Path]:
    """The playback devices that may be opened. Far cheaper than a list of cards."""
    return {path for path in DEVICE_FOLDER.glob("pcm*p") if os.access(path, os.W_OK)}


class Card:
    """One open stream, on the best card that will open."""

    def __init__(self, wanted: str) -> None:
        faults = []
        with _with_converter():
            sounddevice = _portaudio()
            self._failure: type[Exception] = sounddevice.PortAudioError
            for name in choose_cards(_outputs(sounddevice), wanted):
                try:
                    self._stream = self._open(sounddevice, name)
                except self._failure as error:
                    faults.append(f"the sound card {name!r} will not open: {error.args[0]}")
                else:
                    self.name = name
                    self.buffer_s = max(BUFFER_S, float(self._stream.latency))
                    return
        raise CabinetError(faults[0])

    def _open(self, sounddevice: Any, name: str) -> Any:
        with stderr_silenced(), _variable("FACECADE_PCM", alsa_name(name)):
            stream = sounddevice.OutputStream(
                RATE, BLOCK, _CONVERTER, channels=2, dtype="int16", latency=BUFFER_S
            )
            try:
                stream.start()
            except self._failure:
                stream.close()
                raise
        return stream

    def write(self, block: Track) -> bool:
        """Waits for room in the card's buffer. True if the buffer had run dry."""
        try:
            # When a USB card is pulled, PortAudio may spin here and print until it is killed.
            with stderr_silenced():
                return bool(self._stream.write(block))
        except self._failure as error:
            raise CabinetError(f"the sound card {self.name!r} has gone: {error.args[0]}") from error

    def close(self) -> None:
        with stderr_silenced():
            self._stream.close()


def try_card(wanted: str) -> str:
    """Open the card and close it again. Returns its name."""
    card = Card(wanted)
    card.close()
    return card.name
