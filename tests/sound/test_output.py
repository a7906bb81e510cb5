"""A card that comes and goes, on a fake clock. `test_client` runs the real PortAudio."""

import os
import sys

import numpy as np
import pytest

from cabinet.core.errors import CabinetError
from cabinet.sound.card import choose_card, try_card
from cabinet.sound.mixer import BLOCK, BLOCK_S
from cabinet.sound.output import Output


class PortAudioError(Exception):
    pass


class FakeSounddevice:
    """Like the library, it sees only the cards that were there when it last started."""

    PortAudioError = PortAudioError

    def __init__(self):
        self.now = 0.0
        self.plugged, self.listed = ["default"], []
        self.busy = self.dry = False
        self.blocks = self.open_streams = self.starts = self._initialized = 0
        self.latency = 0.06

    def sleep(self, seconds):
        self.now += seconds

    def _initialize(self):
        if not self._initialized:
            self.listed = list(self.plugged)
        self._initialized += 1
        self.starts += 1

    def _terminate(self):
        self._initialized -= 1

    def query_devices(self):
        return [{"name": name, "index": n, "max_output_channels": 2} for n, name in enumerate(self.listed)]

    def OutputStream(self, *_, **__):  # noqa: N802
        if self.busy:
            raise PortAudioError("Device unavailable")
        self.open_streams += 1
        return self

    def start(self):
        pass

    def write(self, block):
        if not self.plugged:
            os.write(2, b"Expression 'AlsaRestart( self )' failed")
            raise PortAudioError("Unanticipated host error")
        self.blocks += 1
        dry, self.dry = self.dry, False
        return dry

    def close(self):
        self.open_streams -= 1


@pytest.fixture
def library(monkeypatch):
    monkeypatch.setitem(sys.modules, "sounddevice", FakeSounddevice())
    return sys.modules["sounddevice"]


@pytest.fixture
def output(library):
    output = Output(lambda: library.now, library.sleep)
    output.use("")
    return output


def underruns_in(output, seconds):
    silence = np.zeros((BLOCK, 2), np.int16)
    return sum(output.write(silence) for _ in range(round(seconds / BLOCK_S)))


def test_a_card_that_vanishes_is_picked_up_again(library, output, capfd):
    assert underruns_in(output, 1) == 0
    library.plugged = []
    assert underruns_in(output, 0.1) == 0
    assert "has gone" in output.fault
    assert library.open_streams == 0
    library.plugged = ["USB speaker"]
    assert underruns_in(output, 1) == 0
    assert (output.card.name, output.fault, library.open_streams) == ("USB speaker", None, 1)
    assert library.blocks > 150
    assert capfd.readouterr().err == ""


def test_with_no_card_time_passes_and_tries_grow_rare(library, output):
    library.plugged = []
    assert underruns_in(output, 120) == 0
    assert library.now == pytest.approx(120)
    assert "no sound card" in output.fault
    assert library.starts < 13
    library.plugged = ["default"]
    underruns_in(output, 20)
    assert output.fault is None


def test_a_busy_card_is_tried_again(library, output):
    library.busy = True
    underruns_in(output, 1)
    assert "will not open: Device unavailable" in output.fault
    library.busy = False
    underruns_in(output, 1)
    assert output.fault is None


def test_a_dry_buffer_and_a_stall_each_count_as_one_underrun(library, output):
    underruns_in(output, 1)
    library.dry = True
    assert underruns_in(output, 1) == 1
    library.sleep(0.03)
    assert underruns_in(output, 1) == 0
    library.sleep(0.2)
    assert underruns_in(output, 1) == 1


def test_a_card_that_never_waits_is_held_to_real_time(library, output):
    underruns_in(output, 60)
    assert library.now == pytest.approx(60, rel=0.005)


def test_resting_lets_go_of_the_card(library, output):
    underruns_in(output, 1)
    output.use(None)
    underruns_in(output, 1)
    assert (library.open_streams, library.blocks, output.fault) == (0, 100, None)


def test_without_portaudio_the_message_names_the_package(monkeypatch, tmp_path):
    (tmp_path / "sounddevice.py").write_text("raise OSError('PortAudio library not found')")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "sounddevice", raising=False)
    with pytest.raises(CabinetError, match="libportaudio2"):
        try_card("")


CARDS = ["vc4-hdmi-0: MAI PCM (hw:0,0)", "USB Audio: - (hw:2,0)", "sysdefault", "default"]


@pytest.mark.parametrize(("wanted", "index"), [("", 3), ("default", 3), (" usb ", 1), ("HDMI", 0)])
def test_a_card_is_chosen_by_a_part_of_its_name(wanted, index):
    assert choose_card(CARDS, wanted) == CARDS[index]


def test_an_unknown_card_gets_the_list_of_real_ones():
    with pytest.raises(CabinetError, match=r"'jack'.*USB Audio"):
        choose_card(CARDS, "jack")


JACK = "bcm2835 Headphones: - (hw:0,0)"


@pytest.mark.parametrize(("first_card", "default"), [("Headphones", "vc4hdmi0"), ("PCH", None)])
def test_on_a_pi_4_the_default_card_is_hdmi(library, monkeypatch, tmp_path, first_card, default):
    (tmp_path / "id").write_text(f"{first_card}\n")
    monkeypatch.setattr("cabinet.sound.card.FIRST_CARD_ID", tmp_path / "id")
    monkeypatch.setattr(os, "environ", {})
    try_card("")
    assert os.environ.get("ALSA_CARD") == default


def test_a_screen_that_is_off_is_awaited_unless_the_jack_is_asked_for():
    with pytest.raises(CabinetError, match="switch the screen on"):
        choose_card([JACK], "")
    assert choose_card([JACK], "headphones") == JACK
