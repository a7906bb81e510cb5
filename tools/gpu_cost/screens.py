"""Plays the gallery's tour with four faces, and draws frames all through each screen."""

import tempfile
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from cabinet.core.paths import Home
from cabinet.graphics.canvas import Canvas
from cabinet.graphics.window import Mode, Window
from cabinet.kit.conformance.gl_hooks import GlHooks
from cabinet.lab.gallery.drawn_visitors import DrawnVisitors
from cabinet.lab.gallery.rehearsal import Rehearsal
from cabinet.lab.gallery.tour import tour
from cabinet.play.rounds import Phase
from cabinet.runtime.reports import game_on_show
from cabinet.settings.model import Settings
from cabinet.settings.values import build
from cabinet.visit.attract import Attract
from cabinet.visit.results import Results

Watcher = Callable[[str, Callable[[], None]], None]
"""Is given a screen's name, and a function that draws its current frame."""

_OPENING_TICKS, _OPENING_GAP = 60, 6
"""Fades and swells crowd into a screen's first second, so that is looked at more closely."""
_PHASES = {
    Phase.COUNT_IN: "count-in",
    Phase.PLAY: "round",
    Phase.ENDING: "round-over",
    Phase.OVER: "round-over",
}


def play_tour(
    hooks: GlHooks,
    pixels: tuple[int, int],
    watch: Watcher,
    gap: int,
    opening_gap: int = _OPENING_GAP,
    background: str = "",
) -> None:
    """`gap` is the number of ticks between two frames that are drawn. All settings but one are defaults."""
    settings = build({"look.background": background})
    with hooks.installed():
        window = Window(Mode.HEADLESS, pixels)
    with closing(window), tempfile.TemporaryDirectory() as scratch:
        window.canvas.aim(pixels)
        with closing(
            _WatchedRehearsal(window.canvas, settings, Path(scratch), watch, (opening_gap, gap))
        ) as play:
            for _ in tour(play, four_faces=True):
                play.show()


class _WatchedRehearsal(Rehearsal):
    def __init__(
        self, canvas: Canvas, settings: Settings, folder: Path, watch: Watcher, gaps: tuple[int, int]
    ) -> None:
        super().__init__(canvas, settings, Home.at(folder), folder / "scores.db")
        camera = Canvas(canvas.gl, on_screen=False)
        camera.aim((settings.camera.width, settings.camera.height))
        self.cast = DrawnVisitors(camera)
        self._watch, self._gaps = watch, gaps
        self._screen, self._began = "", 0
        self._pictures = 0

    def tick(self) -> None:
        super().tick()
        if (screen := self._name()) != self._screen:
            self._screen, self._began = screen, self.ticks
        age = self.ticks - self._began
        if age % self._gaps[age > _OPENING_TICKS] == 0:
            self.show()

    def show(self) -> None:
        self.look(filmed=True)
        self._watch(self._name(), self._draw)

    def _draw(self) -> None:
        canvas, camera = self.stage.canvas, self.context.camera
        # The costliest frames are those that bring a new picture from the camera.
        self._pictures -= 1
        self.context.camera = camera._replace(
            picture=camera.picture and camera.picture._replace(number=self._pictures)
        )
        canvas.begin(canvas.pixels)
        self.flow.draw(0.0)
        canvas.finish()

    def _name(self) -> str:
        scene = self.flow.scene
        kind = type(scene).__name__.lower()
        if isinstance(scene, Attract):
            kind = f"attract-{scene.page.name.lower()}"
        elif scene.match:
            kind = _PHASES[scene.match.round.phase]
        elif isinstance(scene, Results) and scene.download.open:
            kind = "gif-link"
        level = f"level{scene.match.setup.level}" if scene.match and scene.match.setup.level > 1 else None
        return "-".join(filter(None, (kind, game_on_show(self.flow), level)))
