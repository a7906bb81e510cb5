"""The pictures, font, themes and video that the settings name, and which of them cannot be used."""

import os
from collections.abc import Collection, Iterable
from pathlib import Path

from cabinet.art.picture_file import Use, read_picture
from cabinet.core.errors import CabinetError
from cabinet.core.paths import Home
from cabinet.graphics.fonts import FontChoice, missing_packages, read_own
from cabinet.play.registry import installed_games, registry
from cabinet.play.words import Words, is_drawn
from cabinet.settings.model import Settings
from cabinet.sound.client import check_themes
from cabinet.vision.cameras.source import check_source

LOGO, FONT = "look.logo", "look.font"
BACKGROUND = "look.background"
LONGEST_SIDE = 512
_FORMS: dict[str, tuple[int, Use]] = {LOGO: (LONGEST_SIDE, "logo"), BACKGROUND: (1920, "background")}


def picture_form(key: str) -> tuple[int, Use]:
    """The longest side and the use of the picture that a setting names."""
    return _FORMS.get(key, (LONGEST_SIDE, "picture"))


def picture_paths(home: Home, settings: Settings) -> dict[str, Path]:
    """By the setting that names each."""
    named = {f"{game}.portrait": getattr(settings.game(game), "portrait", "") for game in installed_games()}
    named |= {LOGO: settings.look.logo, BACKGROUND: settings.look.background}
    return {key: _located(home, it) for key, it in named.items() if it}


def font_choice(home: Home, settings: Settings) -> FontChoice:
    look = settings.look
    return FontChoice(_located(home, look.font) if look.font else None, look.language)


def font_fault(choice: FontChoice) -> str | None:
    try:
        if choice.own_file:
            read_own(choice.own_file)
    except CabinetError as error:
        return f"{FONT}: {error}"
    return None


def chosen_languages(home: Home, settings: Settings) -> list[Words]:
    look = settings.look
    return [Words(code, home.languages) for code in (look.language, look.second_language) if code]


def noto_fault(title: str, languages: Iterable[Words], choice: FontChoice) -> str | None:
    phrases = (text for words in languages for key, text in words.phrases.items() if is_drawn(key))
    if packages := missing_packages([title, *phrases], choice.own_file):
        return (
            "the language or title is drawn as ? for want of its fonts: "
            f"run `sudo apt install {' '.join(packages)}`, then restart"
        )
    return None


def missing_fonts(home: Home, settings: Settings) -> list[str]:
    """A line if the cabinet would lack them."""
    wrong = noto_fault(settings.look.title, chosen_languages(home, settings), font_choice(home, settings))
    return [wrong] if wrong else []


def _located(home: Home, named: str) -> Path:
    # `Path.expanduser` raises for an unknown user.
    return home.settings_dir / os.path.expanduser(named)  # noqa: PTH111


def unusable_files(home: Home, settings: Settings, only: Collection[str] | None = None) -> list[str]:
    """A line for each, found as the cabinet would find it. `only` limits it to the files of some keys."""
    faults = list(registry().faults.values()) if only is None else []
    for key, path in picture_paths(home, settings).items():
        if only is None or key in only:
            try:
                read_picture(path, *picture_form(key))
            except CabinetError as error:
                faults.append(f"{key}: {error}")
    if (only is None or FONT in only) and (wrong := font_fault(font_choice(home, settings))):
        faults.append(wrong)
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
