"""The pictures, themes and video that the settings name, and which of them cannot be used."""

import os
from collections.abc import Collection
from pathlib import Path

from cabinet.art.picture_file import read_picture
from cabinet.core.errors import CabinetError
from cabinet.core.paths import Home
from cabinet.play.registry import installed_games, registry
from cabinet.settings.model import Settings
from cabinet.sound.client import check_themes
from cabinet.vision.cameras.source import check_source

LOGO = "look.logo"
LONGEST_SIDE = 512


def picture_paths(home: Home, settings: Settings) -> dict[str, Path]:
    """By the setting that names each."""
    named = {f"{game}.portrait": getattr(settings.game(game), "portrait", "") for game in installed_games()}
    named[LOGO] = settings.look.logo
    # `Path.expanduser` raises for an unknown user.
    return {key: home.settings_dir / os.path.expanduser(it) for key, it in named.items() if it}  # noqa: PTH111


def unusable_files(home: Home, settings: Settings, only: Collection[str] | None = None) -> list[str]:
    """A line for each, found as the cabinet would find it. `only` limits it to the files of some keys."""
    faults = list(registry().faults.values()) if only is None else []
    for key, path in picture_paths(home, settings).items():
        if only is None or key in only:
            try:
                read_picture(path, LONGEST_SIDE)
            except CabinetError as error:
                faults.append(f"{key}: {error}")
    if only is None or "camera.source" in only:
        try:
            check_source(settings.camera.source)
        except CabinetError as error:
            faults.append(f"camera.source: {error}")
    if (only is None or "sound.theme_folder" in only) and (
        wrong := check_themes(home.data_dir, settings.sound)
    ):
        faults.append(wrong)
    return faults
