"""Whole visits, on a fake clock."""

import pytest

from cabinet.art.stage import PORTRAIT
from cabinet.lab.gallery.rehearsal import CHOMP, START, towards
from cabinet.play.command import Direction
from cabinet.play.controls import AT_REST, Controller, Controls, InputKind
from cabinet.play.cues import Effect
from cabinet.play.rounds import Phase
from cabinet.visit.consent import NO, YES, Consent
from cabinet.visit.seating import IDLE_S, MISSING_S
from tests.visit.visitors import (
    ANNA,
    BEN,
    CARA,
    DEV,
    EVE,
    PHONE,
    STICK,
    do_as_told,
    finish_round,
    inputs,
    playing,
    press_start,
    said,
    start_round,
)


def scenes_until_attract(play, act):
    seen = [play.scene]

    def step():
        act()
        if play.scene != seen[-1]:
            seen.append(play.scene)

    play.until(lambda: play.scene != "attract", step)
    play.until(lambda: play.scene == "attract", step)
    return [name for name in seen if name != "attract"]


def scores(play, faces, game="chomp"):
    return [
        score.points for score in play.context.store.best(play.context.choices.board(game, faces), today=True)
    ]


@pytest.mark.parametrize("game", ["chomp", "maze"])
@pytest.mark.parametrize("people", [[ANNA], [STICK], [PHONE], [ANNA, STICK, PHONE, BEN]])
def test_a_whole_visit_by_any_mix_of_inputs(rehearse, people, game):
    play = rehearse(play__games=[game])
    for who in people:
        play.join(who)

    seen = scenes_until_attract(play, lambda: play.play_well() if play.scene == "round" else do_as_told(play))

    assert seen == ["lobby", "tutorial", "round", "results"]
    assert {Effect.JOIN, Effect.PRAISE, Effect.COUNT, Effect.RESULTS} <= {cue.effect for cue in play.heard}


def test_bots_take_the_empty_seats_and_scores_go_to_each_kind_of_board(play):
    start_round(play, ANNA, STICK)
    assert inputs(play) == ["face", "buttons", "bot", "bot"]

    finish_round(play)

    by_seat = {standing.seat: standing.score for standing in play.context.visit.standings}
    assert (scores(play, faces=True), scores(play, faces=False)) == ([by_seat[0]], [by_seat[1]])
    play.wait(2)
    assert "New record!" in said(play)


def test_being_seen_or_talking_starts_nothing(play):
    for _ in range(40):
        play.hold(ANNA, Controls(Direction.LEFT, a=True, mouth=0.4), 0.3)

    assert play.scene == "attract"
    assert "Open your mouth to play" in said(play)


def test_with_no_camera_no_screen_mentions_faces(play):
    play.camera = False
    texts = set()

    def read():
        if play.ticks % 150 == 0:
            texts.add(said(play).lower())

    play.until(lambda: play.ticks > 3000, read)
    play.join(STICK)
    scenes_until_attract(play, read)

    everything = " ".join(texts).replace("facecade", "")
    assert "press start" in everything
    assert not [word for word in ("face", "mouth", "camera", "look ") if word in everything]


@pytest.mark.parametrize("game", ["chomp", "maze"])
def test_a_quick_newcomer_plays_within_30_s_and_again_within_8(rehearse, game):
    play = rehearse(play__games=[game])
    start_round(play, ANNA)
    assert play.ticks / 60 < 30
    finish_round(play)
    play.wait(4)

    began, seen = play.ticks, set()
    play.hold(ANNA, CHOMP)
    play.until(lambda: playing(play), lambda: seen.add(play.scene))

    assert (play.ticks - began) / 60 < 8
    assert seen == {"lobby", "round"}


def test_chomping_on_after_the_round_does_not_cut_the_results_short(play):
    start_round(play, ANNA)
    finish_round(play)

    for _ in range(6):
        play.hold(ANNA, CHOMP, 0.25)
        play.wait(0.25)
    play.wait(3)

    assert play.scene == "results"


@pytest.mark.parametrize("scene", ["lobby", "tutorial", "round", "results"])
@pytest.mark.parametrize("who", [ANNA, STICK])
def test_walking_away_at_any_scene_ends_in_attract(play, scene, who):
    play.join(who)
    play.until(lambda: play.scene == scene, play.play_well)
    play.controllers = {STICK: AT_REST}

    assert play.until(lambda: play.scene == "attract") < 75
    assert not play.context.seating.seats


