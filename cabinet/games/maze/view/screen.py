"""One round of Maze on the screen."""

from collections.abc import Sequence

from cabinet.art.stage import Stage
from cabinet.games.maze.rules.round import Event, MazeRound
from cabinet.games.maze.view.hud import Hud
from cabinet.games.maze.view.layout import Layout, layout_for
from cabinet.games.maze.view.motion import Motion


class MazeView:
    def __init__(self) -> None:
        self._motion: Motion | None = None
        self._hud = Hud()

    def notice(self, round_: MazeRound, events: Sequence[Event], stage: Stage) -> None:
        self._motion_of(round_).tick(round_, None)
        self._hud.notice(round_, events, stage, _layout(round_, stage))

    def draw(self, round_: MazeRound, stage: Stage) -> None:
        stage.draw_backdrop()
        self._hud.draw(round_, self._motion_of(round_).at(stage.blend), stage, _layout(round_, stage))

    def _motion_of(self, round_: MazeRound) -> Motion:
        self._motion = self._motion or Motion(round_)
        return self._motion


def _layout(round_: MazeRound, stage: Stage) -> Layout:
    return layout_for(stage.canvas.screen, stage.canvas.safe, bool(round_.drivers) and not stage.demo)
