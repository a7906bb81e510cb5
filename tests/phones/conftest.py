import shutil
from contextlib import closing

import pytest
from playwright.sync_api import sync_playwright

from cabinet.phones.messages import PadScreen
from cabinet.play.words import Words
from tests.phones.browser import Handset
from tests.phones.host import Host, until


@pytest.fixture(scope="module")
def _shared_host():
    with closing(Host()) as host:
        yield host


@pytest.fixture
def host(_shared_host):
    host = _shared_host
    with host.between_frames() as phones:
        phones.apply(host.settings, Words())
        host.screen, host.score, host.player = PadScreen("round", "chomp"), 0, {}
    host.empty()
    until(lambda: host.url)
    return host


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium")
    assert chromium, "these tests need Debian's chromium, which tools/test installs"
    with sync_playwright() as playwright:
        # Pages come from loopback, and the browser must look nothing else up.
        alone = ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu", *alone])


@pytest.fixture
def handset(browser):
    handset = Handset(browser)
    yield handset
    handset.context.close()
    assert handset.complaints == []
