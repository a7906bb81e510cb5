"""The volume, and the speaker test."""

import math

from cabinet.admin.menu.page import Page
from cabinet.admin.menu.switches import UNLIT
from cabinet.art.palette import CREAM, GOLD, INK, MIST, WARNING
from cabinet.art.panels import at_most
from cabinet.art.stage import Stage
from cabinet.graphics.geometry import Area, faded
from cabinet.graphics.shapes import arc, box, oval
from cabinet.play.command import TICK_S
from cabinet.play.controls import Button
from cabinet.play.cues import Cue, Effect
from cabinet.settings.live import LiveSettings
from cabinet.sound.client import Sound

VOLUME_STEP = 5
SPEAKER_S = 0.8
"""The right speaker's notes come this long after the left's."""


class SoundPage(Page):
    title = "menu.sound.title"

    def __init__(self, sound: Sound, settings: LiveSettings) -> None:
        self._sound = sound
        self._settings = settings
        self._tested_s = math.inf

    @property
    def hint(self) -> str:
        return "menu.sound.hint"

    def press(self, button: Button) -> None:
        volume = self._settings.current.sound.volume
        if button is Button.A:
            self._tested_s = 0.0
        else:
            volume = min(100, max(0, volume + (VOLUME_STEP if button is Button.RIGHT else -VOLUME_STEP)))
        # Whoever does either means to hear something, and at the new level.
        self._settings.change_all({"sound.volume": volume, "sound.muted": False})
        self._sound.apply(self._settings.current.sound)
        if button is Button.A:
            self._sound.test_speakers()
        else:
            self._sound.play([Cue(Effect.SELECT)])

    def tick(self) -> None:
        self._tested_s += TICK_S

    def draw(self, stage: Stage, area: Area) -> None:
        settings = self._settings.current.sound
        speakers, level, bars, note = at_most(area, 1100, 900).rows(3.6, 1, 1.3, 1, gap=20)
        for index, (name, place) in enumerate(
            zip(("menu.sound.left", "menu.sound.right"), speakers.columns(1, 1, gap=30), strict=True)
        ):
            _draw_speaker(stage, place, name, sounding=index <= self._tested_s / SPEAKER_S < index + 1)
        stage.write(
            stage.words(
                "menu.sound.muted" if settings.muted else "menu.sound.volume", volume=settings.volume
            ),
            level,
            68,
            WARNING if settings.muted else CREAM,
        )
        steps = 100 // VOLUME_STEP
        for index, place in enumerate(bars.columns(*[1] * steps, gap=10)):
            height = place.height * (0.3 + 0.7 * index / (steps - 1))
            lit = index * VOLUME_STEP < settings.volume and not settings.muted
            bar = Area(place.x, place.bottom - height / 2, place.width, height)
            stage.canvas.add(box(bar, GOLD if lit else UNLIT, 10, shade=0.2))
        card = self._sound.status()["card"]
        stage.write(
            self._sound.fault or str(card or stage.words("menu.sound.starting")),
            note,
            36,
            WARNING if self._sound.fault else MIST,
        )


def _draw_speaker(stage: Stage, area: Area, name: str, *, sounding: bool) -> None:
    picture, label = area.rows(5, 1, gap=8)
    size = picture.short_side
    x, y = picture.x, picture.y + size * 0.16
    colour = GOLD if sounding else MIST
    rim = size * 0.02
    stage.canvas.add(
        box(
            Area(x, picture.y, size * 0.62, size * 0.96),
            UNLIT,
            size * 0.1,
            rim=rim,
            rim_colour=INK,
            shade=0.3,
        ),
        oval(x, y, size * 0.22, INK, rim=rim, rim_colour=colour),
        oval(x, y, size * 0.09, colour, shade=0.4),
        oval(x, y - size * 0.42, size * 0.09, INK, rim=rim, rim_colour=colour),
    )
    for reach, opacity in ((0.42, 1.0), (0.52, 0.5)) if sounding else ():
        for side in (0.5, 1.5):
            stage.canvas.add(
                arc(
                    x,
                    picture.y,
                    size * reach,
                    rim * 1.5,
                    faded(GOLD, opacity),
                    start=side * math.pi - 0.4,
                    sweep=0.8,
                )
            )
    stage.write(stage.words(name), label, 38, colour)
