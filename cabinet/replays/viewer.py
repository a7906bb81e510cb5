"""Shows a replay in a window, with drawn faces and no sound."""

import pygame

from cabinet.art.stage import Stage
from cabinet.graphics.window import Window
from cabinet.play.command import TICK_S, TICKS_PER_S
from cabinet.play.words import Words
from cabinet.replays.playback import Playback


def watch(playback: Playback, window: Window) -> None:
    """Until the replay ends, Escape is pressed or the window is closed."""
    canvas, clock = window.canvas, pygame.time.Clock()
    canvas.begin(window.pixels)
    stage = Stage(canvas, Words())
    view = playback.game.view(playback.settings, stage)
    owed_s = 0.0
    for events in playback.steps():
        stage.time_s += TICK_S
        view.notice(playback.round, events, stage)
        owed_s -= TICK_S
        while owed_s < TICK_S:
            if any(map(_asks_to_stop, pygame.event.get())):
                return
            canvas.begin(window.pixels)
            stage.backdrop.update(None, [], shown=False, seconds=TICK_S)
            view.draw(playback.round, stage)
            canvas.finish()
            window.show()
            owed_s += min(clock.tick(TICKS_PER_S) / 1000, playback.game.longest_frame_s)


def _asks_to_stop(event: pygame.event.Event) -> bool:
    return event.type == pygame.QUIT or (event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE)
