"""One round of Maze on the screen."""

import math
from collections.abc import Sequence

from cabinet.games.maze.rules.round import Event, MazeRound
from cabinet.games.maze.view.director import Director
from cabinet.games.maze.view.hud import Hud
from cabinet.games.maze.view.layout import layout_for
from cabinet.games.maze.view.looks import look_for
from cabinet.games.maze.view.motion import Motion
from cabinet.games.maze.view.pointers import draw_pointers
from cabinet.games.maze.view.poses import all_poses
from cabinet.games.maze.view.world import World
from cabinet.kit import Phase, View
from cabinet.kit.draw import Stage

_GREETING_S = 3.5
_DEMO_LIFT = 170.0
"""Attract mode writes across the foot of the screen, where the mouse would be."""


class MazeView(View[MazeRound]):
    def __init__(self, stage: Stage) -> None:
        self._world = stage.canvas.kept("maze", lambda: World(stage.canvas))
        self._motion: Motion | None = None
        self._director = Director()
        self._hud = Hud()
        self._world.sharpness.begin_round()

    def notice(self, round_: MazeRound, events: Sequence[Event], stage: Stage) -> None:
        motion = self._motion_of(round_)
        # Before and after the round, the mouse turns to its audience.
        if round_.result or (round_.phase is Phase.COUNT_IN and round_.phase_s < _GREETING_S):
            motion.tick(round_, self._director.directed(round_, motion.at(1.0), stage).yaw + math.pi)
        else:
            motion.tick(round_, None)
        self._hud.notice(round_, events, stage)
        self._world.sharpness.tick(stage.gpu_late)

    def draw(self, round_: MazeRound, stage: Stage) -> None:
        layout = layout_for(stage.canvas.screen, stage.canvas.safe, bool(round_.drivers) and not stage.demo)
        moment = self._director.directed(round_, self._motion_of(round_).at(stage.blend), stage)
        scene = layout.scene.moved(y=-_DEMO_LIFT) if stage.demo else layout.scene
        shot = self._director.shot(round_, moment, stage, scene)
        poses = all_poses(round_, moment, stage, shot.viewpoint.eye, not self._director.boom.hides_mouse)
        time_s = 0.0 if stage.reduced_motion else stage.time_s % 3600
        self._world.sharpness.frame()
        stage.hint_place = layout.hint
        self._world.show_level(round_.board, look_for(round_.setup.level))
        self._world.draw(shot, poses, time_s, stage.portrait)
        if round_.phase is Phase.PLAY and not stage.demo:
            draw_pointers(stage, round_, layout.scene, self._hud.alarm)
        self._hud.draw(round_, moment, stage, layout)

    def _motion_of(self, round_: MazeRound) -> Motion:
        self._motion = self._motion or Motion(round_)
        return self._motion
