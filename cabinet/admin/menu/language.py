"""Choosing the cabinet's language. Each is named in its own words, so nobody needs the present one."""

from collections.abc import Sequence

from cabinet.admin.menu.page import Page
from cabinet.art.controls import arrow
from cabinet.art.palette import CREAM, GOLD, INK
from cabinet.art.panels import at_most, cells, cut_top
from cabinet.art.stage import Stage
from cabinet.graphics.geometry import Area, faded
from cabinet.graphics.shapes import box
from cabinet.play.command import Direction
from cabinet.play.controls import Button
from cabinet.play.words import language_name
from cabinet.settings.live import LiveSettings


class LanguagePage(Page):
    title = "menu.language.title"

    def __init__(self, settings: LiveSettings, codes: Sequence[str]) -> None:
        self._settings = settings
        self._codes = codes

    @property
    def hint(self) -> str:
        return "menu.language.hint"

    def press(self, button: Button) -> None:
        now, codes = self._settings.current.look.language, self._codes
        index = codes.index(now) + (-1 if button is Button.LEFT else 1) if now in codes else 0
        self._settings.change("look.language", codes[index % len(codes)])

    def draw(self, stage: Stage, area: Area) -> None:
        heading, grid = cut_top(at_most(area, 1200, 1000 if area.tall else 700), 150, gap=24)
        stage.write(stage.words("menu.language.how"), heading, 64)
        for code, place in zip(self._codes, cells(grid, len(self._codes), 3.0), strict=True):
            chosen, place = code == self._settings.current.look.language, at_most(place, 600, 170)
            stage.canvas.add(box(place, GOLD if chosen else faded(INK, 0.5), 28, shade=0.2 * chosen))
            size, colour = min(60, place.height * 0.6), INK if chosen else CREAM
            stage.canvas.text(
                language_name(code), place.x, place.y, size, colour, max_width=place.width - 130
            )
            for way in (Direction.LEFT, Direction.RIGHT) if chosen else ():
                stage.canvas.add(
                    arrow(place.x + way.value[0] * (place.width / 2 - 36), place.y, 20, way, INK)
                )
