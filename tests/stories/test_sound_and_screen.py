from cabinet.sound.client import Sound


def test_the_sound_card_opens_anew_after_each_new_windows_first_frame(start, monkeypatch):
    cabinet = start(unattended=True)
    cabinet.screen()
    frames_when_told = []
    monkeypatch.setattr(Sound, "screen_mode_set", lambda _: frames_when_told.append(cabinet.machine.frames))
    cabinet.screen()

    cabinet.machine.display.lose(cabinet.now, "the screen is off")
    frames = cabinet.machine.frames
    cabinet.advance(2)
    cabinet.screen()
    cabinet.screen()

    assert frames_when_told == [frames + 1]
