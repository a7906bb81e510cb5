"""Every switch lights up as it is pressed, and stays marked so that a dead one stands out."""

from cabinet.admin.menu.page import GOOD, Page
from cabinet.admin.menu.switches import UNLIT, draw_switches
from cabinet.art.palette import GOLD, INK, MIST, WARNING
from cabinet.art.panels import at_most, cells, cut_bottom, cut_right, cut_top, draw_countdown
from cabinet.art.stage import Stage
from cabinet.graphics.geometry import Area, Colour, faded
from cabinet.graphics.shapes import box
from cabinet.inputs.local_controls import LocalControls
from cabinet.inputs.roles import Binding, Contact, Request, Role, device_name
from cabinet.play.command import TICK_S
from cabinet.play.controls import Button, Controller
from cabinet.play.words import Words

QUIET_S = 8.0
"""Every button is under test, so none can be the way out. `menu.buttons.ends` gives this number."""
LONGEST_S = 300.0
"""A switch that chatters would otherwise hold the test open."""
_MOST_SHOWN = 8


class ButtonTestPage(Page):
    title = "menu.buttons.title"

    def __init__(self, local: LocalControls) -> None:
        self._local = local
        self._left_s = self._tested_s = 0.0
        self._working: set[Binding] = set()
        self._newest: Contact | None = None

    @property
    def hint(self) -> str:
        return "menu.buttons.ends" if self.busy else "menu.buttons.hint"

    @property
    def busy(self) -> bool:
        return self._left_s > 0

    def press(self, button: Button) -> None:
        if button is Button.A:
            self._left_s, self._tested_s = QUIET_S, 0.0
            self._working, self._newest = set(), None
            self._local.listen(self._on_press)

    def tick(self) -> None:
        if self.busy:
            self._left_s -= TICK_S
            self._tested_s += TICK_S
            if not self.busy or self._tested_s > LONGEST_S:
                self._end()

    def draw(self, stage: Stage, area: Area) -> None:
        footing, grid = cut_bottom(area, 84, gap=16)
        colours = self._colours()
        players = sorted(colours)[:_MOST_SHOWN]
        for player, cell in zip(players, cells(grid, len(players), 1.7) if players else [], strict=True):
            stage.canvas.add(box(cell, faded(INK, 0.4), 28))
            name, switches = cut_top(at_most(cell.inset(14), 760, 420), min(56, cell.height * 0.22), gap=6)
            stage.write(device_name(player), name, 42, MIST)
            draw_switches(stage.canvas, switches, colours[player])
        if self.busy:
            clock, footing = cut_right(footing, footing.height)
            draw_countdown(stage, clock, self._left_s, QUIET_S)
        stage.write(self._news(stage.words), footing, 42)

    def _news(self, words: Words) -> str:
        if not (self.busy and self._newest):
            return words("menu.buttons.how" if self.busy else "menu.buttons.colours")
        if bound := self._local.bindings.get(self._newest):
            return words("menu.buttons.used", wire=self._newest.wire, control=bound.name)
        return words("menu.buttons.unused", wire=self._newest.wire)

    def _on_press(self, contact: Contact) -> None:
        bound = self._local.bindings.get(contact)
        if bound and bound.role is Request.QUIT:
            self._end()
            return
        self._left_s = QUIET_S
        self._newest = contact
        if bound:
            self._working.add(bound)

    def _end(self) -> None:
        self._left_s = 0.0
        self._local.listen(None)

    def _colours(self) -> dict[Controller, dict[Role, Colour]]:
        bindings, stuck = self._local.bindings, self._local.stuck
        down = {bindings.get(contact) for contact in self._local.held}
        colours: dict[Controller, dict[Role, Colour]] = {}
        for bound in bindings.values():
            if isinstance(bound.role, Role):
                if bound in down:
                    colour = WARNING if bound.name in stuck else GOLD
                else:
                    colour = GOOD if bound in self._working else UNLIT
                colours.setdefault(bound.controller, {})[bound.role] = colour
        return colours