def test_an_unattended_round_warns_and_a_return_calls_the_warning_off(play):
    start_round(play, ANNA)
    del play.controllers[ANNA]
    play.wait(MISSING_S + 1)
    assert "Anyone there?" in said(play)

    play.hold(ANNA, towards(Direction.LEFT))

    assert "Anyone there?" not in said(play)
    assert inputs(play)[0] == "face"


def test_a_lost_face_gets_a_hint_then_a_bot_and_then_the_seat_back(play):
    start_round(play, ANNA, BEN)
    del play.controllers[BEN]
    play.wait(1)
    assert said(play).count("Look at the screen!") == 1
    assert inputs(play)[:2] == ["face", "face"]

    play.wait(MISSING_S)
    assert inputs(play)[:2] == ["face", "bot"]

    play.hold(BEN, towards(Direction.UP))
    assert inputs(play)[:2] == ["face", "face"]


def test_what_a_stand_in_scores_is_left_out_of_the_high_scores(play):
    start_round(play, ANNA, STICK)
    match = play.flow.scene.match
    play.until(lambda: inputs(play)[1] == "bot", lambda: play.hold(ANNA, CHOMP), most_s=IDLE_S + 1)
    own = match.scores[1]

    play.until(lambda: play.scene == "results", lambda: play.hold(ANNA, CHOMP))

    assert match.scores[1] > own + 10
    assert scores(play, faces=False) == [pytest.approx(own, abs=2)]


def test_a_newcomer_takes_over_a_bot_and_earns_only_from_then_on(play):
    start_round(play, ANNA)
    match = play.flow.scene.match
    play.until(lambda: match.scores[1] >= 30, play.play_well)
    inherited = match.scores[1]

    play.join(STICK)
    assert inputs(play) == ["face", "buttons", "bot", "bot"]
    assert "Steer, and tap A to zoom" in said(play)
    finish_round(play)

    assert scores(play, faces=False) == [match.scores[1] - inherited]


def test_someone_new_takes_the_seat_of_whoever_left_a_full_game(play):
    start_round(play, ANNA, BEN, CARA, DEV)
    play.join(EVE)
    assert play.context.seating.waiting == 1

    del play.controllers[CARA]
    play.wait(MISSING_S + 0.1)

    assert play.context.seating.seats[2].controller == EVE


def test_seats_pass_on_after_two_rounds_when_somebody_waits(play):
    start_round(play, ANNA, BEN, CARA, DEV)
    play.join(EVE)
    seated = []
    for _ in range(2):
        finish_round(play)
        play.wait(4)
        play.hold(BEN, CHOMP)
        play.until(lambda: playing(play), lambda: do_as_told(play))
        seated.append({seat.controller for seat in play.context.seating.seats.values()})

    assert seated == [{ANNA, BEN, CARA, DEV}, {EVE, BEN, CARA, DEV}]


def test_someone_who_cannot_open_their_mouth_steers_by_head_and_chomps_with_a(play):
    play.controllers[ANNA] = AT_REST
    play.hold(STICK, Controls(a=True, joining=True))
    play.until(lambda: playing(play))

    play.controllers |= {ANNA: towards(Direction.DOWN), STICK: Controls(a=True)}
    play.wait(0.4)

    command = play.flow.scene.match.commands[0]
    assert (command.move, command.action) == (Direction.DOWN.value, True)


def test_a_spectator_neither_picks_the_game_nor_is_filmed(rehearse):
    play = rehearse(chomp__round_seconds=10)
    play.filming = True
    play.controllers[ANNA] = AT_REST
    play.hold(STICK, Controls(a=True, joining=True))
    play.wait(1)
    play.controllers[ANNA] = towards(Direction.RIGHT)

    play.until(lambda: play.scene == "results")

    assert play.context.visit.game == "chomp"
    assert play.context.gifs.status()["waiting"] == 0


@pytest.mark.parametrize("gifs", [True, False])
def test_the_camera_is_asked_for_close_ups_only_of_those_who_get_a_gif(rehearse, gifs):
    play = rehearse(privacy__gifs=gifs)
    play.controllers[BEN] = AT_REST
    play.hold(STICK, Controls(a=True, joining=True))
    play.join(ANNA)
    play.until(lambda: playing(play))
    play.controllers |= {BEN: towards(Direction.DOWN), STICK: Controls(a=True)}
    play.wait(0.4)

    assert play.context.seating.seats[0].face_id == BEN.number
    assert play.flow.scene.filmed == (None, ANNA.number if gifs else None, None, None)


