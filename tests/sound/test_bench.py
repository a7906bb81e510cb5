from cabinet.bench import sound
from cabinet.bench.figure import Options


def test_the_bench_fills_sixteen_voices_and_draws_beside_the_sound_process(monkeypatch):
    monkeypatch.setattr(sound, "_MIXED_S", 0.5)
    monkeypatch.setattr(sound, "_DRAWING_S", 0.3)
    mean, slowest, underruns = sound.measure(Options())
    assert 0 < mean.value <= slowest.value
    assert (mean.at_most, underruns.at_most) == (5, 0)
