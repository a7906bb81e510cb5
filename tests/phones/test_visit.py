"""A phone in Chromium at a running cabinet, from the code on the screen to the GIF."""

import os
import signal
from contextlib import ExitStack, closing

import cv2
import numpy as np
import pytest
from PIL import Image

from cabinet.lab.stock_portrait import CHOMP_EVERY_S, RATE, portrait_frames
from cabinet.play.command import ZERO, Direction
from cabinet.play.controls import AT_REST
from cabinet.vision.footage import Footage
from tests import operating
from tests.phones.host import until
from tests.phones.watched import watched_cabinet

SMALLEST_SCREEN = "800x480"


@pytest.fixture
def start():
    """Ask for it before `handset`, so that the page closes first and has nothing to complain of."""
    with ExitStack() as running:
        yield lambda *arguments: running.enter_context(watched_cabinet(*arguments))


@pytest.fixture
def scan(capsys, tmp_path):
    def scan():
        """What the codes on the screen say."""
        path = tmp_path / "screen.png"
        if error := operating.cabinet(capsys, "screenshot", path).err:
            # Only a busy computer is excused, and only for as long as `until` waits.
            assert "frozen" in error
            return set()
        _, texts, *_ = cv2.QRCodeDetectorAruco().detectAndDecodeMulti(cv2.imread(str(path)))
        return set(texts) - {""}

    return scan


def test_the_codes_on_the_attract_and_lobby_screens_lead_to_a_seat(start, handset, scan):
    wifi = {"phones.wifi_name": "Café; Gäste", "phones.wifi_password": "let me play"}
    wifi_code = r"WIFI:T:WPA;S:Café\; Gäste;P:let me play;;"
    cabinet = start(wifi, SMALLEST_SCREEN)
    url = cabinet.status()["phone_url"]
    until(lambda: scan() == {wifi_code, url})
    cabinet.change({"phones.wifi_name": ""})
    until(lambda: scan() == {url})
    assert cabinet.status()["scene"] == "attract"

    handset.open(url)
    cabinet.reach("lobby")
    until(lambda: scan() == {url})
    cabinet.change(wifi)
    until(lambda: scan() == {wifi_code, url})
    status = cabinet.status()
    assert (status["scene"], status["phone_url"]) == ("lobby", url)
    assert status["players"] == [{"seat": 0, "input": "phone", "score": 0}]


def test_a_phone_plays_chomp(start, handset):
    cabinet = start({"chomp.round_seconds": 300})
    handset.open(cabinet.status()["phone_url"])
    cabinet.reach("lobby")
    handset.tap("start")
    cabinet.reach("round")
    _thumbs_steer_slide_and_work_together(cabinet, handset)
    _blur_cancel_and_a_hidden_tab_release_everything(cabinet, handset)
    _a_reload_or_a_dropped_connection_returns_to_the_same_seat(cabinet, handset)
    until(lambda: int(handset.text("score")) == cabinet.status()["players"][0]["score"] > 0)


def _thumbs_steer_slide_and_work_together(cabinet, handset):
    left, up, a = (handset.spot(part) for part in ("left", "up", "a"))
    handset.page.evaluate("sent.length = buzzes.length = 0")

    handset.touch(left)
    until(lambda: cabinet.controls().steer is Direction.LEFT)
    handset.touch((left[0] + 2, left[1]))
    handset.touch(((left[0] + up[0]) / 2, (left[1] + up[1]) / 2))
    until(lambda: cabinet.controls().steer is Direction.UP and cabinet.controls().stick[0] < 0)
    handset.touch(up)
    handset.touch(up, a)
    until(lambda: cabinet.controls().stick == (0, -1) and cabinet.controls().a)
    assert handset.page.locator(".held").count() == 2
    handset.lift()
    until(lambda: cabinet.controls() == AT_REST)

    inputs = [message["held"] for message in handset.page.evaluate("sent") if message["type"] == "input"]
    assert inputs == [["left"], ["up", "left"], ["up"], ["up", "a"], inputs[-2], []]
    assert set(handset.page.evaluate("buzzes")) == {50}
    handset.tap("b")
    until(lambda: any(controls.b for controls in cabinet.history))


