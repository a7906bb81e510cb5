"""The pad in Chromium, with the real server and seating, and a screen that the test chooses."""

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


def test_a_page_without_a_seat_beats_only_once_a_second(host, handset):
    handset.open(host.url)
    with host.between_frames():
        host.seating.clear()
    handset.expect("resting")
    handset.page.evaluate("sent.length = 0; sent.push = () => (sent[sent.length] = performance.now())")

    until(lambda: handset.page.evaluate("sent.length") >= 3)

    assert handset.page.evaluate("sent[2] - sent[1]") >= 990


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