def test_a_fifth_stick_is_told_that_it_waits_and_gets_its_turn(play):
    start_round(play, ANNA, BEN, CARA, DEV)
    play.join(STICK)
    assert "Waiting for a turn: 1" in said(play)

    finish_round(play)
    del play.controllers[DEV]
    play.until(lambda: play.scene == "lobby")

    assert inputs(play) == ["face", "face", "face", "buttons"]


def test_whoever_joins_as_the_round_ends_starts_a_visit_of_their_own(play):
    start_round(play, ANNA)
    play.until(lambda: play.flow.scene.match.round.phase is Phase.ENDING, play.play_well)
    play.join(PHONE)
    del play.controllers[ANNA]

    play.until(lambda: play.scene == "tutorial", most_s=20)

    assert (play.flow.visits, play.context.visit.rounds, inputs(play)) == (1, 0, ["phone"])


def test_a_stick_picks_the_game_and_start_skips_the_wait(rehearse):
    play = rehearse(play__games=["chomp", "maze"])
    press_start(play)
    play.hold(STICK, towards(Direction.RIGHT))
    press_start(play)

    assert (play.scene, play.context.visit.game) == ("tutorial", "maze")


def test_a_held_turn_picks_the_game_and_a_glance_does_not(rehearse):
    play = rehearse(play__games=["chomp", "maze"])
    play.join(ANNA)
    play.wait(1)
    play.hold(ANNA, towards(Direction.RIGHT), 0.3)
    assert play.context.visit.game == "chomp"

    play.hold(ANNA, towards(Direction.RIGHT), 0.8)
    assert play.context.visit.game == "maze"


def test_the_mouse_passes_on_at_each_rematch(rehearse):
    play = rehearse(play__games=["maze"])
    start_round(play, STICK, PHONE)
    assert said(play).count("Steer your cat on the map") == 1
    leads = []
    for _ in range(3):
        leads.append(play.flow.scene.match.setup.lead)
        finish_round(play)
        play.hold(PHONE, START)
        play.hold(STICK, START)
        play.until(lambda: playing(play))

    assert leads == [0, 1, 0]


def test_a_maze_time_that_a_bot_helped_with_is_no_high_score(rehearse):
    def times(leaves, seed):
        play = rehearse(seed=seed, play__games=["maze"], maze__difficulty="gentle")
        start_round(play, PHONE, STICK)
        match = play.flow.scene.match
        if leaves:
            del play.controllers[PHONE]
        finish_round(play)
        return match.scores[0], scores(play, faces=False, game="maze")

    seed, won = next((seed, time) for seed in range(8) if (time := times(False, seed))[0])
    assert won[1] == [won[0]]
    assert times(True, seed) == (won[0], [])


