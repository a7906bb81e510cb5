"""What is wrong, and how to reach the cabinet over the network."""

import socket
import textwrap
from collections.abc import Callable, Mapping

import psutil

from cabinet.admin.menu.page import GOOD, Page
from cabinet.art.palette import CREAM, INK, MIST, SKY, WARNING
from cabinet.art.panels import cut_bottom, cut_top
from cabinet.art.stage import Stage
from cabinet.graphics.geometry import Area, faded
from cabinet.graphics.shapes import box, line, oval
from cabinet.inputs.phones import Phones
from cabinet.play.command import TICKS_PER_S
from cabinet.play.controls import Button
from cabinet.play.words import Words

_REFRESH_TICKS = 2 * TICKS_PER_S
_MOST_ADDRESSES = 3
_FAULT_HEIGHT = 165
_LONGEST_FAULT = 200
_ROW = 58


def own_addresses() -> list[tuple[str, str]]:
    """Each interface's name and IPv4 address, which is what staff would type after `ssh`."""
    return [
        (interface, address.address)
        for interface, addresses in psutil.net_if_addrs().items()
        for address in addresses
        if address.family is socket.AF_INET and not address.address.startswith("127.")
    ]


class StatusPage(Page):
    title = "menu.status.title"

    def __init__(self, phones: Phones, faults: Callable[[], Mapping[str, str]]) -> None:
        self._phones = phones
        self._faults = faults
        self._first_shown = 0
        self._ticks = 0
        self._addresses = own_addresses()

    @property
    def hint(self) -> str:
        return "menu.status.hint" if len(self._faults()) > 1 else ""

    def press(self, button: Button) -> None:
        self._first_shown += -1 if button is Button.LEFT else 1

    def tick(self) -> None:
        self._ticks += 1
        if self._ticks % _REFRESH_TICKS == 0:
            self._addresses = own_addresses()

    def draw(self, stage: Stage, area: Area) -> None:
        named = self._network(stage.words)
        note, rest = cut_bottom(area, 44, gap=10)
        network, faults = cut_bottom(rest, _ROW * len(named) + 24, gap=14)
        self._draw_faults(stage, faults)
        stage.canvas.add(box(network, faded(INK, 0.55), 28))
        rows = network.inset(12).rows(*[1] * len(named))
        for (name, value), row in zip(named, rows, strict=True):
            left, right = Area(row.x, row.y, row.width - 32, row.height).columns(1, 2.4, gap=20)
            stage.write(name, left, 38, MIST, align=-1)
            stage.write(value, right, 44, SKY, align=-1)
        stage.write(stage.words("menu.status.rescue"), note, 32, MIST)

    def _network(self, words: Words) -> list[tuple[str, str]]:
        offline = (words("menu.status.network"), words("menu.status.offline"))
        pad = self._phones.status()["address"]
        return [
            (words("menu.status.name"), socket.gethostname()),
            *(self._addresses[:_MOST_ADDRESSES] or [offline]),
            *([(words("menu.status.phones"), str(pad))] if pad else []),
        ]

    def _draw_faults(self, stage: Stage, area: Area) -> None:
        faults = list(self._faults().items())
        if not faults:
            _draw_all_well(stage, area)
            return
        heading, rest = cut_top(area, 70, gap=10)
        stage.write(stage.words("menu.status.faults", count=len(faults)), heading, 60, WARNING, align=-1)
        rows = rest.rows(*[1] * max(1, int(rest.height // _FAULT_HEIGHT)), gap=12)
        for offset, row in enumerate(rows[: len(faults)]):
            source, text = faults[(self._first_shown + offset) % len(faults)]
            stage.canvas.add(box(row, faded(WARNING, 0.13), 28))
            words = textwrap.shorten(f"{source.capitalize()}: {text}", _LONGEST_FAULT, placeholder=" ...")
            stage.write(words, Area(row.x, row.y, row.width - 56, row.height - 12), 40, CREAM, align=-1)


def _draw_all_well(stage: Stage, area: Area) -> None:
    radius = min(area.height * 0.26, 150)
    x, y = area.x, area.y - 56
    corner = x - radius * 0.12, y + radius * 0.36
    stage.canvas.add(
        oval(x, y, radius, GOOD, shade=0.3),
        line(x - radius * 0.44, y + radius * 0.04, *corner, radius * 0.2, INK),
        line(*corner, x + radius * 0.46, y - radius * 0.32, radius * 0.2, INK),
    )
    stage.write(stage.words("menu.status.no_faults"), Area(x, y + radius + 66, area.width, 90), 68, GOOD)
