"""A card that comes and goes, on a fake clock. `test_client` runs the real PortAudio."""

import os
import sys

import numpy as np
import pytest

from cabinet.core.errors import CabinetError
from cabinet.sound.card import try_card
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
        self.refusing, self.opened = set(), []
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
        if self.busy or os.environ["FACECADE_PCM"] in self.refusing:
            raise PortAudioError("Device unavailable")
        self.opened.append(os.environ["FACECADE_PCM"])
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


JACK = "bcm2835 Headphones: - (hw:{},0)".format
HDMI_0 = "vc4-hdmi-0: MAI PCM i2s-hifi-0 (hw:{},0)".format
HDMI_1 = "vc4-hdmi-1: MAI PCM i2s-hifi-0 (hw:{},0)".format
USB = "UACDemoV1.0: USB Audio (hw:{},0)".format
GAMEPAD = "Wireless Controller: USB Audio (hw:{},0)".format
HAT = "snd_rpi_hifiberry_dac: HifiBerry DAC HiFi pcm5102a-hifi-0 (hw:{},0)".format
PC = "HDA Intel PCH: ALC892 Analog (hw:{},0)".format
CARD_0 = ["sysdefault", "hdmi", "dmix", "default"]
"""Names that stand for the first card. They are not listed when that is a webcam's microphone."""


@pytest.mark.parametrize(
    ("listed", "wanted", "opened"),
    [
        ([JACK(0), HDMI_0(1), *CARD_0], "", "sysdefault:CARD=1"),
        ([JACK(0), HDMI_1(2), *CARD_0], "", "sysdefault:CARD=2"),
        ([HDMI_0(0), JACK(2), *CARD_0], "", "sysdefault:CARD=0"),
        ([JACK(1), HDMI_0(2)], "", "sysdefault:CARD=2"),
        ([HDMI_0(0), USB(2), *CARD_0], "", "hw:2,0"),
        ([HDMI_0(0), HAT(2), *CARD_0], "", "hw:2,0"),
        ([GAMEPAD(0), HDMI_0(1), *CARD_0], "", "sysdefault:CARD=1"),
        ([PC(0), *CARD_0], "", "default"),
        ([PC(0), USB(1), *CARD_0], "", "hw:1,0"),
        ([PC(0), USB(1), "pipewire", *CARD_0], "", "default"),
        ([JACK(0), HDMI_0(1), *CARD_0], "Headphones", "hw:0,0"),
        ([HDMI_0(0), USB(2), *CARD_0], " usb ", "hw:2,0"),
        ([HDMI_0(0), USB(2), *CARD_0], "default", "default"),
        ([JACK(0), HDMI_1(2), USB(3), *CARD_0], "HDMI", "sysdefault:CARD=2"),
    ],
)
def test_the_right_card_is_opened_whatever_their_order(library, listed, wanted, opened):
    library.plugged = listed
    try_card(wanted)
    assert library.opened == [opened]


def test_an_unknown_card_gets_the_list_of_real_ones(library):
    library.plugged = [USB(1)]
    with pytest.raises(CabinetError, match=r"'jack'.*USB Audio"):
        try_card("jack")


def test_a_card_that_will_not_open_gives_way_to_the_next(library):
    library.plugged, library.refusing = [HDMI_0(0), USB(2)], {"hw:2,0"}
    assert try_card("") == HDMI_0(0)


def test_a_pi_4_that_starts_before_its_tv_waits_for_it(library, output):
    library.plugged = [JACK(0), *CARD_0]
    underruns_in(output, 60)
    assert "switch the screen on" in output.fault
    library.plugged.append(HDMI_0(1))
    output.use("", screen_modes=1)
    underruns_in(output, 0.1)
    assert (library.opened, output.fault) == (["sysdefault:CARD=1"], None)


def test_the_card_opens_anew_after_each_change_of_mode(library, output):
    for screen_modes in 0, 0, 1, 1, 2:
        output.use("", screen_modes)
        assert underruns_in(output, 0.1) == 0
    assert (len(library.opened), library.open_streams) == (3, 1)


def test_a_usb_speaker_that_comes_late_takes_over(library, output, monkeypatch, tmp_path):
    monkeypatch.setattr("cabinet.sound.card.DEVICE_FOLDER", tmp_path)
    library.plugged = [HDMI_0(0)]
    underruns_in(output, 2)
    (tmp_path / "pcmC2D0c").touch()
    underruns_in(output, 2)
    library.plugged.append(USB(3))
    (tmp_path / "pcmC3D0p").touch()
    underruns_in(output, 3)
    assert library.opened == ["sysdefault:CARD=0", "hw:3,0"]
