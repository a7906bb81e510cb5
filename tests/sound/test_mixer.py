import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cabinet.play.cues import Ambience, Cue, Effect
from cabinet.sound.client import theme_files
from cabinet.sound.decode import read_theme
from cabinet.sound.mixer import BLOCK, BLOCK_S
from cabinet.sound.settings import SoundSettings
from cabinet.sound.synth import to_track
from tests.sound.ears import (
    RATE,
    between,
    db,
    first_sound_s,
    level_db,
    loudness_lufs,
    pitch_hz,
    share_above_db,
)
from tests.sound.games import SOUNDS, full_mixer


def mixer_with(**choices):
    return full_mixer(SoundSettings(**{"volume": 100} | choices).levels(), seed=1)


def run(mixer, seconds):
    return np.vstack([mixer.next_block() for _ in range(round(seconds / BLOCK_S))])


def hum(hz, strength=0.5):
    return to_track(np.outer(np.sin(2 * np.pi * hz / RATE * np.arange(RATE)), (strength, strength)))


def start(mixer, name, track, **ambience):
    mixer.set_ambience(Ambience(name, **ambience))
    assert mixer.awaited_theme == name
    mixer.start_theme(track)
    return mixer


def heard(mixer, cue, seconds=1.0):
    mixer.play(cue)
    return run(mixer, seconds)


def test_nothing_sounds_until_something_happens():
    assert not run(mixer_with(), 1).any()


@pytest.mark.parametrize(("pan", "left_share"), [(-1, 1), (0, 0.5), (1, 0), (7, 0)])
def test_an_effect_comes_from_where_it_happened_at_the_same_power(pan, left_share):
    power = (heard(mixer_with(), Cue("chomp.fruit", pan)) ** 2).sum(axis=0)
    assert power[0] / power.sum() == pytest.approx(left_share, abs=0.001)
    assert power.sum() == pytest.approx((SOUNDS.effects["chomp.fruit"].wave ** 2).sum(), rel=0.05)


def test_each_play_differs_slightly_in_pitch():
    mixer = mixer_with()
    pitches = [pitch_hz(heard(mixer, Cue(Effect.SELECT), 0.3)[:, 0]) for _ in range(6)]
    assert len(set(pitches)) > 4
    assert pitches == pytest.approx([880] * 6, rel=0.01)


def test_a_repeat_within_the_gap_is_left_out():
    mixer = mixer_with()
    assert heard(mixer, Cue(Effect.NAG)).any()
    assert not heard(mixer, Cue(Effect.NAG)).any()
    assert heard(mixer, Cue(Effect.NAG)).any()


@settings(max_examples=3)
@given(st.lists(st.sampled_from([-1.0, 0.0, 1.0]), min_size=1, max_size=4))
def test_everything_at_once_at_full_volume_never_clips(pans):
    mixer = start(mixer_with(music_db=0, loops_db=0), "chomp", hum(200, 1), loops=frozenset({"chomp.dash"}))
    blocks = []
    for number in range(200):
        for effect in mixer.effects:
            mixer.play(Cue(effect, pans[number % len(pans)]))
        blocks.append(mixer.next_block())
    assert -2 < db(np.abs(blocks).max()) < -0.99


