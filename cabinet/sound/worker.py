"""The sound process: reads the game's messages, mixes a block, plays it, and goes round again."""

import os
import time
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path

from cabinet.core.link import Link
from cabinet.play.cues import Ambience, Cue
from cabinet.sound.game_sounds import GameSounds, render_apart
from cabinet.sound.messages import Report, SoundOptions, StartConfig
from cabinet.sound.mixer import BLOCK_S, Mixer
from cabinet.sound.output import Output
from cabinet.sound.recording import Recording
from cabinet.sound.synth import Track, to_track
from cabinet.sound.themes import Themes

REPORT_BLOCKS = round(0.25 / BLOCK_S)
URGENT_NICENESS = -10


class Player:
    def __init__(self, config: StartConfig, options: SoundOptions) -> None:
        self._mixer = Mixer(options.levels)
        self._output = Output()
        self._themes = Themes(config.theme_files)
        self._rendering: Future[GameSounds] | None = ThreadPoolExecutor(1).submit(
            render_apart, config.packages
        )
        self._sound_faults: list[str] = []
        self._folder: Path | None = None
        self._fetching: tuple[str, Future[Track | None]] | None = None
        self._resting = False
        self._underruns = 0
        self._recording = None
        if config.recording_fd is not None:
            self._recording = Recording(config.recording_fd, time.monotonic() - config.began_at)
        self.handle(options)

    def handle(self, message: SoundOptions | list[Cue]) -> None:
        if isinstance(message, SoundOptions):
            self._apply(message)
        elif not self._resting:
            for cue in message:
                self._mixer.play(cue)

    def play_block(self) -> None:
        if self._rendering and self._rendering.done():
            sounds, self._rendering = self._rendering.result(), None
            self._mixer.add(sounds)
            self._sound_faults = sounds.faults
        self._supply_theme()
        block = to_track(self._mixer.next_block())
        if self._recording:
            self._recording.write(block.tobytes())
        self._underruns += self._output.write(block)

    def report(self) -> Report:
        faults = [self._output.fault, self._themes.fault, self._recording.fault if self._recording else None]
        faults += self._sound_faults
        underruns, self._underruns = self._underruns, 0
        card = self._output.card.name if self._output.card else None
        return Report(card, self._mixer.theme, underruns, "; ".join(filter(None, faults)) or None)

    def close(self) -> None:
        self._themes.close()
        self._output.use(None)

    def _apply(self, options: SoundOptions) -> None:
        self._resting = options.resting
        self._mixer.levels = options.levels
        self._mixer.set_ambience(Ambience() if options.resting else options.ambience)
        self._output.use(None if options.resting else options.device, options.screen_modes)
        if options.theme_folder != self._folder:
            self._folder = options.theme_folder
            # The theme that is wanted now goes first in the loader's queue.
            self._supply_theme()
            self._themes.prefetch(options.theme_folder, options.theme_folder_required)

    def _supply_theme(self) -> None:
        name = self._mixer.awaited_theme
        if name is None or self._folder is None:
            self._fetching = None
        elif self._fetching is None or self._fetching[0] != name:
            self._fetching = (name, self._themes.fetch(name, self._folder))
        elif self._fetching[1].done():
            self._mixer.start_theme(self._fetching[1].result())


def serve(link: Link, config: StartConfig) -> None:
    with closing(Player(config, link.receive_one())) as player:
        # Linux keeps a priority for each thread, so the theme loader stays ordinary.
        with suppress(PermissionError):
            os.setpriority(os.PRIO_PROCESS, 0, URGENT_NICENESS)
        while True:
            for block in range(REPORT_BLOCKS):
                for message in link.receive():
                    player.handle(message)
                player.play_block()
                if block == 0:
                    link.send(player.report())
