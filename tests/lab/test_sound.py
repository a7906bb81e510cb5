import pytest

from cabinet.lab.bench import sound
from cabinet.sound.client import Sound
from cabinet.sound.mixer import BLOCK_S, Mixer


def test_the_bench_reports_the_cost_of_full_blocks_and_the_underruns_while_it_draws(monkeypatch):
    monkeypatch.setattr(sound, "_MIXED_S", 0.5)
    monkeypatch.setattr(sound, "_DRAWING_S", 0.3)
    spent_s, mix, poll = 0.0, Mixer.next_block, Sound.poll
    played = []

    def costly_mix(mixer):
        nonlocal spent_s
        spent_s += mixer.voices * 0.005 * BLOCK_S
        return mix(mixer)

    def poll_with_known_underruns(client, now):
        poll(client, now)
        # Five as it starts, which must not count, and two once the effects play.
        client.underruns = 5 + 2 * bool(played)

    monkeypatch.setattr(Mixer, "next_block", costly_mix)
    monkeypatch.setattr(sound.time, "thread_time", lambda: spent_s)
    monkeypatch.setattr(Sound, "play", lambda _, cues: played.extend(cues))
    monkeypatch.setattr(Sound, "poll", poll_with_known_underruns)
    mean, slowest, underruns = sound.measure()
    assert [mean.value, slowest.value] == pytest.approx([sound.VOICES * 0.5] * 2)
    assert underruns.value == 2
    assert mean.value > mean.at_most
