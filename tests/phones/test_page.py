"""The pad in Chromium, with the real server and seating, where each tick's controls can be seen."""

import io
import os
import signal
from pathlib import Path

from PIL import Image

from cabinet.core.command import ZERO, Direction
from cabinet.core.controls import AT_REST
from cabinet.core.words import Words, built_in_languages
from cabinet.phones.messages import PadScreen
from tests.phones.browser import BUTTONS
from tests.phones.host import until

MAZE = PadScreen("round", "maze", analog=True, timed=True)
SIZES = [(320, 568), (390, 844), (844, 390), (568, 320)]
FAULTS = """ids => {
    const faults = [], root = document.documentElement;
    if (root.scrollWidth > innerWidth || root.scrollHeight > innerHeight) faults.push("the page scrolls");
    const boxes = ids.map(id => [id, document.getElementById(id).getBoundingClientRect()]);
    for (const [id, box] of boxes) {
        if (Math.min(box.width, box.height) < 44) faults.push(`${id} is small`);
        if (box.left < 0 || box.top < 0 || box.right > innerWidth || box.bottom > innerHeight)
            faults.push(`${id} sticks out`);
        const top = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
        if (!top?.closest(`#${id}`)) faults.push(`${id} is covered`);
        if (!document.getElementById(id).ariaLabel) faults.push(`${id} has no label`);
    }
    return faults;
}"""
TOO_LONG = """phrases => phrases.filter(phrase => {
    const message = document.getElementById("message"), range = new Range();
    message.textContent = phrase;
    range.selectNodeContents(message);
    const [text, room] = [range, message].map(part => part.getBoundingClientRect());
    return text.height > room.height || text.width > room.width;
})"""
NEWS = ["lost", "full", "replaced", "scan_again", "queued", "resting", "idle", "lobby", "playing", "results"]


def test_thumbs_steer_slide_and_work_together(host, handset):
    handset.open(host.url)
    left, up, a = (handset.spot(part) for part in ("left", "up", "a"))

    handset.touch(left)
    until(lambda: host.controls().steer is Direction.LEFT)
    handset.touch((left[0] + 2, left[1]))
    handset.touch(((left[0] + up[0]) / 2, (left[1] + up[1]) / 2))
    until(lambda: host.controls().steer is Direction.UP and host.controls().stick[0] < 0)
    handset.touch(up)
    handset.touch(up, a)
    until(lambda: host.controls().stick == (0, -1) and host.controls().a)
    assert handset.page.locator(".held").count() == 2
    handset.lift()
    until(lambda: host.controls() == AT_REST)

    inputs = [message["held"] for message in handset.page.evaluate("sent") if message["type"] == "input"]
    assert inputs == [[], ["left"], ["up", "left"], ["up"], ["up", "a"], inputs[-2], []]
    assert set(handset.page.evaluate("buzzes")) == {50}
    for button, field in [("b", "b"), ("start", "start")]:
        handset.tap(button)
        until(lambda field=field: any(getattr(controls, field) for controls in host.history))


def test_the_stick_and_the_camera_strip_work_together(host, handset):
    host.screen = MAZE
    handset.open(host.url)
    stick, (x, y) = handset.spot("stick"), handset.spot("strip")
    pushed = handset.spot("stick", 0.5, 0.35)

    handset.touch(stick)
    handset.touch(stick, (x, y))
    for step in range(1, 5):
        handset.touch(pushed, (x + 20 * step, y))
    until(lambda: round(sum(controls.drag[0] for controls in host.history)) == 80)
    until(lambda: host.controls().stick == (0, -0.5))
    # The thumb keeps the stick even over another button.
    handset.touch(handset.spot("a"), (x + 80, y))
    until(lambda: host.controls().steer is Direction.RIGHT)
    handset.lift()
    until(lambda: host.controls().stick == ZERO)
    assert not any(controls.a for controls in host.history)

    handset.tap("select")
    handset.touch(handset.spot("down"))
    until(lambda: host.controls().steer is Direction.DOWN)


def test_blur_cancel_and_a_hidden_tab_release_everything(host, handset):
    handset.open(host.url)
    for event in (
        "dispatchEvent(new Event('blur'))",
        "document.dispatchEvent(new Event('visibilitychange'))",
        None,
    ):
        handset.touch(handset.spot("right"), handset.spot("a"))
        until(lambda: host.controls().a and host.controls().steer)
        if event:
            handset.page.evaluate(event)
        else:
            handset.cancel()
        until(lambda: handset.page.evaluate("sent.findLast(message => message.held).held") == [])
        until(lambda: host.controls() == AT_REST)
        if event:
            handset.cancel()


