import numpy as np
import pytest

from cabinet.art.stage import Player
from cabinet.games.maze.game import GAME
from cabinet.games.maze.rules.round import STANDARD, MazeRound, Result
from cabinet.games.maze.settings import MazeSettings
from cabinet.games.maze.view.layout import layout_for
from cabinet.games.maze.view.radar import on_radar
from cabinet.games.maze.view.sharpness import Sharpness
from cabinet.games.maze.view.world import World
from cabinet.graphics.canvas import screen_area
from cabinet.play.command import TICK_S
from cabinet.play.controls import InputKind
from cabinet.play.faces import Face
from cabinet.play.rounds import Setup
from tests.games.maze.playing import SLEEPING_CATS, by_seat, in_play
from tests.pictures import SIZES, language_pairs, render, text_faults

SMALL = (240, 135)
BY_THE_CHEESE, BY_A_CAT = (12.5, 9), (6, 4.7)


class Watched:
    def __init__(self, stage, round_):
        self.stage, self.round = stage, round_
        self.view = GAME.view(MazeSettings(), stage)

    def notice(self, events):
        self.stage.time_s += TICK_S
        self.view.notice(self.round, events, self.stage)

    def wait(self, seconds):
        for _ in range(round(seconds / TICK_S)):
            self.notice(self.round.step(by_seat({})))
        return self

    def frame(self, size=SMALL):
        return render(self.stage, lambda: self.view.draw(self.round, self.stage), size).astype(int)


def opening(stage, seats=(0,)):
    return Watched(stage, MazeRound(STANDARD, Setup(0, seats=seats)))


def coloured(frame, red, green, blue):
    return (np.abs(frame - (red, green, blue)).max(axis=2) < 30).nonzero()


@pytest.fixture(autouse=True)
def _full_sharpness(stage):
    stage.canvas.kept("maze", lambda: World(stage.canvas)).sharpness = Sharpness()


def test_every_shader_is_glsl_es_300():
    """Mesa holds each to the version that it names, and every frame uses them all."""
    folder = GAME.folder / "shaders"
    stages = [each for each in folder.iterdir() if each.name.endswith((".vert", ".frag"))]
    assert {each.read_text().splitlines()[0] for each in stages} == {"#version 300 es"}


def test_a_frame_keeps_to_its_budget_of_draw_calls_and_triangles(stage):
    stage.players = {seat: Player(InputKind.FACE, Face(seat, (0.5, 0.5), (0.2, 0.3))) for seat in range(4)}
    opening(stage, (0, 1, 2, 3)).frame()
    assert 0 < stage.canvas.draw_calls <= 25
    assert 0 < stage.canvas.triangles <= 50_000


