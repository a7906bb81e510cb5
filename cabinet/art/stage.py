"""All that a scene or a game's view is given to draw with."""

import math
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cabinet.art.backdrop import Backdrop
from cabinet.art.palette import CREAM, INK
from cabinet.art.venue_palette import DEFAULT_PALETTE, Palette
from cabinet.graphics import lettering
from cabinet.graphics.canvas import Canvas
from cabinet.graphics.fonts import cached_by_font
from cabinet.graphics.geometry import Area, Colour, faded
from cabinet.graphics.lettering import Label
from cabinet.play.controls import InputKind
from cabinet.play.faces import Face
from cabinet.play.words import Words

RIM = 0.075
"""The dark outline, in ems, that keeps text readable over any camera picture."""
PORTRAIT = "portrait"
"""The texture slot in which a view may keep `Stage.portrait`."""
_SECOND_SHARE = 0.36
_LANGUAGE_TURN_S = 4.0


class Player(NamedTuple):
    kind: InputKind
    face: Face | None = None
    """Their live face, while it is seen."""


@dataclass(frozen=True, slots=True)
class Phrase:
    """A value for a blank that is itself translated."""

    key: str


@dataclass(slots=True)
class Stage:
    canvas: Canvas
    words: Words
    second_words: Words | None = None
    time_s: float = 0.0
    """Runs with the ticks, and between them while drawing. Only differences mean anything."""
    blend: float = 1.0
    """How far this frame is from the tick before the last to the last, from 0 to 1."""
    players: Mapping[int, Player] = field(default_factory=dict)
    """By seat. A seat that is left out has a bot, or nobody."""
    portrait: NDArray[np.uint8] | None = None
    """The lead player's face as square RGBA, once they have agreed to its use."""
    demo: bool = False
    """Bots are playing behind attract mode's words, so a view shows no words, clock or scores."""
    reduced_motion: bool = False
    """Nothing shakes, bounces or flies about unless the game needs it to."""
    late: bool = False
    """Frames run late or the computer is hot, so effects give way."""
    gpu_late: bool = False
    """It is the GPU that needs relief, so resolution gives way too."""
    hint_place: Area | None = None
    """A view may set it as it draws: where hints cover least. More rows go towards the screen's middle."""
    palette: Palette = DEFAULT_PALETTE
    """The venue's. `write`, `say` and `draw_card` use it in place of `GOLD` and `MIST`."""
    backdrop: Backdrop = field(init=False)

    def __post_init__(self) -> None:
        self.backdrop = Backdrop(self.canvas)

    @property
    def words_in_turn(self) -> Words:
        """For a place too small for two languages at once."""
        return self.second_words if self.second_words and self.time_s // _LANGUAGE_TURN_S % 2 else self.words

    def face_of(self, seat: int) -> Face | None:
        player = self.players.get(seat)
        return player.face if player else None

    def kind_of(self, seat: int) -> InputKind:
        player = self.players.get(seat)
        return player.kind if player else InputKind.BOT

    def holds_portrait(self, portrait: NDArray[np.uint8]) -> bool:
        return self.portrait is portrait or self.canvas.textures.holds(PORTRAIT, portrait)

    def forget_portrait(self) -> None:
        self.portrait = None
        self.canvas.textures.wipe(PORTRAIT)

    def draw_backdrop(self, brightness: float = 0.6) -> None:
        self.canvas.clock_s = self.time_s
        self.backdrop.draw(brightness, not self.reduced_motion, self.palette)

    def add_living(self, *stamps: bytes) -> None:
        """Draw what `Stamp.living` returns, as it looks by now."""
        self.canvas.clock_s = self.time_s
        self.canvas.add(*stamps)

    def wave(self, per_second: float, phase: float = 0.0) -> float:
        """A sine for decoration, which reduced motion stills."""
        return 0.0 if self.reduced_motion else math.sin((self.time_s * per_second + phase) * math.tau)

    def write(
        self, text: str, area: Area, size: float, colour: Colour = CREAM, *, align: float = 0.0
    ) -> float:
        """Outlined text that is wrapped and shrunk to stay inside `area`. Returns its size."""
        labels, size = _written(text, area, size, self.palette.instead_of(colour), align)
        for label in labels:
            self.canvas.label(label)
        return size

    def say(
        self,
        key: str,
        area: Area,
        size: float,
        colour: Colour = CREAM,
        *,
        align: float = 0.0,
        **values: Hashable,
    ) -> None:
        """Write a phrase, with the second language under it if there is one."""
        colour, muted = self.palette.instead_of(colour), self.palette.muted
        for label in _said(self.words, self.second_words, key, area, size, colour, muted, align, **values):
            self.canvas.label(label)


@cached_by_font(64)
def _said(
    words: Words,
    second_words: Words | None,
    key: str,
    area: Area,
    size: float,
    colour: Colour,
    muted: Colour,
    align: float,
    /,
    **values: Hashable,
) -> list[Label]:
    first = filled(words, key, values)
    second = filled(second_words, key, values) if second_words else first
    if second == first:
        return _written(first, area, size, colour, align)[0]
    height = min(area.height, size * 3.4)
    upper, lower = Area(area.x, area.y, area.width, height).rows(1 - _SECOND_SHARE, _SECOND_SHARE)
    labels, written = _written(first, upper, size, colour, align)
    smaller = min(size * 0.62, written * 0.85)
    return labels + _written(second, lower, smaller, faded(muted, colour[3]), align)[0]


@cached_by_font(128)
def _written(text: str, area: Area, size: float, colour: Colour, align: float) -> tuple[list[Label], float]:
    lines, size = lettering.fit(text, round(area.width), round(area.height), round(size))
    step = size * lettering.line_height(text)
    x, y = area.x + align * area.width / 2, area.y - step * (len(lines) - 1) / 2
    ink = faded(INK, colour[3] ** 3)
    return [
        lettering.line(line, x, y + index * step, size, colour, align, math.inf, RIM, ink, kept=False)
        for index, line in enumerate(lines)
    ], size


def filled(words: Words, key: str, values: Mapping[str, Hashable]) -> str:
    return words(
        key, **{name: words(it.key) if isinstance(it, Phrase) else it for name, it in values.items()}
    )
