import numpy as np
import pytest

from cabinet.art.palette import GOLD
from cabinet.art.stage import Player
from cabinet.games.chomp.game import GAME
from cabinet.games.chomp.rules.items import Kind
from cabinet.games.chomp.rules.settings import ChompSettings
from cabinet.kit.conformance.measures import flashes
from cabinet.play.command import TICK_S, Command
from cabinet.play.controls import InputKind
from cabinet.play.faces import Face, Picture
from cabinet.play.rounds import Setup
from tests.games.chomp.playing import bot_ticks, in_play, put, run, stand
from tests.pictures import render

SMALL = (420, 220)
"""Twenty pixels to a slot, and no margins."""


def shot(stage, round_, size=SMALL, picture=None, view=None):
    view = view or GAME.view(ChompSettings(), stage)
    return render(stage, lambda: view.draw(round_, stage), size, picture).astype(int)


def at(frame, x, y):
    return frame[round(y * 20), round(x * 20)]


def is_yellow(colour):
    red, green, blue = np.moveaxis(colour, -1, 0)
    return (red > 150) & (green > 150) & (blue < 110)


def shown_ticks(stage, round_):
    """Bots play while a view looks on. Yields a function that draws it."""
    view = GAME.view(ChompSettings(), stage)
    for events in bot_ticks(round_):
        stage.time_s += TICK_S
        view.notice(round_, events, stage)
        yield lambda: view.draw(round_, stage)


def laid_out(stage, draw, size):
    """Like `render`, but without the cost of painting."""
    stage.canvas.begin(size)
    stage.canvas.written = []
    draw()
    stage.canvas.gl.end_frame()
    return [text for text, _ in stage.canvas.written]


def test_a_player_across_a_corner_shows_in_all_four(stage):
    round_ = in_play(seats=(0,))
    stand(round_, 0, 0.05, 0.05)
    yellow = is_yellow(shot(stage, round_))
    assert all(
        corner.any()
        for corner in (yellow[:15, :15], yellow[:15, -15:], yellow[-15:, :15], yellow[-15:, -15:])
    )


def test_motion_is_interpolated_between_ticks(stage):
    stage.demo = True
    round_ = in_play(seats=(0,), speed=10, pace=2)
    stand(round_, 0, 5, 5)
    run(round_, 1, Command((1, 0)))
    middles = []
    for stage.blend in (0.0, 0.5, 1.0):
        middles.append(np.nonzero(is_yellow(shot(stage, round_)))[1].mean())
    assert np.diff(middles) == pytest.approx([20 / 6, 20 / 6], abs=0.7)


def test_a_face_players_chomper_shows_their_part_of_the_camera(stage):
    rgba = np.zeros((90, 160, 4), np.uint8)
    rgba[:, 80:] = 255
    round_ = in_play()
    stand(round_, 0, 5, 5)
    stand(round_, 1, 15, 5)
    stage.players = {
        seat: Player(InputKind.FACE, Face(seat, (x, 0.5), (0.2, 0.3))) for seat, x in enumerate((0.25, 0.75))
    }
    frame = shot(stage, round_, picture=Picture(1, rgba, 0))
    assert at(frame, 5, 5).min() > 200
    assert at(frame, 15, 5).max() < 40


def test_the_hunter_is_red_prey_is_blue_and_the_eaten_are_grey(stage):
    stage.demo = True
    round_ = in_play(seats=(0, 1, 2))
    stand(round_, 0, 5.5, 5.5)
    stand(round_, 1, 15, 5)
    eaten = stand(round_, 2, 5, 5)
    put(round_, Kind.POWER, 5, 5)
    run(round_, 60)
    frame = shot(stage, round_)
    assert at(frame, 5.5, 5.55)[0] > 2 * at(frame, 5.5, 5.55)[2]
    assert at(frame, 15, 5.05)[2] > 2 * at(frame, 15, 5.05)[0]
    assert np.ptp(at(frame, eaten.x, eaten.y)) < 40


