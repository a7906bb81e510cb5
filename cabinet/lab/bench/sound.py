"""What the mix costs, and whether the sound process keeps up while a game draws."""

import itertools
import time
from collections.abc import Callable, Iterator
from contextlib import closing

import numpy as np

from cabinet.art.stage import Stage
from cabinet.core.errors import CabinetError
from cabinet.core.paths import find_home
from cabinet.graphics.window import Mode, Window
from cabinet.lab.bench.figure import Figure
from cabinet.play.command import SEATS, TICK_S
from cabinet.play.cues import Ambience, Cue
from cabinet.play.registry import installed_games
from cabinet.play.rounds import Setup, Strength
from cabinet.play.words import Words
from cabinet.settings.live import in_force
from cabinet.sound.client import Sound, game_packages
from cabinet.sound.effects import RECIPES
from cabinet.sound.game_sounds import GameSounds, render
from cabinet.sound.mixer import BLOCK_S, Mixer
from cabinet.sound.settings import SoundSettings
from cabinet.sound.synth import frames, to_track

VOICES = 16
_MIXED_S = 30.0
_DRAWING_S = 10.0
_PATIENCE_S = 60.0


def measure() -> list[Figure]:
    home = find_home()
    device = in_force(home).sound.device
    sounds = render(game_packages())
    shares = 100 * np.array(list(_block_costs_s(sounds))) / BLOCK_S
    # Mute is the last step of the mix, so it spares the room and saves no work.
    underruns, card = _underruns(SoundSettings(device=device, muted=True), sounds)
    return [
        Figure(f"Mixing {VOICES} voices and music", float(shares.mean()), "% of a block", at_most=5),
        Figure("Mixing, 99th percentile", float(np.percentile(shares, 99)), "% of a block"),
        Figure("Underruns while a game draws", underruns, f"on {card or 'a clock, with no card'}", at_most=0),
    ]


def _block_costs_s(sounds: GameSounds) -> Iterator[float]:
    """The CPU time of each block, with the starting of voices in place of those that ended."""
    mixer = Mixer(SoundSettings().levels(), seed=0)
    mixer.add(sounds)
    mixer.set_ambience(Ambience("attract", frozenset(sounds.loops)))
    mixer.start_theme(np.random.default_rng(0).integers(-9000, 9000, (frames(30), 2), dtype=np.int16))
    cues = itertools.cycle(Cue(effect, pan) for pan in (-0.8, 0.5) for effect in mixer.effects)
    for _ in range(round(_MIXED_S / BLOCK_S)):
        started_s = time.thread_time()
        for cue in itertools.islice(cues, len(mixer.effects)):
            if mixer.voices == VOICES:
                break
            mixer.play(cue)
        full = mixer.voices == VOICES
        to_track(mixer.next_block())
        if full:
            yield time.thread_time() - started_s


def _underruns(settings: SoundSettings, sounds: GameSounds) -> tuple[int, object]:
    with closing(Window(Mode.HEADLESS)) as window, closing(Sound(settings)) as sound:
        draw = _game_frames(window)
        sound.set_ambience(Ambience("attract", frozenset(sounds.loops)))
        deadline = time.monotonic() + _PATIENCE_S
        while sound.status()["theme"] is None:
            if time.monotonic() > deadline:
                raise CabinetError(f"sound did not start: {sound.fault or 'its process says nothing'}")
            draw()
            sound.poll(time.monotonic())
        before, deadline = sound.underruns, time.monotonic() + _DRAWING_S
        while time.monotonic() < deadline:
            # Every effect, as often as its gap allows, is more than 16 voices.
            sound.play(Cue(effect) for effect in (*RECIPES, *sounds.effects))
            draw()
            sound.poll(time.monotonic())
        return sound.underruns - before, sound.status()["card"]


def _game_frames(window: Window) -> Callable[[], None]:
    """Each call steps a round of bots and draws it."""
    game, stage = next(iter(installed_games().values())), Stage(window.canvas, Words())
    settings = game.settings_type()
    round_ = game.new_round(settings, Setup(0, window.pixels))
    bots = [game.bot(round_, seat, Strength.HARD, 0) for seat in range(SEATS)]
    window.canvas.begin(window.pixels)
    view = game.view(settings, stage)

    def draw() -> None:
        stage.time_s += TICK_S
        view.notice(round_, round_.step([bot() for bot in bots]), stage)
        window.canvas.begin(window.pixels)
        view.draw(round_, stage)
        window.canvas.finish()

    return draw
