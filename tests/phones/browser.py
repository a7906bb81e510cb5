"""A phone in real Chromium, touched through the browser's own input pipeline."""

from tests.phones.host import PATIENCE_S, until

BUTTONS = ["up", "down", "left", "right", "a", "b", "start", "select"]
_SPY = """
window.buzzes = [];
navigator.vibrate = (pattern) => buzzes.push(pattern);
window.sent = [];
const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (text) { sent.push(JSON.parse(text)); send.call(this, text); };
addEventListener("securitypolicyviolation", (event) => console.error(event.violatedDirective));
"""


class Handset:
    def __init__(self, browser):
        self.context = browser.new_context(
            has_touch=True, is_mobile=True, viewport={"width": 390, "height": 844}, reduced_motion="reduce"
        )
        self.context.set_default_timeout(PATIENCE_S * 1000)
        self.context.add_init_script(_SPY)
        self.page = self.context.new_page()
        self.complaints = []
        self.page.on("pageerror", self.complaints.append)
        self.page.on("console", lambda note: note.type == "error" and self.complaints.append(note.text))
        self._devtools = self.context.new_cdp_session(self.page)

    def open(self, url, state="playing"):
        self.page.goto(url)
        self.expect(state)

    def expect(self, state):
        until(lambda: self.page.get_attribute("body", "data-state") == state)

    def text(self, part):
        return self.page.text_content(f"#{part}")

    def gif_width(self):
        """Of the page's own copy, which replaces the first and has no size while it loads."""
        width = "gif => gif.src.startsWith('blob:') && gif.complete && gif.naturalWidth"
        return until(lambda: self.page.locator(".gif").evaluate(width))

    def spot(self, part, across=0.5, down=0.5):
        until(lambda: self.page.locator(f"#{part}").is_visible())
        box = self.page.evaluate("id => document.getElementById(id).getBoundingClientRect()", part)
        return box["x"] + across * box["width"], box["y"] + down * box["height"]

    def touch(self, *spots):
        """Fingers land on these spots, or slide to them if they are down already."""
        self._dispatch("touchStart", spots)

    def lift(self):
        self._dispatch("touchEnd")

    def cancel(self):
        self._dispatch("touchCancel")

    def tap(self, part):
        self.touch(self.spot(part))
        self.lift()

    def _dispatch(self, kind, spots=()):
        points = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(spots)]
        self._devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