def _blur_cancel_and_a_hidden_tab_release_everything(cabinet, handset):
    for event in (
        "dispatchEvent(new Event('blur'))",
        "document.dispatchEvent(new Event('visibilitychange'))",
        None,
    ):
        handset.touch(handset.spot("right"), handset.spot("a"))
        until(lambda: cabinet.controls().a and cabinet.controls().steer)
        if event:
            handset.page.evaluate(event)
        else:
            handset.cancel()
        until(lambda: handset.page.evaluate("sent.findLast(message => message.held).held") == [])
        until(lambda: cabinet.controls() == AT_REST)
        if event:
            handset.cancel()


def _a_reload_or_a_dropped_connection_returns_to_the_same_seat(cabinet, handset):
    name = handset.text("name")
    handset.page.reload()
    handset.expect("playing")
    handset.touch(handset.spot("down"))
    until(lambda: cabinet.controls().steer is Direction.DOWN)

    os.kill(cabinet.status()["phones"]["pid"], signal.SIGKILL)
    handset.expect("lost")
    assert handset.page.get_attribute("#connection", "aria-label") == "Not connected"
    until(lambda: cabinet.controls() == AT_REST)
    handset.expect("playing")
    until(lambda: cabinet.controls().steer is Direction.DOWN)
    assert handset.text("name") == name
    assert [player["input"] for player in cabinet.status()["players"]] == ["phone", "bot", "bot", "bot"]
    handset.complaints[:] = [note for note in handset.complaints if "WebSocket connection" not in note]


def test_a_phone_picks_maze_and_works_the_stick_and_the_camera_strip_together(start, handset):
    # The tutorial has the same controls as the round, and no cat to end it early.
    cabinet = start({"play.tutorial": "practice", "play.games": ["chomp", "maze"]})
    handset.open(cabinet.status()["phone_url"])
    cabinet.reach("lobby")
    handset.tap("right")
    until(lambda: cabinet.status()["game"] == "maze")
    handset.tap("start")
    stick, (x, y) = handset.spot("stick"), handset.spot("strip")
    pushed = handset.spot("stick", 0.5, 0.35)

    handset.touch(stick)
    handset.touch(stick, (x, y))
    for step in range(1, 5):
        handset.touch(pushed, (x + 20 * step, y))
    until(lambda: round(sum(controls.drag[0] for controls in cabinet.history)) == 80)
    until(lambda: cabinet.controls().stick == (0, -0.5))
    # The thumb keeps the stick even over another button.
    handset.touch(handset.spot("a"), (x + 80, y))
    until(lambda: cabinet.controls().steer is Direction.RIGHT)
    handset.lift()
    until(lambda: cabinet.controls().stick == ZERO)
    assert not any(controls.a for controls in cabinet.history)

    handset.tap("select")
    handset.touch(handset.spot("down"))
    until(lambda: cabinet.controls().steer is Direction.DOWN)


def write_video_of_a_player_who_looks_up(path):
    """She chomps to join, and then keeps looking up. The mesh reads a lifted nose as a lifted head."""
    chomping = list(portrait_frames(CHOMP_EVERY_S))
    ys, xs = np.indices(chomping[0].shape[:2], np.float32)
    nose = np.exp(-((xs - 325) ** 2 + (ys - 140) ** 2) / 50**2)
    looking_up = cv2.remap(chomping[0], xs, ys + 16 * nose, cv2.INTER_LINEAR)
    with closing(Footage(path, RATE)) as footage:
        for bgr in chomping * 3 + (chomping[:RATE] + [looking_up] * round(1.5 * RATE)) * 14:
            footage.add(bgr)
    return str(path)


def test_a_face_player_looks_up_scans_and_saves_their_gif(start, handset, scan, tmp_path):
    video = write_video_of_a_player_who_looks_up(tmp_path / "player.mp4")
    settings = {"play.lobby_s": 3, "play.results_s": 25, "chomp.round_seconds": 5}
    cabinet = start(settings, "640x360", video)
    cabinet.reach("results")
    until(lambda: cabinet.status()["phones"]["gifs"])
    link = until(lambda: [text for text in scan() if "/gif/" in text])[0]

    handset.page.goto(link)
    assert handset.gif_width() == 400
    with handset.page.expect_download() as download:
        handset.page.get_by_role("link", name="Save").tap()
    gif = Image.open(download.value.path())
    assert (gif.format, gif.is_animated) == ("GIF", True)

    cabinet.change({"privacy.gif_links": False})
    until(lambda: handset.context.request.get(link).status == 404)
