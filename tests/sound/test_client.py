"""The real sound process and the real PortAudio, on ALSA's file device."""

import itertools
import os
import signal
import time
from contextlib import ExitStack, closing

import numpy as np
import psutil
import pytest

from cabinet.core.errors import CabinetError
from cabinet.core.link import Link
from cabinet.core.paths import find_home
from cabinet.core.worker import Failure
from cabinet.play.cues import Ambience, Cue, Effect
from cabinet.sound.client import SILENCE_S, Sound
from cabinet.sound.messages import Report
from cabinet.sound.settings import SoundSettings
from tests.operating import eventually
from tests.sound.ears import RATE, first_sound_s, read_wav


class AlsaCard:
    def __init__(self, folder):
        self.config, self._file = folder / "asound.conf", folder / "card.raw"
        self.config.write_text('pcm.default { type hw; card "Unplugged" }')

    def plug_in(self):
        self.config.write_text(
            f'pcm.default {{ type file; slave.pcm {{ type null }}; file "{self._file}"; format raw }}'
        )

    def heard(self):
        samples = np.fromfile(self._file, np.int16)
        return samples[: len(samples) // 2 * 2].reshape(-1, 2) / 32768


@pytest.fixture
def card(tmp_path, monkeypatch):
    card = AlsaCard(tmp_path)
    monkeypatch.setenv("ALSA_CONFIG_PATH", str(card.config))
    return card


@pytest.fixture
def start(card):
    with ExitStack() as running:
        yield lambda record_to=None, **choices: running.enter_context(
            closing(Sound(SoundSettings(**choices), record_to))
        )


def until(sound, **wanted):
    eventually(lambda: wanted.items() <= sound.status().items(), sound.poll)


def play_for(sound, card, seconds):
    end = len(card.heard()) + seconds * RATE
    eventually(lambda: len(card.heard()) > end, sound.poll)


def test_the_card_and_the_recording_get_the_same_speaker_test(card, start, tmp_path):
    card.plug_in()
    sound = start(tmp_path / "mix.wav")
    until(sound, state="ok", card="default", fault=None)
    sound.test_speakers()
    eventually(lambda: card.heard()[:, 1].any(), sound.poll)
    play_for(sound, card, 1)
    sound.close()
    heard, recorded = card.heard(), read_wav(tmp_path / "mix.wav")
    assert first_sound_s(heard[:, 1:]) - first_sound_s(heard[:, :1]) == pytest.approx(0.8, abs=0.02)
    assert np.array_equal(heard[heard.any(axis=1)], recorded[recorded.any(axis=1)])


def test_with_mute_nothing_reaches_the_card(card, start):
    card.plug_in()
    sound = start(muted=True)
    sound.set_ambience(Ambience("maze"))
    until(sound, state="ok", theme="maze", muted=True)
    sound.play(Cue(effect) for effect in Effect)
    play_for(sound, card, 0.5)
    assert not card.heard().any()
    sound.apply(SoundSettings())
    eventually(lambda: card.heard().any(), sound.poll)


def test_with_no_card_the_mix_goes_on_and_a_new_card_is_found(card, start, tmp_path, capfd):
    sound = start(tmp_path / "mix.wav")
    until(sound, state="lost")
    assert "no sound card" in sound.fault
    sound.play([Cue(Effect.JOIN)])
    eventually(lambda: read_wav(tmp_path / "mix.wav").any(), sound.poll)
    card.plug_in()
    until(sound, state="ok", fault=None)
    assert capfd.readouterr().err == ""


def test_a_killed_sound_process_is_replaced_and_the_theme_comes_back(card, start, tmp_path):
    card.plug_in()
    began = time.monotonic()
    sound = start(tmp_path / "mix.wav")
    sound.set_ambience(Ambience("chomp"))
    until(sound, theme="chomp")
    os.kill(sound.status()["pid"], signal.SIGKILL)
    until(sound, state="lost", theme=None)
    lost_s = time.monotonic() - began
    until(sound, state="ok", theme="chomp", fault=None)
    eventually(lambda: read_wav(tmp_path / "mix.wav")[round((lost_s + 0.3) * RATE) :].any(), sound.poll)


def test_a_last_report_does_not_hide_the_crash_that_follows_it(card, start, monkeypatch):
    sound = start()
    sound.poll(0.0)
    monkeypatch.setattr(Link, "receive", lambda _: [Report("default"), Failure("it crashed")])
    sound.poll(0.0)
    assert (sound.status()["state"], sound.fault) == ("lost", "it crashed")


def test_a_sound_process_that_hangs_in_the_driver_is_replaced(card, start):
    card.plug_in()
    sound = start()
    until(sound, state="ok")
    hung = sound.status()["pid"]
    os.kill(hung, signal.SIGSTOP)
    clock = itertools.count(time.monotonic(), SILENCE_S)
    eventually(lambda: sound.fault, lambda _: sound.poll(next(clock)))
    assert sound.fault == "the sound process stopped answering"
    later = next(clock)
    eventually(lambda: sound.status()["state"] == "ok", lambda _: sound.poll(later))
    assert not psutil.pid_exists(hung)


def test_an_underrun_is_counted_in_the_status(card, start):
    card.plug_in()
    sound = start()
    until(sound, state="ok")
    before = sound.status()["underruns"]
    process = psutil.Process(sound.status()["pid"])
    process.suspend()
    time.sleep(0.3)
    process.resume()
    eventually(lambda: sound.status()["underruns"] > before, sound.poll)


def test_a_broken_theme_is_in_the_status_and_the_built_in_one_plays(card, start):
    folder = find_home().data_dir / "themes"
    folder.mkdir(parents=True)
    (folder / "attract.m4a").write_text("not sound")
    card.plug_in()
    sound = start()
    sound.set_ambience(Ambience("attract"))
    until(sound, state="ok", theme="attract")
    assert "the attract theme is broken" in sound.fault
    eventually(lambda: card.heard().any(), sound.poll)


def test_resting_closes_the_card_and_closing_ends_the_process(card, start):
    card.plug_in()
    sound = start()
    until(sound, state="ok")
    sound.rest(True)
    until(sound, state="resting", card=None, fault=None)
    sound.rest(False)
    until(sound, state="ok")
    process = psutil.Process(sound.status()["pid"])
    sound.close()
    process.wait(30)
    assert not process.is_running()


def test_a_recording_that_cannot_be_written_is_refused_at_once(start, tmp_path):
    with pytest.raises(CabinetError, match="cannot record sound"):
        start(tmp_path / "nowhere" / "mix.wav")
