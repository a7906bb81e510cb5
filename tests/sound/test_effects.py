import numpy as np
import pytest

from cabinet.play.cues import Effect
from cabinet.sound.effects import RECIPES
from cabinet.sound.synth import BRASS, note_hz, oscillator, sweep
from tests.sound.ears import RATE, db, level_db, share_above_db
from tests.sound.games import SOUNDS


@pytest.mark.parametrize("effect", [*Effect, *SOUNDS.effects])
def test_every_effect_is_audible_finite_and_silent_at_both_ends(effect):
    wave = RECIPES[effect].render() if effect in RECIPES else SOUNDS.effects[effect].wave
    assert np.isfinite(wave).all()
    assert 0.03 < len(wave) / RATE < 2
    assert -24 < db(np.abs(wave).max()) < -6
    assert level_db(wave) > -32
    assert np.abs(wave[[0, 1, -2, -1]]).max() < 1e-4
    assert abs(wave.mean()) < 0.002
    assert share_above_db(wave, 14_000) < -50


@pytest.mark.parametrize("loop", SOUNDS.loops)
def test_every_loop_repeats_without_a_click(loop):
    wave = SOUNDS.loops[loop].wave
    assert np.isfinite(wave).all()
    assert -30 < level_db(wave) < -16
    # The transform joins the two ends, so a step between them would show.
    assert share_above_db(wave, 14_000) < -80


def test_overtones_of_a_high_note_do_not_fold_back():
    spectrum = np.abs(np.fft.rfft(oscillator(sweep(1, 3500), BRASS) * np.hanning(RATE)))
    strong_hz = np.flatnonzero(db(spectrum / spectrum.max()) > -60)
    assert set(np.rint(strong_hz / 100) * 100) == {3500, 7000}


@pytest.mark.parametrize(("name", "hz"), [("A4", 440), ("C4", 261.63), ("F#4", 369.99), ("B5", 987.77)])
def test_notes_are_at_concert_pitch(name, hz):
    assert note_hz(name) == pytest.approx(hz, abs=0.01)
