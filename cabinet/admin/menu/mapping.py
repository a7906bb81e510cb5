"""Press-each-button mapping."""

from cabinet.admin.menu.page import GOOD, Page
from cabinet.admin.menu.switches import UNLIT, draw_switches
from cabinet.art.controls import arrow
from cabinet.art.palette import CREAM, GOLD, MIST, WARNING
from cabinet.art.panels import at_most, cut_right, draw_countdown
from cabinet.art.stage import Stage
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
_INTRODUCTION = "Press A, then each control as it is named. Pins, pads, keys and shared encoders all work."


class MappingPage(Page):
    title = "Map buttons"

    def __init__(self, local: LocalControls, sound: Sound, settings: LiveSettings) -> None:
        self._local = local
        self._sound = sound
        self._settings = settings
        self._player = 0
        self._asking: list[Role] = []
        self._answers: dict[Role, Contact] = {}
        self._waited_s = self._calm_s = 0.0
        self._report: tuple[str, Colour] = (_INTRODUCTION, CREAM)

    @property
    def hint(self) -> str:
        if not self.busy:
            return "Left, right: player  ·  A: start"
        return (
            "No such button? Just wait"
            if self._asking[0] in _OPTIONAL
            else "To cancel, wait for the countdown"
        )

    @property
    def busy(self) -> bool:
        return bool(self._asking)

    def press(self, button: Button) -> None:
        if button is Button.A:
            self.begin()
        else:
            self._player = (self._player + (1 if button is Button.RIGHT else -1)) % SEATS
            self._answers, self._report = {}, (_INTRODUCTION, CREAM)

    def begin(self) -> None:
        self._asking, self._answers = list(PANEL_ROLES), {}
        self._waited_s, self._calm_s = 0.0, SETTLE_S
        self._report = ("", MIST)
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
                self._end("That control was not pressed, so nothing has changed.", WARNING)

    def draw(self, stage: Stage, area: Area) -> None:
        heading, switches, report = at_most(area, area.width, 900).rows(1, 3.2, 1.3, gap=30)
        colours = {role: GOOD if role in self._answers else UNLIT for role in PANEL_ROLES}
        if self.busy:
            role = self._asking[0]
            colours[role] = GOLD
            clock, words = cut_right(heading, min(heading.height, 120))
            draw_countdown(stage, clock, STEP_S - self._waited_s, STEP_S)
            prompt = f"push {role}" if role in STICK else f"press {role.capitalize()}"
            stage.write(f"Player {self._player + 1}: {prompt}", words, 84, GOLD)
        else:
            stage.write(f"Player {self._player + 1}", heading, 84)
            for way in (Direction.LEFT, Direction.RIGHT):
                stage.canvas.add(arrow(heading.x + way.value[0] * 250, heading.y, 36, way))
        draw_switches(stage.canvas, switches, colours)
        stage.write(self._report[0], report, 44, self._report[1])

    def _on_press(self, contact: Contact) -> None:
        bound = self._local.bindings.get(contact)
        if contact.device == KEYBOARD and bound and bound.role in (Request.QUIT, Request.SERVICE):
            self._end("Nothing has changed.", CREAM)
        elif contact in self._answers.values():
            self._report = (f"{contact.wire} is taken", WARNING)
        elif self._calm_s >= SETTLE_S and all(contact.device == it.device for it in self._answers.values()):
            self._answers[self._asking[0]] = contact
            self._report = (f"{self._asking[0].capitalize()} is {contact.wire}", MIST)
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
            self._end(f"Nothing has changed: {error}", WARNING)
        else:
            self._sound.play([Cue(Effect.PRAISE)])
            taken = f" Taken from {', '.join(robbed)}." if robbed else ""
            self._end(f"Saved.{taken} This is {device_name(controller)}.", GOOD)

    def _end(self, report: str, colour: Colour) -> None:
        self._asking, self._report = [], (report, colour)
        self._local.listen(None)