@pytest.mark.parametrize("shape", [(64, 64), (64, 200), (200, 64)])
def test_the_middle_square_of_a_portrait_is_on_the_cheese_upright_and_unmirrored(stage, shape):
    stage.demo = True
    stage.portrait = np.full((*shape, 4), (255, 0, 255, 255), np.uint8)
    top, left = ((side - 64) // 2 for side in shape)
    square = stage.portrait[top : top + 64, left : left + 64, :3]
    square[:], square[:32, :32] = (0, 255, 255), (0, 255, 0)
    frame = opening(stage).frame()
    corner, rest = coloured(frame, 0, 255, 0), coloured(frame, 0, 255, 255)
    assert len(rest[0]) / len(corner[0]) == pytest.approx(3, abs=0.7)
    assert (np.mean(corner, axis=1) < np.mean(rest, axis=1) - 4).all()
    assert not coloured(frame, 255, 0, 255)[0].size


def test_a_visitors_face_is_gone_from_the_cheese_once_it_is_withdrawn(stage):
    drawn = opening(stage).frame()
    stage.portrait = np.full((32, 32, 4), (0, 255, 0, 255), np.uint8)
    assert coloured(opening(stage).frame(), 0, 255, 0)[0].size > 300
    stage.portrait = None
    assert (opening(stage).frame() == drawn).all()


def test_the_scene_and_the_radar_share_their_orientation(stage):
    """Looking east, a cat that is further down the radar is on the right."""
    stage.demo = True
    watched = Watched(stage, in_play(SLEEPING_CATS, mouse=(1.5, 6)))
    watched.round.cats[1].place = (13, 1)
    without = watched.wait(0.1).frame()
    watched.round.cats[1].place = (2.5, 6.7)
    changed = np.abs(watched.wait(TICK_S).frame() - without).max(axis=2) > 60
    assert changed.nonzero()[1].mean() > SMALL[0] * 0.55
    radar = layout_for(stage.canvas.screen, stage.canvas.safe, False).radar
    assert (
        on_radar(watched.round.board, radar, (2.5, 6.7))[1]
        > on_radar(watched.round.board, radar, (1.5, 6))[1]
    )


def test_a_win_is_bright_and_a_loss_is_dark(stage):
    won, caught = (Watched(stage, in_play(mouse=at)).wait(1.2) for at in (BY_THE_CHEESE, BY_A_CAT))
    assert (won.round.result, caught.round.result) == (Result.WON, Result.CAUGHT)
    assert won.frame().mean() > 1.6 * caught.frame().mean()


def test_attract_mode_shows_no_words(stage):
    stage.demo = True
    for watched in (opening(stage), Watched(stage, in_play(mouse=BY_THE_CHEESE)).wait(0.5)):
        watched.frame()
        assert stage.canvas.written == []


@pytest.mark.parametrize("mouse", [(2, 3), BY_THE_CHEESE, BY_A_CAT, None])
def test_reduced_motion_holds_the_picture_still(stage, mouse):
    stage.demo = True
    moved = []
    for stage.reduced_motion in (True, False):
        watched = (Watched(stage, in_play(SLEEPING_CATS, mouse=mouse)) if mouse else opening(stage)).wait(1.2)
        moved.append((np.abs(watched.frame() - watched.wait(0.3).frame()).max(axis=2) > 12).mean())
    assert moved[0] < 0.001 < moved[1]


def test_late_frames_lower_the_scenes_resolution_and_the_next_round_keeps_it(stage):
    stage.demo = stage.reduced_motion = True
    sharp = opening(stage).frame()
    held = stage.canvas.gl.gc()
    stage.gpu_late = True
    opening(stage).wait(5)
    stage.gpu_late = False
    soft = opening(stage).frame()
    assert np.abs(np.diff(soft, axis=1)).max() < 0.7 * np.abs(np.diff(sharp, axis=1)).max()
    assert stage.canvas.gl.gc() == held
    assert 0 < np.abs(soft - sharp).mean() < 8


def _moments(stage, seats):
    """One of each thing that is written."""
    watched = opening(stage, seats)
    for seconds in (0.5, 1.0, 2.9, 1.6):
        yield watched.wait(seconds)
    for mouse in (BY_THE_CHEESE, watched.round.cats[watched.round.cat_of[3]].place):
        ended = Watched(stage, in_play(seats=seats, mouse=mouse))
        ended.round.cats[ended.round.cat_of[3]].place = mouse if mouse != BY_THE_CHEESE else (1, 1)
        yield ended.wait(0.5)
    late = Watched(stage, in_play(SLEEPING_CATS, seats=seats))
    late.round.played_s = 44.5
    yield late.wait(0.1)
    yield late.wait(1)


@pytest.mark.parametrize("seats", [(0,), (0, 1, 2, 3)])
def test_words_fit_every_screen_in_every_language(stage, seats, monkeypatch):
    monkeypatch.setattr(World, "draw", lambda *_: None)
    seen = set()
    for watched in _moments(stage, seats):
        for size in SIZES:
            for stage.words, stage.second_words in language_pairs(size):
                stage.canvas.begin(size)
                stage.canvas.written = []
                watched.view.draw(watched.round, stage)
                stage.canvas.gl.end_frame()
                assert text_faults(stage.canvas) == [], (size, stage.words.language)
                seen |= {text for text, _ in stage.canvas.written}
    assert {"Get the cheese!", "3", "Go!", "Here come the cats!", "Käse!", "¡Atrapado!", "Time’s up!"} <= seen
    assert ("Orange got the mouse" in seen) == (len(seats) > 1)


@pytest.mark.parametrize("size", [*SIZES, (1080, 1080), (1280, 1024), (2560, 1080), (768, 1024)])
@pytest.mark.parametrize("company", [False, True])
def test_the_flat_things_keep_apart(size, company):
    screen = screen_area(size)
    layout = layout_for(screen, screen.scaled(0.9), company)
    parts = [layout.clock, layout.radar, layout.banner, layout.avatar, layout.hint] + [
        layout.roster
    ] * company
    assert [(a, b) for index, a in enumerate(parts) for b in parts[:index] if a.overlaps(b)] == []
    assert layout.banner.width > 300


def test_the_emblem_stays_in_its_square(stage):
    def frame(draw):
        return render(stage, lambda: (stage.draw_backdrop(), draw()), SMALL).astype(int)

    area = screen_area(SMALL).square().scaled(0.4)
    changed = np.abs(frame(lambda: GAME.draw_emblem(stage, area)) - frame(lambda: None)).max(axis=2) > 20
    assert np.ptp(changed.nonzero(), axis=1) == pytest.approx([54, 54], abs=4)
