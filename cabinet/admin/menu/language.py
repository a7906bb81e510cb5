"""Choosing the cabinet's language. Each is named in its own words, so nobody needs the present one."""

from collections.abc import Sequence

from cabinet.admin.menu.page import Page
from cabinet.admin.menu.switches import UNLIT
from cabinet.art.controls import arrow
from cabinet.art.palette import GOLD, INK, MIST
from cabinet.art.panels import at_most
from cabinet.art.stage import Stage
from cabinet.graphics.geometry import Area
from cabinet.graphics.shapes import box, oval
from cabinet.play.command import Direction
from cabinet.play.controls import Button
from cabinet.play.phrases import FALLBACK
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
        self._settings.change("look.language", self._beside(-1 if button is Button.LEFT else 1))

    def draw(self, stage: Stage, area: Area) -> None:
        # One row, as a list would invite a push down, which leaves the page.
        heading, row, dots = at_most(area, 1200, 560).rows(3, 3, 1, gap=40)
        stage.write(stage.words("menu.language.how"), heading, 64)
        left, middle, right = row.columns(1, 2.2, 1)
        stage.canvas.add(box(middle, GOLD, 36, shade=0.2))
        name = language_name(self._beside(0))
        stage.canvas.text(name, middle.x, middle.y, 76, INK, max_width=middle.width - 150)
        for way, place in ((Direction.LEFT, left), (Direction.RIGHT, right)):
            step = round(way.value[0])
            stage.canvas.add(arrow(middle.x + step * (middle.width / 2 - 42), middle.y, 26, way, INK))
            name = language_name(self._beside(step))
            stage.canvas.text(name, place.x, place.y, 48, MIST, max_width=place.width)
        places = at_most(dots, 50 * len(self._codes), 24).columns(*[1] * len(self._codes), gap=4)
        for code, place in zip(self._codes, places, strict=True):
            colour = GOLD if code == self._beside(0) else UNLIT
            stage.canvas.add(oval(place.x, place.y, place.short_side / 2, colour))

    def _beside(self, step: int) -> str:
        now, codes = self._settings.current.look.language, self._codes
        return codes[(codes.index(now if now in codes else FALLBACK) + step) % len(codes)]
