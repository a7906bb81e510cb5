"""The pad in Chromium, with the real server and seating, and a screen that the test chooses."""

import io
from pathlib import Path

from PIL import Image

from cabinet.lab.gallery.rehearsal import START
from cabinet.phones.messages import GifFiles, PadScreen
from cabinet.play.controls import AT_REST, Controller, InputKind
from cabinet.play.phrases import built_in_languages
from cabinet.play.words import Words
from tests.phones.browser import BUTTONS
from tests.phones.host import PATIENCE_S, until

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
OFFERED = """[...document.querySelectorAll("#pad [role]")]
    .filter(part => part.getBoundingClientRect().width).map(part => part.id).sort()"""
TOO_LONG = """phrases => phrases.filter(phrase => {
    const message = document.getElementById("message"), range = new Range();
    message.textContent = phrase;
    range.selectNodeContents(message);
    const [text, room] = [range, message].map(part => part.getBoundingClientRect());
    return text.height > room.height || text.width > room.width;
})"""
NEWS = ["lost", "full", "replaced", "scan_again", "away", "queued", "asleep", "resting", "idle", "lobby"]
NEWS = [
    *(f"phone.{key}" for key in (*NEWS, "ready", "playing", "results", "wait_for_gif")),
    "maze.how.others",
]
HIDE = """hidden => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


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
    phrases = [Words(language)(key) for language in built_in_languages() for key in NEWS]
    handset.open(host.url)
    for screen, cat, parts in [
        (host.screen, False, BUTTONS),
        (MAZE, False, ["stick", "strip", *BUTTONS[4:]]),
        (MAZE, True, ["stick", "start", "select"]),
    ]:
        host.screen, host.player = screen, {"steers_only": cat}
        until(lambda parts=parts: handset.page.evaluate(OFFERED) == sorted(parts))
        for width, height in SIZES:
            handset.page.set_viewport_size({"width": width, "height": height})
            until(lambda width=width: handset.page.get_attribute("#shell", "width") == str(width - 6))
            assert handset.page.evaluate(FAULTS, [*parts, "fullscreen"]) == [], (width, height)
            assert handset.page.evaluate(TOO_LONG, phrases) == [], (width, height)


def test_the_page_follows_the_language_and_an_operators_words_stay_text(host, handset, tmp_path):
    markup = '"><img src=x> $up & </script>'
    (tmp_path / "de.toml").write_text(f"[phone]\nup = '{markup}'\nresting = '{markup}'\n")
    host.player = {"message": markup}
    handset.open(host.url)
    assert handset.text("message") == markup
    with host.between_frames() as phones:
        phones.apply(host.settings, Words("de", tmp_path))
        host.seating.clear()
    until(lambda: handset.page.get_attribute("html", "lang") == "de")
    handset.expect("resting")
    assert handset.text("message") == markup
    assert handset.page.get_attribute("#up", "aria-label") == markup
    assert handset.page.get_attribute("#down", "aria-label") == "Runter"


def test_the_pad_writes_the_games_own_text_and_beckons_only_to_a_rematch(host, handset):
    host.screen = MAZE._replace(scene="results")
    host.player = {"score": 6100, "score_text": "6,10 s", "message": "Wait"}
    handset.open(host.url)
    assert (handset.text("score"), handset.text("message")) == ("6,10 s", "Wait")
    assert handset.page.locator(".beckoning").count() == 0
    host.screen = host.screen._replace(rematch=True)
    until(handset.page.locator(".beckoning").count)


def test_a_locked_phone_is_not_told_that_it_is_next_and_wakes_to_its_place(host, handset):
    with host.between_frames():
        host.seating.tick({Controller(InputKind.BUTTONS, number): START for number in range(4)})
        for seat in host.seating.seats.values():
            seat.missing_s = -PATIENCE_S
    handset.open(host.url, "queued")
    assert handset.text("message") == "You are next!"

    handset.page.evaluate(HIDE, True)
    assert handset.text("message") == Words()("phone.asleep")
    until(lambda: host.phones.status()["queued"] == 0)
    handset.page.evaluate(HIDE, False)
    until(lambda: handset.text("message") != Words()("phone.asleep"))
    assert handset.text("message") == "You are next!"


def test_a_phone_that_was_away_is_told_why_its_visit_ended(host, handset):
    handset.open(host.url)
    handset.page.evaluate(HIDE, True)
    until(lambda: host.phones.status()["playing"] == 0)
    with host.between_frames() as phones:
        host.seating.clear()
        phones.renew_room()
    handset.expect("ended")
    assert handset.text("message") == Words()("phone.away")
    handset.page.reload()
    handset.expect("ended")
    assert handset.text("message") == Words()("phone.away")


def test_save_gives_the_picture_on_show_after_the_cabinet_has_forgotten_it(host, handset):
    gif = io.BytesIO()
    Image.new("P", (128, 128)).save(gif, "GIF")
    with host.between_frames() as phones:
        key = phones.offer_gif(GifFiles(gif.getvalue(), b"a video"))
    link = until(lambda: host.phones.gif_code(key))
    handset.page.goto(link)
    until(lambda: handset.page.get_attribute("[download$=mp4]", "href").startswith("blob:"))
    assert handset.page.get_attribute(".gif", "src").startswith("blob:")
    with host.between_frames() as phones:
        phones.withdraw_gifs()
    until(lambda: handset.context.request.get(f"{link}/facecade.gif").status == 404)

    with handset.page.expect_download() as download:
        handset.page.get_by_role("link", name="Save").tap()

    assert Path(download.value.path()).read_bytes() == gif.getvalue()
    assert download.value.suggested_filename == "facecade.gif"
    assert handset.gif_width() == 128
    assert handset.page.get_by_text("iPhone, press and hold").is_visible()

    with handset.page.expect_download() as download:
        handset.page.get_by_role("link", name="Video").tap()
    assert Path(download.value.path()).read_bytes() == b"a video"
    assert download.value.suggested_filename == "facecade.mp4"


def test_an_arabic_message_reads_from_the_right(host, handset):
    with host.between_frames() as phones:
        phones.apply(host.settings, Words("ar"))
    handset.open(host.url)
    with host.between_frames():
        host.seating.clear()
    handset.page.wait_for_selector("html[lang=ar] #message:dir(rtl)")

    assert handset.page.evaluate(FAULTS, BUTTONS) == []