class TestPortrait:
    @pytest.fixture
    def asked(self, rehearse):
        play = rehearse(play__games=["maze"], play__tutorial="off")
        play.filming = True
        play.join(ANNA)
        play.until(lambda: isinstance(play.flow.scene, Consent))
        return play

    def test_a_yes_puts_the_face_on_the_cheese_for_this_visit_only(self, asked):
        asked.wait(0.1)
        asked.hold(ANNA, towards(YES), 1)
        asked.until(lambda: playing(asked))
        asked.draw()
        assert asked.stage.canvas.textures.images[PORTRAIT].read().strip(b"\0")

        asked.controllers = {}
        asked.until(lambda: asked.scene == "attract")
        assert asked.stage.portrait is None
        assert not asked.stage.canvas.textures.images[PORTRAIT].read().strip(b"\0")
        assert not asked.context.visit.portraits

    def test_whoever_takes_over_the_mouse_does_not_get_it(self, asked):
        asked.wait(0.1)
        asked.hold(ANNA, towards(YES), 1)
        asked.until(lambda: asked.scene == "round")
        del asked.controllers[ANNA]
        asked.wait(MISSING_S)

        asked.join(BEN)

        assert asked.context.seating.seats[asked.flow.scene.match.setup.lead].controller == BEN
        assert asked.stage.portrait is None

    def test_it_is_forgotten_when_its_owner_leaves_though_others_play_on(self, asked):
        asked.wait(0.1)
        asked.hold(ANNA, towards(YES), 1)
        asked.until(lambda: playing(asked))
        asked.join(STICK)
        del asked.controllers[ANNA]
        finish_round(asked)
        asked.wait(MISSING_S)

        press_start(asked)

        assert asked.scene == "lobby"
        assert not asked.context.visit.portraits

    @pytest.mark.parametrize("answer", [towards(NO), AT_REST, CHOMP])
    def test_anything_else_is_a_no(self, asked, answer):
        asked.wait(0.1)
        asked.hold(ANNA, answer, 1)
        asked.until(lambda: playing(asked))

        assert asked.stage.portrait is None

    def test_the_turn_that_picked_the_game_is_no_yes(self, asked):
        asked.controllers[ANNA] = towards(YES)
        asked.until(lambda: playing(asked))

        assert asked.stage.portrait is None

    def test_nobody_is_asked_when_portraits_are_off(self, rehearse):
        play = rehearse(play__games=["maze"], privacy__portraits=False)
        play.join(ANNA)
        play.wait(1)
        play.until(lambda: play.scene != "lobby" or isinstance(play.flow.scene, Consent))

        assert play.scene == "tutorial"


class TestGifs:
    def results(self, rehearse, **settings):
        play = rehearse(chomp__round_seconds=10, **settings)
        play.filming = True
        start_round(play, ANNA, BEN)
        finish_round(play)
        return play

    def test_a_link_is_made_only_for_the_player_who_asks(self, rehearse):
        play = self.results(rehearse)
        play.wait_for_gifs()
        play.wait(2)
        assert "Look up to keep your GIF" in said(play)
        assert not play.phones.offered

        play.hold(BEN, towards(Direction.UP), 1.2)
        assert play.phones.offered == [play.context.gifs.gif(1).files]
        play.wait(40)
        assert "Scan for your GIF" in said(play)

        play.until(lambda: play.scene == "attract")
        assert play.context.gifs.gif(1) is None

    def test_the_results_wait_for_a_slow_gif_but_not_for_ever(self, rehearse):
        play = self.results(rehearse, play__results_s=8)
        play.filming = False
        play.context.gifs.poll(0)
        play.wait(12)
        assert play.scene == "results"
        play.wait(17)
        assert play.scene != "results"

    def test_whoever_takes_over_the_seat_cannot_ask_for_it(self, rehearse):
        play = self.results(rehearse)
        play.wait_for_gifs()
        play.context.seating.release(1)
        stranger = Controller(InputKind.FACE, 9)
        play.join(stranger)

        play.hold(stranger, towards(Direction.UP), 1.5)

        assert play.context.seating.seats[1].controller == stranger
        assert not play.phones.offered

    def test_a_stick_that_takes_a_seat_mid_round_does_not_inherit_its_face(self, rehearse):
        play = rehearse(chomp__round_seconds=10)
        play.filming = True
        start_round(play, ANNA, BEN, CARA, DEV)
        play.wait(1)
        del play.controllers[BEN]
        play.wait(MISSING_S)
        play.join(STICK)
        finish_round(play)
        play.wait_for_gifs()

        assert [play.context.gifs.gif(seat) is not None for seat in range(4)] == [True, False, True, True]

    def test_a_newcomer_hurries_a_link_whose_owner_has_gone(self, rehearse):
        play = self.results(rehearse)
        play.wait_for_gifs()
        play.wait(0.1)
        play.hold(BEN, towards(Direction.UP), 1.2)
        play.controllers = {}
        play.wait(MISSING_S)

        play.join(CARA)

        assert 9 < play.until(lambda: play.scene == "lobby") < 11

    def test_links_can_be_turned_off_alone(self, rehearse):
        play = self.results(rehearse, privacy__gif_links=False)
        play.wait_for_gifs()
        play.wait(1)
        play.hold(ANNA, towards(Direction.UP), 1.5)

        assert not play.phones.offered
        assert "GIF" not in said(play)

    def test_with_gifs_off_none_is_made(self, rehearse):
        play = self.results(rehearse, privacy__gifs=False)

        assert play.context.gifs.status() == {"pid": None, "waiting": 0, "made": 0}
