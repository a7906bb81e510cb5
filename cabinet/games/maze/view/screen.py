"""One round of Maze on the screen."""

import math
from collections.abc import Sequence

from cabinet.art.stage import Stage
from cabinet.core.command import TICK_S
from cabinet.core.rounds import Phase
from cabinet.games.maze.rules.round import Event, MazeRound
from cabinet.games.maze.view.director import TO_THE_CHEESE, Director, lens_for
from cabinet.games.maze.view.hud import Hud
from cabinet.games.maze.view.layout import Layout, layout_for
from cabinet.games.maze.view.motion import Motion
from cabinet.games.maze.view.pointers import draw_pointers
from cabinet.games.maze.view.poses import all_poses
from cabinet.games.maze.view.world import QUALITIES, World

_LOWER_AGAIN_S = 1.5


class MazeView:
    def __init__(self, stage: Stage) -> None:
        self._world = stage.canvas.kept("maze", lambda: World(stage.canvas))
        self._motion: Motion | None = None
        self._director = Director()
        self._hud = Hud()
        self._late_s = 0.0

    def notice(self, round_: MazeRound, events: Sequence[Event], stage: Stage) -> None:
        motion = self._motion_of(round_)
        # Before and after the round, the mouse turns to its audience.
        posing = round_.outcome or round_.count > 1
        yaw = self._director.directed(round_, motion.now, stage).yaw
        motion.tick(round_, yaw + math.pi if posing else None)
        self._hud.notice(round_, events, stage, _layout(round_, stage))
        self._late_s += TICK_S * stage.late

    def draw(self, round_: MazeRound, stage: Stage) -> None:
        layout = _layout(round_, stage)
        moment = self._director.directed(round_, self._motion_of(round_).at(stage.blend), stage)
        viewpoint = self._director.viewpoint(round_, moment, stage)
        lens = lens_for(stage.canvas.screen, layout.scene)
        # A portrait faces the opening shot, and turns to face the closing one.
        cheese_faces = TO_THE_CHEESE
        poses = all_poses(round_, moment, stage, cheese_faces, not self._director.boom.hides_mouse)
        # It does not rise again within a round: frames would only turn late once more.
        lowered = max(int(stage.late), math.ceil(self._late_s / _LOWER_AGAIN_S))
        quality = QUALITIES[min(lowered, len(QUALITIES) - 1)]
        time_s = 0.0 if stage.reduced_motion else stage.time_s % 3600
        self._world.draw(viewpoint, lens, poses, time_s, stage.portrait, quality)
        if round_.phase is Phase.PLAY and not stage.demo:
            draw_pointers(stage, round_, layout.scene, self._hud.alarm)
        self._hud.draw(round_, moment, stage, layout)

    def _motion_of(self, round_: MazeRound) -> Motion:
        self._motion = self._motion or Motion(round_)
        return self._motion


def _layout(round_: MazeRound, stage: Stage) -> Layout:
    return layout_for(stage.canvas.screen, stage.canvas.safe, bool(round_.drivers) and not stage.demo)
