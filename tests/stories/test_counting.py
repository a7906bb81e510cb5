"""People, down time and events, through the whole cabinet's wiring."""

import json
import time

from cabinet.play.controls import Button
from cabinet.storage import events
from cabinet.storage.scores import Name
from cabinet.visit.attract import Page
from cabinet.visit.people_counter import GONE_S
from tests.operating import cabinet as command

QUICK = {"play__tutorial": "off", "play__lobby_s": 3, "play__games": ["chomp"], "chomp__round_seconds": 10}


def play(cabinet):
    cabinet.until("round")
    while cabinet.scene == "round":
        for switch in ("panel1_right", "panel1_a", "panel1_down", "panel1_left", "panel1_up"):
            cabinet.tap(switch, 0.4)


def test_two_players_and_one_who_walks_off_are_counted_once_each(start, capsys):
    cabinet = start(**QUICK)
    cabinet.tap("panel1_start")
    cabinet.tap("panel2_a")
    play(cabinet)
    cabinet.advance(1)
    cabinet.tap("panel1_start")
    play(cabinet)
    cabinet.until("attract")
    cabinet.machine.press(Button.START)
    cabinet.until("lobby")
    cabinet.advance(1)
    cabinet.machine.show.flow.end_visit()
    cabinet.advance(GONE_S + 1)

    assert cabinet.machine.devices.store.flush()
    found = json.loads(command(capsys, "stats", "--json").out)
    people = found["people"]
    assert (people["stopped"], people["joined"], people["finished"]) == (3, 3, 2)
    assert found["total"]["rounds"] == 2
    assert found["stopped_by_stay"]["under 30 s"] >= 1


def test_time_without_a_screen_is_down_time(start, capsys, monkeypatch):
    cabinet = start()
    began = int(time.time()) - cabinet.now + 1
    cabinet.machine.devices.store.flush()
    monkeypatch.setattr(cabinet.machine.usage.uptime, "_wall_clock", lambda: began + cabinet.now)
    cabinet.advance(10)
    with monkeypatch.context() as unplugged:
        unplugged.setattr(cabinet.machine.display, "poll", lambda now: None)
        cabinet.machine.display.lose(cabinet.now, "unplugged")
        cabinet.advance(20)
        cabinet.machine.close()

    people = json.loads(command(capsys, "stats", "--json").out)["people"]
    assert 19 <= people["open_seconds"] - people["worked_seconds"] <= 21
    assert people["worked_seconds"] >= 9


def test_an_event_is_named_on_the_screen_with_only_its_own_scores(start):
    cabinet = start(**QUICK)
    store = cabinet.machine.devices.store
    store.add_score(cabinet.machine.show.flow.context.choices.board("chomp", False), 987, Name(0, 0))
    store.flush()
    events.start(cabinet.home.database, "{Gala} <b>")
    store.flush()

    def board():
        end = cabinet.now + 60
        while cabinet.machine.show.flow.scene.page is not Page.EVENT:
            assert cabinet.now < end, "the event was never shown"
            cabinet.frame()
        words = cabinet.screen()[1]
        assert "{Gala} <b>" in words
        return words

    assert "Be the first" in board()
    cabinet.tap("panel1_start")
    play(cabinet)
    name = cabinet.machine.show.flow.context.seating.seats[0].name.spelt(cabinet.machine.show.stage.words)
    cabinet.advance(4)
    assert "Top of the event" in cabinet.screen()[1]
    cabinet.until("attract")
    words = board()
    assert name in words
    assert "987" not in words
