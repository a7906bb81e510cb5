"""The sound card, through PortAudio."""

import os
from pathlib import Path
from typing import Any

from cabinet.core.errors import CabinetError
from cabinet.core.log import hushed
from cabinet.sound.mixer import BLOCK
from cabinet.sound.synth import RATE, Track

BUFFER_S = 0.06
"""Short enough for a chomp to feel immediate, and long enough to ride out a busy moment."""
FIRST_CARD_ID = Path("/proc/asound/card0/id")
_PI_JACK = "Headphones"
_PI_HDMI = "vc4hdmi0"


def _prefer_hdmi() -> None:
    """A Pi 4's first card is its jack, and PortAudio can reach HDMI only as ALSA's default."""
    if FIRST_CARD_ID.exists() and FIRST_CARD_ID.read_text().strip() == _PI_JACK:
        os.environ.setdefault("ALSA_CARD", _PI_HDMI)


def _portaudio() -> Any:
    """The sounddevice module, with a fresh list of cards."""
    _prefer_hdmi()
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
    # The jack always opens, so it would keep the sound from a screen that is switched on later.
    names = [name for name in names if wanted or f"bcm2835 {_PI_JACK}" not in name]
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
            with hushed():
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
            with hushed():
                return bool(self._stream.write(block))
        except self._failure as error:
            raise CabinetError(f"the sound card {self.name!r} has gone: {error.args[0]}") from error

    def close(self) -> None:
        with hushed():
            self._stream.close()


def try_card(wanted: str) -> str:
    """Open the card and close it again. Returns its name."""
    card = Card(wanted)
    card.close()
    return card.name
