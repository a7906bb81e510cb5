"""The page itself, in real Chromium at a phone's size."""

from playwright.sync_api import expect

from cabinet.settings.live import in_force
from tests.admin.staff.served import SECRET
from tests.phones.conftest import browser, handset  # noqa: F401

MARKUP = "<img src=x onerror=alert(1)>"


def test_staff_pair_change_the_volume_title_and_language_and_close(invited, handset):  # noqa: F811
    phone = handset.page
    expect.set_options(timeout=60_000)
    phone.route("**/api/health", lambda route: route.fulfill(json={"findings": []}))  # The doctor is slow.
    phone.goto(f"http://127.0.0.1:{invited.port}/#{SECRET}")

    phone.fill("[name='sound.volume']", "35")
    phone.click("#look summary")
    phone.fill("[name='look.title']", MARKUP)
    phone.keyboard.press("Enter")
    expect(phone.locator("#title")).to_have_text(MARKUP)
    phone.select_option("[name='look.language']", "de")
    expect(phone.locator("#close")).to_have_text("Schließen")
    assert phone.evaluate("document.documentElement.scrollWidth") == 390
    phone.click("#close")

    expect(phone.locator("#door-text")).to_contain_text("Kein Zugang")
    assert SECRET not in phone.url
    assert in_force(invited.home).sound.volume == 35
    assert invited.pairing.phase == "closed"
    phone.close()
    # A poll that crosses the closing is refused, which the browser reports.
    handset.complaints[:] = [it for it in handset.complaints if "403" not in str(it)]