def test_a_reload_or_a_dropped_connection_returns_to_the_same_seat(host, handset):
    handset.open(host.url)
    controller = host.seating.seats[0].controller
    handset.page.reload()
    handset.expect("playing")
    handset.touch(handset.spot("down"))
    until(lambda: host.controls().steer is Direction.DOWN)

    os.kill(host.phones.status()["pid"], signal.SIGKILL)
    handset.expect("lost")
    assert handset.page.get_attribute("#connection", "aria-label") == "Not connected"
    handset.expect("playing")
    until(lambda: host.controls().steer is Direction.DOWN)
    assert [seat.controller for seat in host.seating.seats.values()] == [controller]
    handset.complaints[:] = [note for note in handset.complaints if "WebSocket connection" not in note]


def test_a_turn_ends_start_asks_again_and_the_visit_ends(host, handset):
    host.score = 120
    handset.open(host.url)
    assert (handset.text("name"), handset.text("score")) == ("Player 1", "120")
    with host.between_frames():
        host.seating.clear()
    handset.expect("resting")
    handset.page.evaluate("sent.length = 0")
    handset.tap("left")
    handset.tap("a")
    assert {message["type"] for message in handset.page.evaluate("sent")} <= {"beat"}

    handset.touch(handset.spot("start"))
    handset.expect("playing")
    handset.touch(handset.spot("start"), handset.spot("a"))
    until(lambda: host.controls().a)
    assert not any(controls.start for controls in host.history)

    with host.between_frames() as phones:
        host.seating.clear()
        phones.renew_room()
    handset.expect("ended")
    assert handset.text("message") == Words()("phone.scan_again")
    handset.open(host.url)


def test_a_tap_goes_fullscreen_once_and_a_button_leaves(host, handset):
    def fullscreen():
        return handset.page.evaluate("Boolean(document.fullscreenElement)")

    handset.open(host.url)
    handset.tap("a")
    until(fullscreen)
    handset.page.get_by_label("Leave full screen").tap()
    until(lambda: not fullscreen())
    handset.tap("b")
    until(lambda: any(controls.b for controls in host.history))
    assert not fullscreen()


def test_a_screen_readers_click_is_a_tap(host, handset):
    handset.open(host.url)
    handset.page.get_by_role("button", name="Button A").dispatch_event("click")
    until(lambda: any(controls.a for controls in host.history) and host.controls() == AT_REST)


def test_everything_fits_and_is_large_enough_in_every_language(host, handset):
    phrases = [Words(language)(f"phone.{key}") for language in built_in_languages() for key in NEWS]
    handset.open(host.url)
    for screen, parts in [(host.screen, BUTTONS), (MAZE, ["stick", "strip", *BUTTONS[4:]])]:
        host.screen = screen
        handset.spot(parts[0])
        for width, height in SIZES:
            handset.page.set_viewport_size({"width": width, "height": height})
            until(lambda width=width: handset.page.get_attribute("#shell", "width") == str(width - 6))
            assert handset.page.evaluate(FAULTS, [*parts, "fullscreen"]) == [], (width, height)
            assert handset.page.evaluate(TOO_LONG, phrases) == [], (width, height)


def test_the_page_follows_the_language_and_an_operators_words_stay_text(host, handset, tmp_path):
    markup = '"><img src=x> $up & </script>'
    (tmp_path / "de.toml").write_text(f"[phone]\nup = '{markup}'\nplaying = '{markup}'\n")
    handset.open(host.url)
    with host.between_frames() as phones:
        phones.apply(host.settings, Words("de", tmp_path))
    until(lambda: handset.text("message") == markup)
    assert handset.page.get_attribute("#up", "aria-label") == markup
    assert handset.page.get_attribute("#down", "aria-label") == "Runter"


def test_a_gif_is_shown_and_saved(host, handset):
    gif = io.BytesIO()
    Image.new("RGB", (240, 240), "teal").save(gif, "GIF")
    with host.between_frames() as phones:
        link = phones.gif_code(phones.offer_gif(gif.getvalue()))
    until(lambda: handset.context.request.get(link).ok)

    handset.page.goto(link)
    assert handset.page.evaluate("document.images[0].naturalWidth") == 240
    with handset.page.expect_download() as download:
        handset.page.get_by_role("link", name="Save").tap()
    assert Path(download.value.path()).read_bytes() == gif.getvalue()
