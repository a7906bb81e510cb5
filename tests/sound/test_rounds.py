"""Whole rounds of the real games, heard through the mixer."""

import functools

import numpy as np
import pytest

from cabinet.play.command import IDLE, SEATS, TICK_S
from cabinet.play.cues import Effect
from cabinet.play.registry import installed_games
from cabinet.play.rounds import Phase, Setup, Strength
from cabinet.sound.effects import RECIPES
from cabinet.sound.mixer import BLOCK, BLOCK_S
from cabinet.sound.settings import SoundSettings
from tests.games.cues import cues_of
from tests.sound.ears import RATE, level_db
from tests.sound.games import SOUNDS, full_mixer

EXPECTED = {
    "chomp": {Effect.COUNT, Effect.GO, Effect.CHOMP, "chomp.pellet", "chomp.fruit", "chomp.time_up"},
    "maze": {"maze.start", "maze.cats", "maze.step"},
}


@functools.cache
def cues_of_a_round(name):
    """Each cue, after the number of the block in which it came."""
    game = installed_games()[name]
    seats = game.players.seats()
    round_ = game.new_round(game.settings_type(), Setup(3, seats=seats))
    bots = [game.bot(round_, seat, Strength.HARD, 3) for seat in seats]
    cues, seconds = [], 0.0
    while round_.phase is not Phase.OVER:
        events = round_.step([bot() for bot in bots] + [IDLE] * (SEATS - len(bots)))
        cues += [(round(seconds / BLOCK_S), cue) for cue in cues_of(game, round_, events)]
        seconds += TICK_S
    return cues


def opening(sound, block):
    return sound[block * BLOCK :][: RATE // 25]


def record(cues, **choices):
    mixer, waiting = full_mixer(SoundSettings(**choices).levels(), seed=0), list(cues)
    blocks = []
    for number in range(cues[-1][0] + 200):
        while waiting and waiting[0][0] == number:
            mixer.play(waiting.pop(0)[1])
        blocks.append(mixer.next_block())
    return np.vstack(blocks)


@pytest.mark.parametrize("name", EXPECTED)
def test_each_event_is_heard_when_it_happens_and_nothing_else_is(name):
    cues = cues_of_a_round(name)
    assert {cue.effect for _, cue in cues} >= EXPECTED[name]
    sound = record(cues)
    lengths = {effect: len(recipe.render()) for effect, recipe in RECIPES.items()}
    lengths |= {effect: len(clip.wave) for effect, clip in SOUNDS.effects.items()}
    may_sound = np.zeros(len(sound), bool)
    for block, cue in cues:
        assert level_db(opening(sound, block)) > -55, cue
        # A play that is tuned down lasts longer.
        may_sound[block * BLOCK :][: BLOCK + round(1.6 * lengths[cue.effect])] = True
    assert not sound[~may_sound].any()


def test_each_bite_is_heard_where_it_happened():
    bites = {
        block // 50: (block, cue) for block, cue in cues_of_a_round("chomp") if cue.effect == "chomp.pellet"
    }
    # Far enough apart to be measured singly.
    apart = list(bites.values())[::2]
    sound = record(apart)
    left, right = np.transpose([np.linalg.norm(opening(sound, block), axis=0) for block, _ in apart])
    pans = np.arctan2(right, left) * 4 / np.pi - 1
    assert pans == pytest.approx([cue.pan for _, cue in apart], abs=0.01)
    assert np.ptp(pans) > 1


def test_with_mute_a_round_is_silent():
    assert not record(cues_of_a_round("maze"), muted=True).any()
