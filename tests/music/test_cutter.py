import json
import math

import av
import numpy as np
import pytest

from cabinet.core.errors import CabinetError
from cabinet.music.cutter.loudness import master
from cabinet.music.cutter.plan import Shape, ShapeError, plan_loop
from cabinet.music.cutter.seams import LEAST_MATCH, SEAM_S
from cabinet.music.cutter.tempo import Metre, Tempo
from cabinet.sound.decode import read_source, read_theme
from cabinet.sound.synth import RATE, frames
from tests.sound.ears import level_db, loudness_lufs, true_peak_db
from tests.sound.music import PIECES, babble, downbeat_error_s, piece


@pytest.mark.parametrize("name", PIECES)
def test_sixteen_bars_are_cut_from_a_downbeat_with_no_hint(name):
    style = PIECES[name]
    plan = plan_loop(piece(name), Shape(beats_per_bar=5 if style.beats_per_bar == 5 else None), name)
    assert plan.length_s == pytest.approx(16 * style.bar_s, abs=0.003)
    assert downbeat_error_s(name, plan.start / RATE) < 0.02


@pytest.mark.parametrize(("hint_share", "tempo_share"), [(0.9, 1), (1.1, 1), (0.54, 0.5)])
def test_a_hint_only_picks_among_measured_tempi(hint_share, tempo_share):
    bpm = PIECES["punk"].bpm
    plan = plan_loop(piece("punk"), Shape(4, bpm_hint=bpm * hint_share), "punk")
    assert plan.metre.bpm == pytest.approx(bpm * tempo_share, abs=0.02)


def test_the_loop_starts_where_the_seam_matches_best():
    song = piece("punk")
    bar = PIECES["punk"].bar_s * RATE
    phrase = song[round(0.6 * bar) : round(4.6 * bar)]
    bridge = song[round(8.6 * bar) : round(12.6 * bar)]
    plan = plan_loop(np.vstack([bridge, phrase, phrase[: round(2.5 * bar)]]), Shape(4), "song")
    assert plan.start / bar == pytest.approx(5, abs=0.01)


def bars_of(name, *spans):
    bar = PIECES[name].bar_s * RATE
    return np.vstack(
        [piece(name)[round((0.6 + first) * bar) :][: round(count * bar)] for first, count in spans]
    )


def test_a_close_call_with_half_time_goes_to_the_tempo_whose_seam_matches(monkeypatch):
    true = Metre(PIECES["shuffle"].bar_s / 4, 4)
    half = Metre(2 * true.beat_s, 4)
    monkeypatch.setattr(Tempo, "odds", lambda *_: {half: 0.5, true: 0.0})
    song = np.vstack([bars_of("shuffle", (0, 3), (0, 3)), bars_of("shuffle", (8, 2))[::-1]])
    assert plan_loop(song, Shape(3), "song").metre.bpm == pytest.approx(true.bpm, abs=0.05)
    monkeypatch.setattr(Tempo, "odds", lambda *_: {half: 0.5})
    with pytest.raises(CabinetError, match="differs at the two ends"):
        plan_loop(song, Shape(3), "song")


def test_a_twelve_bar_tune_is_cut_at_twelve_bars_and_refused_at_sixteen():
    song = bars_of("punk", (0, 1), (5, 11), (0, 1), (5, 6))
    plan = plan_loop(song, Shape(), "song")
    assert plan.length_s == pytest.approx(12 * PIECES["punk"].bar_s, abs=0.003)
    with pytest.raises(ShapeError, match="differs at the two ends") as refusal:
        plan_loop(song, Shape(16), "song")
    assert refusal.value.instead == Shape(12)


def test_the_seam_runs_on_from_the_loops_end_and_keeps_its_power():
    plan = plan_loop(piece("punk"), Shape(4), "punk")
    noise = np.random.default_rng(0).normal(0, 0.1, piece("punk").shape).astype(np.float32)
    loop, seam = plan.cut(noise), frames(SEAM_S)
    assert np.array_equal(loop[0], noise[plan.start + len(loop)])
    assert np.array_equal(loop[seam:], noise[plan.start :][seam : len(loop)])
    assert [level_db(part) for part in np.split(loop[:seam], 3)] == pytest.approx([-20] * 3, abs=0.4)


