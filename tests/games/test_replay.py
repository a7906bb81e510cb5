import gzip
import json
import math

import pygame
import pytest

from cabinet.core.errors import CabinetError
from cabinet.games.chomp.rules.round import ChompRound
from cabinet.play.command import IDLE, Command
from cabinet.play.registry import installed_games
from cabinet.play.rounds import Phase, Setup
from cabinet.replays import recording as replay
from cabinet.replays.playback import Playback
from cabinet.replays.recording import Recording, load
from cabinet.replays.viewer import watch
from tests.games.recorded import FOLDER, record

FIRST_FORMAT = FOLDER / "format-1.json.gz"
"""Never recorded again: it shows that what the first release saved still opens."""


def played(path):
    playback = Playback(load(path))
    return playback, [repr(events) for events in playback.steps()]


def edited(folder, **changes):
    path = folder / "edited.json.gz"
    path.write_bytes(
        gzip.compress(json.dumps(json.loads(gzip.decompress(FIRST_FORMAT.read_bytes())) | changes).encode())
    )
    return path


def blank():
    return Recording(installed_games()["chomp"], installed_games()["chomp"].settings_type(), Setup(1))


@pytest.mark.parametrize("path", sorted(FOLDER.glob("0*")), ids=lambda path: path.name)
def test_recorded_rounds_still_play_the_same(path):
    playback, _ = played(path)
    assert (playback.matches, playback.round.phase, playback.warnings) == (True, Phase.OVER, []), (
        "if the rules were meant to change, raise rules_version and run python -m tests.games.recorded"
    )


@pytest.mark.parametrize("name", installed_games())
def test_a_round_cut_short_plays_back_event_for_event(name, tmp_path):
    recording, round_, story = record(
        name, Setup(-5, (800, 480), (0, 2), lead=2, pace=0.8), {}, most_ticks=600
    )
    playback, replayed = played(recording.save(tmp_path, round_.scores))
    assert replayed == story
    assert playback.matches


def test_commands_come_back_bit_for_bit(tmp_path):
    odd = [Command((0.1 + 0.2, -0.0), True, (5e-324, -1e300)), Command((math.nan, math.inf)), IDLE, IDLE]
    recording = blank()
    recording.add(odd)
    assert repr(list(load(recording.save(tmp_path, [0] * 4)).ticks())) == repr([tuple(odd)])


def test_a_replay_keeps_when_people_came_and_went(tmp_path):
    stays = (range(9), range(3, 5), (0, 1, 8), ())
    ticks = [tuple(Command(person=tick in stay) for stay in stays) for tick in range(9)]
    recording = blank()
    for commands in ticks:
        recording.add(commands)
    assert list(load(recording.save(tmp_path, [])).ticks()) == ticks


def test_the_first_releases_file_opens():
    playback, _ = played(FIRST_FORMAT)
    assert playback.ticks == 2175


def test_only_the_newest_files_are_kept_and_renamed_ones_stay(tmp_path):
    kept = blank().save(tmp_path, []).rename(tmp_path / "keep.json.gz")
    saved = [blank().save(tmp_path, []) for _ in range(replay.MOST_FILES + 3)]
    assert sorted(tmp_path.iterdir()) == [*saved[3:], kept]


def test_an_endless_round_keeps_its_beginning(tmp_path, monkeypatch):
    monkeypatch.setattr(replay, "MOST_TICKS", 50)
    recording = blank()
    for tick in range(80):
        recording.add([Command((tick, 0))] * 4)
    assert [commands[0].move[0] for commands in load(recording.save(tmp_path, [])).ticks()] == list(range(50))


def test_the_longest_and_busiest_recording_fits_the_limits(tmp_path):
    recording = blank()
    for tick in range(replay.MOST_TICKS):
        number = -(tick + 1) / 7e12
        recording.add([Command((number, number), False, (number, number))] * 4)
    assert len(load(recording.save(tmp_path, [])).commands[3]) == replay.MOST_TICKS


def test_a_folder_that_cannot_be_written_gets_a_clear_error(tmp_path):
    (tmp_path / "replays").touch()
    with pytest.raises(CabinetError, match="could not be saved in"):
        blank().save(tmp_path / "replays", [])


def test_older_rules_and_their_settings_open_with_a_warning(tmp_path):
    path = edited(tmp_path, rules_version=0, settings={"ghosts": 4, "speed": 99, "fruit_points": 8})
    playback, _ = played(path)
    assert all("may differ" in warning for warning in playback.warnings)
    assert "version 0" in playback.warnings[0]
    assert "['ghosts', 'speed']" in playback.warnings[1]
    assert (playback.settings.speed, playback.settings.fruit_points, playback.matches) == (2.5, 8, False)


def test_a_crash_in_the_rules_is_reported_with_its_tick_and_place(monkeypatch):
    monkeypatch.setattr(ChompRound, "_play", lambda self, events: 1 / 0)
    with pytest.raises(CabinetError, match=r"tick 241 with ZeroDivisionError.*test_replay.py, line"):
        played(FIRST_FORMAT)


SETUP = {"seed": 1, "screen": [16, 9], "seats": [0], "lead": 0, "pace": 1}
STILL = [0, 0, False, 0, 0]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"format": 2, "commands": None}, "format 2"),
        ({"game": "tennis"}, "'tennis', but the games are"),
        ({"setup": SETUP | {"seats": [4]}}, "setup.seats"),
        ({"setup": SETUP | {"screen": [0, 9]}}, "setup.screen"),
        ({"setup": SETUP | {"pace": math.nan}}, "setup.pace"),
        ({"commands": [[]] * 3}, "commands"),
        ({"commands": [[[-1, *STILL]]] * 4}, "commands.0.0.0"),
        ({"commands": [[[1, *STILL]], [], [], []]}, "different numbers of ticks"),
        ({"commands": [[[10**15, *STILL]]] * 4}, "too long"),
    ],
)
def test_a_file_with_wrong_contents_gets_a_clear_error(tmp_path, changes, message):
    with pytest.raises(CabinetError, match=message):
        played(edited(tmp_path, **changes))


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda data: b"", "not a replay"),
        (lambda data: b"hello", "not a replay"),
        (lambda data: data[:-40], "damaged"),
        (lambda data: data[:300] + bytes(20) + data[320:], "damaged"),
        (lambda data: gzip.compress(b"[" * 50_000), "damaged"),
        (lambda data: gzip.compress(b"[" + b"[]," * 1_000_000 + b"0]"), "too large"),
        (lambda data: gzip.compress(b" " * (1 << 20)) * 4000, "too large"),
    ],
)
def test_a_damaged_or_huge_file_gets_a_clear_error(tmp_path, spoil, message):
    (tmp_path / "bad").write_bytes(spoil(FIRST_FORMAT.read_bytes()))
    with pytest.raises(CabinetError, match=message):
        load(tmp_path / "bad")


def test_a_missing_file_gets_a_clear_error(tmp_path):
    with pytest.raises(CabinetError, match=r"cannot read .*No such file"):
        load(tmp_path / "missing")


def test_a_replay_can_be_watched_and_escape_stops_it(window, tmp_path):
    path = edited(tmp_path, commands=[[[6, *STILL]]] * 4)
    whole, stopped = Playback(load(path)), Playback(load(path))
    watch(whole, window)
    assert window.canvas.read()[..., :3].max() > 200
    pygame.event.post(pygame.event.Event(pygame.KEYDOWN, key=pygame.K_ESCAPE))
    watch(stopped, window)
    assert (whole.ticks, stopped.ticks) == (6, 1)
