"""The venue's colours and logo on the pad, in Chromium."""

import io

import numpy as np
from PIL import Image

from cabinet.core.paths import Home
from cabinet.phones.look import PadLook
from cabinet.runtime.operator_assets import OperatorAssets
from cabinet.settings.values import build
from tests.phones.host import until


def test_the_pad_has_the_logo_and_the_colours_and_the_seat_keeps_its_own(host, handset, tmp_path):
    Image.new("RGB", (200, 50), "magenta").save(tmp_path / "logo.png")
    settings = build({"look.logo": str(tmp_path / "logo.png"), "look.card_colour": "#002000"})
    assets = OperatorAssets(Home.at(tmp_path), settings)
    assets.wait()

    def pixels_of(colour):
        shot = np.asarray(Image.open(io.BytesIO(handset.page.screenshot())).convert("RGB"))
        return (shot == colour).all(axis=2).sum()

    with host.between_frames() as phones:
        phones.set_look(assets.pad_look)
    try:
        handset.open(host.url)
        until(lambda: pixels_of((255, 0, 255)) > 5000)
        assert pixels_of((0, 0x20, 0)) > 5000
        assert pixels_of((0xF0, 0xE4, 0x42)) > 5000
    finally:
        with host.between_frames() as phones:
            phones.set_look(PadLook())