def test_channels_of_opposite_sign_and_a_faint_recording_make_no_difference():
    faint = np.outer(piece("punk")[:, 0], np.float32([0.01, -0.01]))
    assert plan_loop(faint, Shape(), "punk").length_s == pytest.approx(16 * PIECES["punk"].bar_s, abs=0.003)


@pytest.mark.parametrize("seed", range(4))
def test_a_sentence_on_repeat_is_not_a_beat(seed):
    with pytest.raises(CabinetError, match="no steady beat"):
        plan_loop(np.tile(babble(2.5, seed), (8, 1)), Shape(2), "announcement")


def mastered(loop, folder):
    made = master(loop)
    (folder / "loop.m4a").write_bytes(made.encoded.file)
    return made, read_theme(folder / "loop.m4a")


@pytest.mark.parametrize(("length", "scale"), [(96 * 1024, 1), (96 * 1024 + 1, 0.002), (100_351, 3)])
def test_the_decoded_file_is_the_loop_to_the_sample_at_the_right_loudness(tmp_path, length, scale):
    plan = plan_loop(piece("punk"), Shape(4), "punk")
    loop = plan.cut(piece("punk"))[:length] * np.float32(scale)
    made, heard = mastered(loop, tmp_path)
    assert len(heard) == length
    meant = np.roll(loop, -made.encoded.turned, axis=0) * 10 ** (made.gain_db / 20)
    noise = heard - meant
    assert level_db(noise) < level_db(meant) - 12
    steps = np.diff(noise.take(range(-1024, 1024), axis=0, mode="wrap"), axis=0)
    assert np.abs(steps[1023]).max() < steps.std()
    assert loudness_lufs(heard) == pytest.approx(-16, abs=0.3)
    assert true_peak_db(heard) <= -1


def test_the_gain_stops_short_of_the_peak_limit(tmp_path):
    ticks = np.sin(np.arange(RATE // 2) * 0.7) * 0.5 ** (np.arange(RATE // 2) / 150)
    made, heard = mastered(np.outer(np.tile(ticks, 4), (0.1, 0.1)).astype(np.float32), tmp_path)
    assert made.level.peak_limited
    assert -2 < true_peak_db(heard) <= -1
    assert loudness_lufs(heard) == pytest.approx(made.level.lufs, abs=0.2)


def test_the_file_is_aac_at_112_kbps(tmp_path):
    mastered(piece("punk")[: 5 * RATE], tmp_path)
    with av.open(str(tmp_path / "loop.m4a")) as container:
        [stream] = container.streams
        assert (stream.codec_context.name, stream.rate, stream.channels) == ("aac", RATE, 2)
        assert stream.bit_rate == pytest.approx(112_000, rel=0.07)


def test_outside_music_meets_the_targets(shared):
    off_the_downbeat = []
    answers = sorted((shared / "music").rglob("*.json"))
    for answer in answers:
        truth = json.loads(answer.read_text())
        [source] = set(answer.parent.glob(f"{answer.stem}.*")) - {answer}
        beat_s = 60 / truth["bpm"]
        bar_s = truth["beats_per_bar"] * beat_s
        plan = plan_loop(read_source(source), Shape(), source.name)
        assert plan.length_s == pytest.approx(plan.bars * bar_s, abs=0.003), source.name
        assert plan.matches[plan.downbeat] >= LEAST_MATCH, source.name
        for share in 0.9, 1.1:
            odds = plan.tempo.odds(16, None, truth["bpm"] * share)
            assert max(odds, key=odds.get).bar_s == pytest.approx(bar_s, rel=0.005), source.name
        start_s = plan.start / RATE - truth["first_downbeat"]
        assert abs(math.remainder(start_s, beat_s)) < 0.04, source.name
        if abs(math.remainder(start_s, bar_s)) > 0.04:
            off_the_downbeat.append(source.name)
    assert len(off_the_downbeat) <= len(answers) / 7, off_the_downbeat
