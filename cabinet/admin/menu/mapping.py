"""Press-each-button mapping."""

from collections.abc import Hashable

from cabinet.admin.menu.page import GOOD, Page
from cabinet.admin.menu.switches import UNLIT, draw_switches
from cabinet.art.controls import arrow
from cabinet.art.palette import CREAM, GOLD, MIST, WARNING
from cabinet.art.panels import at_most, cut_right, draw_countdown
from cabinet.art.stage import Phrase, Stage, filled
from cabinet.core.errors import CabinetError
from cabinet.graphics.geometry import Area, Colour
from cabinet.inputs.local_controls import LocalControls
from cabinet.inputs.remapping import remap
from cabinet.inputs.roles import KEYBOARD, PANEL_ROLES, STICK, Contact, Request, Role, device_name
from cabinet.play.command import SEATS, TICK_S, Direction
from cabinet.play.controls import Button
from cabinet.play.cues import Cue, Effect
from cabinet.settings.live import LiveSettings
from cabinet.sound.client import Sound

STEP_S = 10.0
SETTLE_S = 0.3
"""A stick that closes two switches at once, or springs back past its centre, must answer only one step."""
_OPTIONAL = (Role.B, Role.START)


class MappingPage(Page):
    title = "menu.map.title"

    def __init__(self, local: LocalControls, sound: Sound, settings: LiveSettings) -> None:
        self._local = local
        self._sound = sound
        self._settings = settings
        self._player = 0
        self._asking: list[Role] = []
        self._answers: dict[Role, Contact] = {}
        self._waited_s = self._calm_s = 0.0
        self._tell("how", CREAM)

    @property
    def hint(self) -> str:
        if not self.busy:
            return "menu.map.hint"
        return "menu.map.skip" if self._asking[0] in _OPTIONAL else "menu.map.cancel"

    @property
    def busy(self) -> bool:
        return bool(self._asking)

    def press(self, button: Button) -> None:
        if button is Button.A:
            self.begin()
        else:
            self._player = (self._player + (1 if button is Button.RIGHT else -1)) % SEATS
            self._answers = {}
            self._tell("how", CREAM)

    def begin(self) -> None:
        self._asking, self._answers = list(PANEL_ROLES), {}
        self._waited_s, self._calm_s = 0.0, SETTLE_S
        self._tell("", MIST)
        self._local.listen(self._on_press, spare_pins=True)

    def tick(self) -> None:
        if not self.busy:
            return
        self._waited_s += TICK_S
        still_down = any(contact in self._local.held for contact in self._answers.values())
        self._calm_s = 0.0 if still_down else self._calm_s + TICK_S
        if self._waited_s >= STEP_S:
            if self._asking[0] in _OPTIONAL:
                self._next()
            else:
                self._end("not_pressed", WARNING)

    def draw(self, stage: Stage, area: Area) -> None:
        heading, switches, report = at_most(area, area.width, 900).rows(1, 3.2, 1.3, gap=30)
        colours = {role: GOOD if role in self._answers else UNLIT for role in PANEL_ROLES}
        if self.busy:
            role = self._asking[0]
            colours[role] = GOLD
            clock, words = cut_right(heading, min(heading.height, 120))
            draw_countdown(stage, clock, STEP_S - self._waited_s, STEP_S)
            prompt = f"menu.map.push.{role}" if role in STICK else "menu.map.press"
            stage.write(
                stage.words(prompt, number=self._player + 1, button=role.capitalize()), words, 84, GOLD
            )
        else:
            name = stage.words("menu.map.player", number=self._player + 1)
            stage.write(name, at_most(heading, 400, heading.height), 84)
            for way in (Direction.LEFT, Direction.RIGHT):
                stage.canvas.add(arrow(heading.x + way.value[0] * 250, heading.y, 36, way))
        draw_switches(stage.canvas, switches, colours)
        phrase, colour, values = self._report
        if phrase:
            stage.write(filled(stage.words, f"menu.map.{phrase}", values), report, 44, colour)

    def _tell(self, phrase: str, colour: Colour, **values: Hashable) -> None:
        self._report = (phrase, colour, values)

    def _on_press(self, contact: Contact) -> None:
        bound = self._local.bindings.get(contact)
        if contact.device == KEYBOARD and bound and bound.role in (Request.QUIT, Request.SERVICE):
            self._end("cancelled", CREAM)
        elif contact in self._answers.values():
            self._tell("taken", WARNING, wire=contact.wire)
        elif self._calm_s >= SETTLE_S and all(contact.device == it.device for it in self._answers.values()):
            role = self._asking[0]
            self._answers[role] = contact
            control = Phrase(f"phone.{role}") if role in STICK else role.capitalize()
            self._tell("answer", MIST, control=control, wire=contact.wire)
            self._calm_s = 0.0
            self._sound.play([Cue(Effect.SELECT)])
            self._next()

    def _next(self) -> None:
        self._asking.pop(0)
        self._waited_s = 0.0
        if not self._asking:
            self._save()

    def _save(self) -> None:
        now = self._settings.current
        try:
            changes, controller, robbed = remap(
                self._player, self._answers, self._local.bindings, now.buttons, now.keyboard, now.gamepads
            )
            self._settings.change_all(changes)
        except CabinetError as error:
            self._end("failed", WARNING, error=str(error))
        else:
            self._sound.play([Cue(Effect.PRAISE)])
            self._end(
                "moved" if robbed else "saved", GOOD, device=device_name(controller), others=", ".join(robbed)
            )

    def _end(self, phrase: str, colour: Colour, **values: Hashable) -> None:
        self._asking = []
        self._tell(phrase, colour, **values)
        self._local.listen(None)
