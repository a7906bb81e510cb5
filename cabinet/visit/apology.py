"""What visitors see when a scene has failed."""

from cabinet.art.avatar import Chomper, draw_chompers
from cabinet.art.palette import GOLD
from cabinet.art.panels import at_most
from cabinet.visit import signs
from cabinet.visit.context import HasStage
from cabinet.visit.scene import Ending, Scene

APOLOGY_S = 3.0


class Apology(Scene[HasStage]):
    name = "apology"
    needs_visitors = waits_for_phones = False

    def tick(self) -> Ending | None:
        return Ending.DESERTED if self.age_s >= APOLOGY_S else None

    def draw(self) -> None:
        stage = self.context.stage
        stage.draw_backdrop(0.25)
        picture, sorry, soon = at_most(signs.page(stage), 1400, 860).rows(5, 2.2, 1.2)
        stage.say("sign.sorry", sorry, 130, GOLD)
        stage.say("sign.back_soon", soon, 64)
        tilt = 0.15 + 0.08 * stage.wave(0.5)
        draw_chompers(
            stage, [Chomper(0, picture.x, picture.y + 20, picture.height * 0.38, tilt=tilt, smile=-1.0)]
        )
