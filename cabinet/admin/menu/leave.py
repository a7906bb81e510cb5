"""The way out, for a panel that has no button B."""

from cabinet.admin.menu.page import Page
from cabinet.art.avatar import Chomper, draw_chompers
from cabinet.art.palette import MIST
from cabinet.art.panels import at_most
from cabinet.art.stage import Stage
from cabinet.graphics.geometry import Area
from cabinet.play.command import SEATS


class LeavePage(Page):
    title = "menu.leave.title"
    phrases = "menu.leave"

    @property
    def hint(self) -> str:
        return f"{self.phrases}.hint"

    def draw(self, stage: Stage, area: Area) -> None:
        parade, words, note = at_most(area, 1000, 520).rows(3, 1.3, 1)
        draw_chompers(
            stage,
            (
                Chomper(seat, place.x, place.y, place.width * 0.35, 0.0, 0.5 + stage.wave(1.2, seat / 5) / 2)
                for seat, place in enumerate(parade.columns(*[1] * SEATS))
            ),
        )
        stage.write(stage.words(f"{self.phrases}.how"), words, 60)
        stage.write(stage.words(f"{self.phrases}.by_itself"), note, 38, MIST)
