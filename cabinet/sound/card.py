"""The sound card, through PortAudio."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from cabinet.core.errors import CabinetError
from cabinet.sound.mixer import BLOCK
from cabinet.sound.synth import RATE, Track

BUFFER_S = 0.06
"""Short enough for a chomp to feel immediate, and long enough to ride out a busy moment."""
_STDERR = 2


@contextmanager
def _quietly() -> Iterator[None]:
    """ALSA and PortAudio print several lines for each failed try, which would flood the journal."""
    kept = os.dup(_STDERR)
    with open(os.devnull, "wb") as nowhere:  # noqa: PTH123
        os.dup2(nowhere.fileno(), _STDERR)
    try:
        yield
    finally:
        os.dup2(kept, _STDERR)
        os.close(kept)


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


def _outputs(sounddevice: Any) -> dict[str, int]:
    return {
        card["name"]: card["index"] for card in sounddevice.query_devices() if card["max_output_channels"]
    }


def list_cards() -> list[str]:
    return list(_outputs(_portaudio()))


def choose_card(names: list[str], wanted: str) -> str:
    """The card that the setting means. HDMI takes ordinary samples only through ALSA's defaults."""
    wanted = wanted.strip()
    if not names:
        raise CabinetError("no sound card was found: switch the screen on, or plug in a USB speaker")
    if not wanted:
        return next((name for name in ("default", "sysdefault") if name in names), names[0])
    if matches := [name for name in names if wanted.casefold() in name.casefold()]:
        return min(matches, key=len)
    raise CabinetError(f"no sound card is named {wanted!r}: set sound.device to one of {', '.join(names)}")


class Card:
    """One open stream."""

    def __init__(self, wanted: str) -> None:
        sounddevice = _portaudio()
        self._failure: type[Exception] = sounddevice.PortAudioError
        outputs = _outputs(sounddevice)
        self.name = choose_card(list(outputs), wanted)
        try:
            with _quietly():
                self._stream = sounddevice.OutputStream(
                    RATE, BLOCK, outputs[self.name], channels=2, dtype="int16", latency=BUFFER_S
                )
                self._stream.start()
        except self._failure as error:
            raise CabinetError(f"the sound card {self.name!r} will not open: {error.args[0]}") from error
        self.buffer_s = max(BUFFER_S, float(self._stream.latency))

    def write(self, block: Track) -> bool:
        """Waits for room in the card's buffer. True if the buffer had run dry."""
        try:
            # When a USB card is pulled, PortAudio may spin here and print until it is killed.
            with _quietly():
                return bool(self._stream.write(block))
        except self._failure as error:
            raise CabinetError(f"the sound card {self.name!r} has gone: {error.args[0]}") from error

    def close(self) -> None:
        with _quietly():
            self._stream.close()


def try_card(wanted: str) -> str:
    """Open the card and close it again. Returns its name."""
    card = Card(wanted)
    card.close()
    return card.name
