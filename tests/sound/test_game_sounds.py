from cabinet.sound.game_sounds import render_apart


def test_a_game_whose_sounds_fail_goes_without_them_alone(tmp_path, monkeypatch):
    recipe = "from cabinet.kit.sounds import *\nEFFECTS = {'ding': Recipe(lambda: %s * bell(440, 0.1))}"
    sources = {"broken": "1 / 0", "mute": recipe % 0, "fine": "print('hello')\n" + recipe % 1, "bare": None}
    for name, source in sources.items():
        (tmp_path / name).mkdir()
        (tmp_path / name / ("sounds.py" if source else "game.py")).write_text(source or "")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=":")

    sounds = render_apart({name: name for name in sources})

    assert list(sounds.effects) == ["fine.ding"]
    broken, mute = sounds.faults
    assert "broken cannot be made: ZeroDivisionError" in broken
    assert "mute.ding" in mute
