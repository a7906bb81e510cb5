"""The operator's words and pictures, loaded from the files that the settings name."""

import string
from pathlib import Path

from cabinet.admin.operator_files import (
    BACKGROUND,
    LOGO,
    font_choice,
    font_fault,
    noto_fault,
    picture_form,
    picture_paths,
)
from cabinet.art.picture_file import PictureFile
from cabinet.art.stage import Stage
from cabinet.art.venue_palette import Palette
from cabinet.core.errors import CabinetError
from cabinet.core.paths import Home
from cabinet.graphics import fonts
from cabinet.graphics.glyphs import make_ahead, make_room
from cabinet.graphics.textures import Pixels
from cabinet.phones.look import PadLook
from cabinet.play.registry import installed_games
from cabinet.play.words import Words
from cabinet.settings.model import Settings
from cabinet.visit.context import OperatorChoices

_RETRY_S = 10.0


def _pad_look(palette: Palette, logo: Pixels | None) -> PadLook:
    colours = (
        ("night", palette.sky_top),
        ("dusk", palette.sky_bottom),
        ("panel", palette.card),
        ("ink", palette.ink),
        ("gold", palette.accent),
        ("mist", palette.muted),
    )
    return (
        PadLook(colours) if logo is None else PadLook(colours, logo.tobytes(), (logo.shape[1], logo.shape[0]))
    )


class OperatorAssets:
    def __init__(self, home: Home, settings: Settings) -> None:
        self.words = Words()
        self._home = home
        self._retry_at = 0.0
        self._second_words: Words | None = None
        self._language_fault: str | None = None
        self._pictures: dict[str, PictureFile] = {}
        """By the setting that names each."""
        # Games keep text that they have laid out, so the font cannot change while they run.
        self._font = font_choice(home, settings)
        self._font_fault = font_fault(self._font)
        self.apply(settings)

    @property
    def fault(self) -> str | None:
        faults = [f"{key}: {picture.fault}" for key, picture in self._pictures.items() if picture.fault]
        return "; ".join(filter(None, [self._language_fault, self._font_fault, *faults])) or None

    def apply(self, settings: Settings) -> None:
        self._settings = settings
        look, folder = settings.look, self._home.languages
        try:
            self.words = Words(look.language, folder)
            self._second_words = Words(look.second_language, folder) if look.second_language else None
            self._language_fault = None
        except CabinetError as error:
            self._language_fault = str(error)
        fonts.choose(self._font._replace(language=self.words.language))
        self.noto_fault = noto_fault(look.title, self._languages(), self._font)
        self.glyphs_to_make = make_ahead(self._texts())
        """Step through it while nobody is playing."""
        named = picture_paths(self._home, settings)
        self._pictures = {key: self._picture(key, path) for key, path in named.items()}
        self._loaded: list[int] | None = None
        self.poll()

    def poll(self) -> None:
        """Pictures are read on a thread, and join `choices` when they are ready."""
        settings = self._settings
        pixels = {key: it.pixels for key, it in self._pictures.items() if it.pixels is not None}
        if (loaded := [id(it) for it in pixels.values()]) == self._loaded:
            return
        self._loaded = loaded
        self._palette, self._background = settings.look.chosen_palette(), pixels.pop(BACKGROUND, None)
        self.pad_look = _pad_look(self._palette, pixels.get(LOGO))
        self.choices = OperatorChoices(
            settings.play,
            settings.look,
            settings.privacy,
            {game: settings.game(game) for game in installed_games()},
            pixels.pop(LOGO, None),
            {key.partition(".")[0]: portrait for key, portrait in pixels.items()},
        )

    def retry_pictures(self, now: float) -> None:
        """A file may be copied in or mended after the setting that names it."""
        if now >= self._retry_at:
            self._retry_at = now + _RETRY_S
            for picture in self._pictures.values():
                if picture.fault:
                    picture.read_again()

    def make_room_for_glyphs(self, idle: bool) -> None:
        if make_room(idle):
            self.glyphs_to_make = make_ahead(self._texts())

    def wait(self) -> None:
        for picture in self._pictures.values():
            picture.wait()
        self.poll()

    def apply_to(self, stage: Stage) -> None:
        stage.words, stage.second_words = self.words, self._second_words
        stage.palette = self._palette
        stage.backdrop.set_venue_picture(self._background)
        stage.reduced_motion = self._settings.look.reduced_motion

    def _languages(self) -> list[Words]:
        return list(filter(None, (self.words, self._second_words)))

    def _texts(self) -> list[str]:
        return [string.digits + "+", *(text for words in self._languages() for text in words.for_visitors())]

    def _picture(self, key: str, path: Path) -> PictureFile:
        known = self._pictures.get(key)
        if not known or known.path != path:
            return PictureFile(path, *picture_form(key))
        known.read_again()  # A restore may have put another picture under the same name.
        return known
