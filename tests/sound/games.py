"""The sounds of every game, rendered once."""

from cabinet.sound.client import game_packages
from cabinet.sound.game_sounds import render
from cabinet.sound.mixer import Mixer

SOUNDS = render(game_packages())


def full_mixer(levels, seed):
    mixer = Mixer(levels, seed)
    mixer.add(SOUNDS)
    return mixer
