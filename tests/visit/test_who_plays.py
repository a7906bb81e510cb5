"""What a round's rules are told about the people."""

from cabinet.play.controls import Controls
from cabinet.play.game import Signal
from cabinet.play.registry import installed_games
from cabinet.replays.recording import load
from cabinet.visit.seating import MISSING_S
from tests.visit.visitors import ANNA, BEN, CARA, STICK, playing


def test_the_rules_learn_where_people_stand_and_when_they_come_and_go(rehearse):
    play = rehearse(play__tutorial="off")
    for who in (BEN, STICK, ANNA):
        play.join(who)
    play.until(lambda: playing(play))
    match = play.flow.scene.match
    assert match.setup.seats == (2, 0, 1, 3)
    assert [command.person for command in match.commands] == [True, True, True, False]

    play.join(CARA)
    del play.controllers[BEN]
    play.wait(MISSING_S + 0.1)

    assert [command.person for command in match.commands] == [False, True, True, True]


def test_the_rules_and_the_replay_learn_each_latecomers_spot(rehearse, tmp_path):
    play = rehearse(play__tutorial="off", play__games=["feast"])
    play.join(BEN)
    play.until(lambda: playing(play))

    # From the left they stand as Cara, Anna, Ben. A stick has no place in the picture.
    for who in (CARA, STICK, ANNA):
        play.join(who)

    match = play.flow.scene.match
    ticks = load(match.recording.save(tmp_path, match.scores)).ticks()
    spots = [(seat, it.spot) for tick in ticks for seat, it in enumerate(tick) if it.spot is not None]
    assert spots == [(1, 0), (2, 2), (3, 1)]


def test_a_lean_lends_a_head_to_someone_who_presses_a_in_a_game_that_reads_it(rehearse, monkeypatch):
    monkeypatch.setattr(installed_games()["chomp"], "signals", Signal.LEAN | Signal.BUTTONS)
    play = rehearse(play__tutorial="off", play__games=["chomp"])
    play.join(STICK)
    play.until(lambda: playing(play))

    play.controllers |= {ANNA: Controls(lean=(0.6, 0.0)), STICK: Controls(a=True)}
    play.wait(0.4)

    assert play.context.seating.seats[0].controls.lean == (0.6, 0.0)
