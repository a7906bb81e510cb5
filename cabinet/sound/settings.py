"""The operator's choices about sound."""

import os
from pathlib import Path

from cabinet.core.section import Section, setting
from cabinet.sound.messages import Levels

_USUAL_THEME_FOLDER = "themes"


class SoundSettings(Section):
    """Volume, the sound card and themes."""

    volume: int = setting(
        80, "How loud the cabinet is. Halving it takes off 12 dB.", unit="%", low=0, high=100
    )
    muted: bool = setting(False, "Play nothing. The mute key and button change this too.")
    attract_volume: int = setting(
        50,
        "How loud it is while nobody plays, as a share of the volume. 0 is silent.",
        unit="%",
        low=0,
        high=100,
    )
    effects_db: float = setting(0.0, "The level of the effects.", unit="dB", low=-60, high=0)
    loops_db: float = setting(
        -8.0, "The level of sounds that go on, such as a dash.", unit="dB", low=-60, high=0
    )
    music_db: float = setting(-10.0, "The level of the themes.", unit="dB", low=-60, high=0)
    device: str = setting(
        "",
        "The sound card, by a part of the name that `cabinet doctor` lists. "
        "Empty for a USB speaker, or else HDMI.",
        local=True,
    )
    theme_folder: str = setting(
        _USUAL_THEME_FOLDER,
        "Where your own themes are, such as attract.m4a. A relative path starts at the data folder.",
    )

    def levels(self) -> Levels:
        # Squaring makes equal steps of a setting sound about equal.
        playing = 0.0 if self.muted else (self.volume / 100) ** 2
        attract = playing * (self.attract_volume / 100) ** 2
        return Levels(playing, attract, self.effects_db, self.loops_db, self.music_db)

    @property
    def names_theme_folder(self) -> bool:
        """The usual folder need not exist, but one that the operator names must."""
        return Path(self.theme_folder.strip()) != Path(_USUAL_THEME_FOLDER)

    def own_themes(self, data_dir: Path) -> Path:
        # `Path.expanduser` raises for an unknown user.
        return data_dir / os.path.expanduser(self.theme_folder.strip())  # noqa: PTH111
