"""The operator's choices about a visit: how it plays, how it looks, and what it may do with faces."""

import re
import unicodedata
from typing import Literal

from pydantic import field_validator

from cabinet.art.venue_palette import Palette, PaletteName, make_palette
from cabinet.core.section import Applies, Section, setting
from cabinet.graphics.geometry import rgb
from cabinet.play.phrases import FALLBACK, built_in_languages
from cabinet.play.registry import installed_games, registry
from cabinet.play.rounds import Strength

LONGEST_TITLE = 40


class PlaySettings(Section):
    """Which games there are, and how a visit goes."""

    games: tuple[str, ...] = setting(
        tuple(installed_games()),
        "The games on offer, which by default are all that are installed. The lobby starts on the first.",
        applies=Applies.NEXT_ROUND,
    )
    bots: Strength = setting(Strength.NORMAL, "How well the bots play.", applies=Applies.NEXT_ROUND)
    pace: float = setting(
        1.0,
        "Multiplies every speed. Try 0.7 for young children.",
        unit="times",
        low=0.5,
        high=1.0,
        applies=Applies.NEXT_ROUND,
    )
    tutorial: Literal["short", "practice", "off"] = setting(
        "short",
        "What newcomers get before their first round. Practice takes a minute or two.",
        applies=Applies.NEXT_ROUND,
    )
    lobby_s: float = setting(7.0, "How long the lobby waits for more players.", unit="s", low=3, high=15)
    results_s: float = setting(16.0, "How long the results wait for a rematch.", unit="s", low=8, high=25)

    @field_validator("games")
    @classmethod
    def _known_games(cls, names: tuple[str, ...]) -> tuple[str, ...]:
        tidy = tuple(dict.fromkeys(name.strip().lower() for name in names))
        # With no game at all, no value could mend it, and `cabinet run` says what is wrong.
        if installed_games() and not (tidy and set(tidy) <= {*installed_games(), *registry().faults}):
            raise ValueError(f"name one or more of {', '.join(installed_games())}")
        return tidy


class LookSettings(Section):
    """Words, branding and motion."""

    language: str = setting(
        FALLBACK,
        f"{', '.join(built_in_languages())}, or the name of your own file "
        "in the languages folder beside this one.",
    )
    second_language: str = setting("", "A language to show under the first. Empty for none.")
    title: str = setting("Facecade", f"The name on the attract screen, of at most {LONGEST_TITLE} letters.")
    logo: str = setting(
        "",
        "A picture for the title, results, phones and GIFs. A relative path starts at this file's folder.",
        file=True,
    )
    font: str = setting(
        "",
        "A TrueType or OpenType file for the screen's text. Letters that it lacks come from the usual fonts.",
        file=True,
        applies=Applies.RESTART,
    )
    background: str = setting(
        "", "A picture file to show behind the game, dimmed, in place of the camera's picture.", file=True
    )
    palette: PaletteName = setting("night", "Ready-made colours, which the next three settings can change.")
    main_colour: str = setting(
        "", 'Of the sky and the cards, such as "#00508c". It is darkened as text needs.'
    )
    accent_colour: str = setting("", "Of headings and edges. It is lightened until it can be read.")
    card_colour: str = setting(
        "", "Of the cards, if they are not to have the main colour. It is darkened too."
    )
    reduced_motion: bool = setting(False, "Leave out sparks, bouncing and shaking.")

    def chosen_palette(self) -> Palette:
        own = (self.main_colour, self.accent_colour, self.card_colour)
        return make_palette(self.palette, *(rgb(int(it[1:], 16)) if it else None for it in own))

    @field_validator("main_colour", "accent_colour", "card_colour")
    @classmethod
    def _hex_colour(cls, typed: str) -> str:
        if not typed:
            return typed
        # Every command reads the settings, and few need Pillow.
        from PIL import ImageColor

        text = re.sub(r"^(\d+)[, ]+(\d+)[, ]+(\d+)$", r"rgb(\1,\2,\3)", typed).replace(" ", "")
        try:
            red, green, blue = ImageColor.getrgb(re.sub("(?i)^([0-9a-f]{6})$", r"#\1", text))[:3]
            return f"#{bytes((red, green, blue)).hex()}"
        except ValueError:
            raise ValueError('must be a colour, such as "#00508c", "0, 80, 140" or "navy"') from None

    @field_validator("language", "second_language")
    @classmethod
    def _plain_code(cls, code: str) -> str:
        code = code.strip().lower()
        if not all(letter.isalnum() or letter in "-_" for letter in code):
            raise ValueError("a language is named by letters and digits, such as de or pt-br")
        return code

    @field_validator("title")
    @classmethod
    def _one_short_line(cls, title: str) -> str:
        # A Mac types an accent as a letter of its own, which the font would draw apart.
        title = " ".join(unicodedata.normalize("NFC", title).split())
        if len(title) > LONGEST_TITLE:
            raise ValueError(f"a title has at most {LONGEST_TITLE} letters")
        return title


class PrivacySettings(Section):
    """What may be done with a visitor's face. None of it is ever written to disk."""

    camera_background: bool = setting(True, "Show the camera's picture behind the game.")
    gifs: bool = setting(True, "Make a GIF of each face player's widest chomp, for the results.")
    gif_links: bool = setting(True, "Let a player ask for a code that takes their GIF to their phone.")
    portraits: bool = setting(True, "Ask face players whether their face may appear in a game.")
