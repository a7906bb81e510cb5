"""Visits on gpiozero's mock pins."""

import pygame
from PIL import Image

from cabinet.play.command import Direction
from cabinet.play.controls import Button
from cabinet.storage import database, queries


def test_a_whole_visit_on_two_panels_leaves_its_scores_on_the_disk(cabinet):
    assert cabinet.scene == "attract"
    assert "Press Start" in cabinet.screen()[1]

    cabinet.tap("panel1_start")
    cabinet.tap("panel2_a")
    assert (cabinet.scene, cabinet.inputs) == ("lobby", ["buttons", "buttons"])
    cabinet.until("tutorial")
    cabinet.until("round")
    assert cabinet.inputs == ["buttons", "buttons", "bot", "bot"]

    cabinet.down("panel2_down")
    cabinet.advance(0.1)
    assert cabinet.match.commands[1].move == Direction.DOWN.value
    cabinet.up("panel2_down")
    while cabinet.scene == "round":
        for switch in ("panel1_right", "panel1_a", "panel1_down", "panel2_a"):
            cabinet.tap(switch)
    scores = [player["score"] for player in cabinet.status["players"][:2]]
    assert cabinet.scene == "results"
    assert min(scores) > 0

    cabinet.until("attract", most_s=17)
    assert cabinet.machine.devices.store.flush()
    with database.reading(cabinet.home.database) as db:
        [saved] = queries.best(db, None).values()
    assert sorted(score.points for score in saved) == sorted(scores)


def test_one_press_and_no_more_runs_through_every_scene(cabinet):
    cabinet.machine.press(Button.START)

    for scene in ("lobby", "tutorial", "round", "results", "attract"):
        cabinet.until(scene, most_s=40)


def test_status_says_what_is_missing(cabinet):
    status = cabinet.status

    assert (status["camera"], status["display"], status["vision_pid"]) == ("off", "ok", None)
    assert status["missing"] == {"camera": "the camera is switched off"}


def test_a_stuck_start_button_starts_one_game_and_does_not_block_the_others(cabinet):
    cabinet.down("panel1_start")
    cabinet.until("lobby")
    cabinet.until("attract")

    cabinet.advance(100)
    assert cabinet.scene == "attract"
    assert "panel1.start" in cabinet.status["faults"]["buttons"]

    cabinet.tap("panel1_a")
    assert cabinet.scene == "lobby"


def test_the_mute_button_is_seen_and_saved(cabinet):
    cabinet.tap("mute")

    assert "Sound off" in cabinet.screen()[1]
    assert cabinet.status["sound"]["muted"]
    cabinet.eventually(lambda: "\nmuted = true" in cabinet.home.settings_file.read_text())


def test_the_service_menu_ends_the_visit_and_closes_by_itself(cabinet):
    cabinet.start_round()

    pygame.event.post(pygame.Event(pygame.KEYDOWN, key=pygame.K_F2))
    pygame.event.post(pygame.Event(pygame.KEYUP, key=pygame.K_F2))
    cabinet.advance(0.2)

    assert cabinet.scene == "service"
    assert "Service menu" in cabinet.screen()[1]
    cabinet.until("attract", most_s=61)


def test_only_an_attended_cabinet_can_be_quit(start):
    for unattended in (True, False):
        cabinet = start(unattended)
        pygame.event.post(pygame.Event(pygame.QUIT))
        cabinet.advance(0.2)

        assert cabinet.machine.quit_asked is not unattended
        cabinet.machine.close()


def test_the_operators_portrait_goes_on_the_cheese_and_a_bad_file_does_not_stop_play(start):
    cabinet = start(play__games=["maze"], maze__portrait="boss.jpg")
    cabinet.eventually(lambda: "maze.portrait" in cabinet.status["faults"].get("look", ""))
    cabinet.start_round()
    assert cabinet.machine.show.stage.portrait is None

    # The game's clock stands still while a picture is read, or a cat could end the round first.
    cabinet.machine._assets.wait()
    Image.new("RGB", (60, 80), "red").save(cabinet.home.settings_dir / "boss.jpg")
    cabinet.advance(10.3)
    cabinet.machine._assets.wait()
    cabinet.advance(0.1)

    assert cabinet.machine.show.stage.portrait is not None
    assert "look" not in cabinet.status["faults"]


def test_a_stick_held_past_the_end_of_a_round_is_let_go(start):
    cabinet = start(chomp__round_seconds=5)
    cabinet.start_round()
    [seat] = cabinet.machine.show.flow.context.seating.seats.values()
    cabinet.down("panel1_left")
    cabinet.advance(0.2)
    assert seat.controls.steer

    cabinet.until("results")
    cabinet.advance(0.2)

    assert seat.controls.steer is None