def test_four_players_scoring_at_once_do_not_duck_the_music():
    def music():
        mixer = start(mixer_with(), "chomp", hum(200, 0.3))
        run(mixer, 2)
        return mixer

    both, effects = music(), mixer_with()
    for mixer in both, effects:
        run(mixer, 0.1)
        for effect in Effect.CHOMP, "chomp.fruit", "chomp.power", "chomp.eaten":
            mixer.play(Cue(effect))
    assert run(both, 1) - run(effects, 1) == pytest.approx(run(music(), 1.1)[RATE // 10 :], abs=1e-5)


def test_music_is_10_db_under_the_effects():
    theme = read_theme(theme_files()["chomp"])
    music = between(run(start(mixer_with(), "chomp", to_track(theme)), 8), 2, 8)
    effect = heard(mixer_with(), Cue(Effect.GO))
    loudest = max(loudness_lufs(np.tile(between(effect, at, at + 0.05), (8, 1))) for at in (0.02, 0.04, 0.06))
    assert loudest - loudness_lufs(music) == pytest.approx(10, abs=1.5)


def test_each_bus_follows_its_own_setting():
    def levels(**choices):
        dashing = mixer_with(**choices)
        dashing.set_ambience(Ambience(loops=frozenset({"chomp.dash"})))
        music = start(mixer_with(**choices), "maze", hum(200))
        sounds = heard(mixer_with(**choices), Cue(Effect.GO)), run(dashing, 1), run(music, 1)
        return np.array([level_db(sound) for sound in sounds])

    assert levels(effects_db=-3, loops_db=-14, music_db=-19) - levels() == pytest.approx(
        [-3, -6, -9], abs=0.01
    )


def test_music_fades_in_over_one_and_a_half_seconds():
    sound = run(start(mixer_with(), "maze", hum(200)), 2)
    levels = np.array([level_db(between(sound, at, at + 0.05)) for at in (0, 0.5, 1.2, 1.52, 1.9)])
    assert levels - levels[-1] == pytest.approx([-33, -5.8, -0.4, 0, 0], abs=2, rel=0.1)
    assert levels[2] < levels[3] == pytest.approx(levels[4])


def test_themes_cross_over_at_steady_power():
    mixer = start(mixer_with(), "attract", hum(200))
    steady = level_db(between(run(mixer, 2), 1.8, 2))
    sound = run(start(mixer, "chomp", hum(300)), 2)
    assert [level_db(part) for part in np.split(sound, 20)] == pytest.approx([steady] * 20, abs=0.2)
    assert [round(pitch_hz(between(sound, at, at + 0.3)[:, 0])) for at in (0, 1.6)] == [200, 300]


def test_music_fades_out_before_a_result_and_stays_off():
    mixer = start(mixer_with(), "maze", hum(200))
    run(mixer, 2)
    sound = heard(mixer, Cue("maze.win", pan=1, ends_music=True), 3)
    music, fanfare = sound[:, :1], sound[:, 1:] - sound[:, :1]
    assert between(music, 0.37, 0.4).any()
    assert np.abs(between(music, 0.42, 3)).max() < 1e-6
    assert first_sound_s(fanfare) == pytest.approx(0.41, abs=0.01)
    assert mixer.awaited_theme is None


def test_a_theme_repeats_to_the_sample():
    track = np.random.default_rng(0).integers(-9000, 9000, (7 * BLOCK + 13, 2), dtype=np.int16)
    mixer = start(mixer_with(music_db=0), "maze", track)
    sound = to_track(run(mixer, 3))[BLOCK:]
    assert np.array_equal(sound[2 * RATE :], np.resize(track, sound.shape)[2 * RATE :])


def test_a_loop_lasts_as_long_as_it_is_asked_for():
    mixer = mixer_with()
    mixer.set_ambience(Ambience(loops=frozenset({"chomp.dash"})))
    assert level_db(between(run(mixer, 3), 2, 3)) > -40
    mixer.set_ambience(Ambience())
    assert not between(run(mixer, 1), 0.12, 1).any()


def test_mute_comes_and_goes_without_a_click():
    mixer = start(mixer_with(), "maze", hum(225))
    parts = [run(mixer, 2)]
    for muted in True, False, True:
        mixer.levels = SoundSettings(muted=muted).levels()
        parts.append(run(mixer, 0.21))
        assert parts[-1][BLOCK:].any() != muted
    assert share_above_db(np.vstack(parts)[:, 0], 4000) < -70


@pytest.mark.parametrize(("attract_volume", "change_db"), [(100, 0), (50, -12)])
def test_attract_mode_has_its_own_volume(attract_volume, change_db):
    attract, playing = (
        level_db(run(start(mixer_with(attract_volume=attract_volume), "x", hum(200), attract=flag), 1))
        for flag in (True, False)
    )
    assert attract - playing == pytest.approx(change_db, abs=0.1)


def test_attract_mode_can_be_silent():
    mixer = start(mixer_with(attract_volume=0), "attract", hum(200), attract=True)
    assert not heard(mixer, Cue("chomp.pellet")).any()
