"""Which sound card to play through. PortAudio lists only those that can play now, in no fixed order."""

import re

from cabinet.core.errors import CabinetError

_HARDWARE = re.compile(r"hw:(\d+),\d+(?=\)$)")
"""A card is listed as `vc4-hdmi-1: MAI PCM i2s-hifi-0 (hw:2,0)`. The other names are from ALSA's settings."""
_PI_JACK = "bcm2835 Headphones"
_PI_HDMI = "vc4-hdmi"
_SOUND_SERVERS = {"pulse", "pipewire"}
_NO_SPEAKER = re.compile(r"cam(era)?\b|controller|microphone", re.IGNORECASE)
"""Some webcams, gamepads and microphones have a socket for headphones."""


def choose_cards(names: list[str], wanted: str) -> list[str]:
    """The cards that the setting could mean, the best first."""
    if not (wanted := wanted.strip()):
        chosen = _usual_cards(names)
    elif matches := [name for name in names if wanted.casefold() in name.casefold()]:
        # A Pi's `hdmi` is ALSA's name for a port of card 0, whichever card that is.
        ports = [name for name in matches if name.startswith(_PI_HDMI)]
        chosen = ports or [min(matches, key=len)]
    elif names:
        raise CabinetError(
            f"no sound card is named {wanted!r}: set sound.device to one of {', '.join(names)}"
        )
    else:
        chosen = []
    if not chosen:
        jack = any(name.startswith(_PI_JACK) for name in names)
        raise CabinetError(
            "no sound card was found: switch the screen on, or plug in a USB speaker"
            + (". For the jack, set sound.device to headphones" if jack else "")
        )
    return chosen


def alsa_name(name: str) -> str:
    if not (hardware := _HARDWARE.search(name)):
        return name
    # HDMI takes only IEC958 frames, which the card's own default device makes.
    return f"sysdefault:CARD={hardware[1]}" if name.startswith(_PI_HDMI) else hardware[0]


def _usual_cards(names: list[str]) -> list[str]:
    if "default" in names and _SOUND_SERVERS.intersection(names):
        return ["default"]
    names = [name for name in names if not _NO_SPEAKER.search(name)]
    if any(name.startswith((_PI_JACK, _PI_HDMI)) for name in names):
        # The jack always opens, so it would keep the sound from a screen that is switched on later.
        # So would `default` and `dmix`, which stand for card 0.
        names = [name for name in names if _HARDWARE.search(name) and not name.startswith(_PI_JACK)]
    return sorted(
        names, key=lambda name: ("USB" not in name, name != "default", name != "sysdefault", _PI_HDMI in name)
    )