@pytest.mark.parametrize(("hunter", "prey"), [(0, 1), (1, 0)])
def test_the_hunters_spikes_lie_over_a_neighbours_glow(stage, hunter, prey):
    stage.demo = True
    round_ = in_play()
    round_.hunter = stand(round_, hunter, 5, 5)
    spikes = []
    for x in (15, 7.7):
        stand(round_, prey, x, 5)
        frame = shot(stage, round_)
        spikes.append((np.abs(frame - np.multiply(GOLD[:3], 255)).max(axis=2) < 2).sum())
    assert spikes[1] == spikes[0] > 0


def test_resizing_shows_the_same_field_smaller(stage):
    stage.demo = True
    round_ = in_play(seats=(0,))
    put(round_, Kind.FRUIT, 15, 5)
    view = GAME.view(ChompSettings(), stage)
    for (width, height), expected in ((SMALL, (310, 110)), ((210, 400), (155, 200))):
        frame = shot(stage, round_, (width, height), view=view)
        rows, columns = np.nonzero((frame[..., 0] > 180) & (frame[..., 1] < 100))
        assert (columns.mean(), rows.mean()) == pytest.approx(expected, abs=3)


def test_a_demo_has_no_words(stage):
    stage.demo = True
    round_ = GAME.new_round(ChompSettings(round_seconds=5), Setup(1))
    assert not any(
        laid_out(stage, draw, SMALL) for draw in shown_ticks(stage, round_) if round_.tick % 20 == 0
    )


def test_a_person_is_pointed_out_in_the_count_in_and_on_taking_a_seat(stage):
    def bubble_size(round_, view, kind):
        stage.players = {0: Player(kind)} if kind else {}
        view.notice(round_, [], stage)
        stage.time_s += 0.5
        return is_yellow(shot(stage, round_, view=view)[55:85, :90]).sum()

    counting = GAME.new_round(ChompSettings(), Setup(1, seats=(0,)))
    run(counting, 200)
    counting.items.by_slot.clear()
    for round_ in (counting, in_play(seats=(0,))):
        view = GAME.view(ChompSettings(), stage)
        assert bubble_size(round_, view, None) == 0
        assert bubble_size(round_, view, InputKind.BUTTONS) > 150
        stage.time_s += 3
        assert bubble_size(round_, view, InputKind.BUTTONS) == 0


def test_with_reduced_motion_a_still_field_is_a_still_picture(stage):
    round_ = in_play()
    put(round_, Kind.POWER, 5, 5)
    for stage.reduced_motion in (False, True):
        frames = [shot(stage, round_) for stage.time_s in (0.3, 0.5)]
        assert np.array_equal(*frames) == stage.reduced_motion


def test_draw_calls_are_few(stage):
    stage.players = {seat: Player(InputKind.BUTTONS) for seat in range(4)}
    round_ = GAME.new_round(ChompSettings(round_seconds=8), Setup(3))
    for draw in shown_ticks(stage, round_):
        if round_.tick % 15 == 0:
            render(stage, draw, (96, 54))
            assert stage.canvas.draw_calls <= 12


def test_prey_blink_slowly_as_the_power_runs_out(stage):
    stage.demo = True
    round_ = in_play()
    stand(round_, 1, 15, 5)
    put(round_, Kind.POWER, 1, 1)
    run(round_, 120)
    blue = []
    while round_.hunter:
        blue.append(float(np.argmax(shot(stage, round_, (105, 55))[25, 75]) == 2))
        run(round_, 6)
    assert 1 <= flashes([np.full((6, 6, 3), 255 * each) for each in blue], per_second=10) <= 1.5


def test_the_emblem_moves_and_stays_in_its_square(stage):
    def emblem():
        stage.draw_backdrop()
        GAME.draw_emblem(stage, stage.canvas.screen.square().scaled(0.5))

    bright = [render(stage, emblem, (200, 200)).max(axis=2) > 170 for stage.time_s in (0.1, 0.4, 1.9, 2.8)]
    assert not np.array_equal(*bright[:2])
    assert all(0 < each[50:150, 50:150].sum() == each.sum() for each in bright)


def test_a_late_frame_goes_without_glow(stage):
    round_ = in_play(seats=(0,))
    stand(round_, 0, 5, 5)
    beside = [at(shot(stage, round_), 6.2, 5.2)[1] for stage.late in (False, True)]
    assert beside[0] > beside[1] + 15
