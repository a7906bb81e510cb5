"""Makes a venue's logo show on a dark screen, and its background dark enough for text."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFilter

from cabinet.art.contrast import contrast, luminances
from cabinet.art.venue_palette import BRIGHTEST_PICTURE, BRIGHTEST_SKY

_ENOUGH_FOR_A_LOGO = 2.5
_FAINTEST_PERCENT = 5
"""Of a logo's outline. Less than this may be a speck or a shadow."""
_MARGIN = 0.22
_GLINTS_PERCENT = 2
"""Of a background. So few bright pixels are darkened by themselves, and not with the whole picture."""
_SMOOTHING = 3


def visible_logo(logo: Image.Image) -> Image.Image:
    """As it is, or on a white plate if it is dark, or on a grey one if it has dark and light parts."""
    alpha = logo.getchannel("A")
    half = np.asarray(alpha).max() / 2
    solid = alpha.point(lambda value: 255 * (value > half))
    outline = np.asarray(solid) > np.asarray(solid.filter(ImageFilter.MinFilter(3)))
    if not outline.any():
        return logo  # It brings its own ground.
    light = luminances(np.asarray(logo)[outline])

    def shows(ground: float) -> float:
        return float(np.percentile(contrast(light, ground), _FAINTEST_PERCENT))

    if np.percentile(light, _FAINTEST_PERCENT) > BRIGHTEST_SKY and shows(BRIGHTEST_SKY) >= _ENOUGH_FOR_A_LOGO:
        return logo
    greys = {grey: shows(float(luminances(np.full(3, grey, np.uint8)))) for grey in range(255, -1, -5)}
    grey = 255 if greys[255] >= _ENOUGH_FOR_A_LOGO else max(greys, key=greys.__getitem__)
    plated = _on_a_plate(logo.crop(alpha.getbbox()), grey)
    plated.thumbnail((max(logo.size),) * 2, Image.Resampling.LANCZOS)
    return plated


def dimmed_background(picture: Image.Image) -> Image.Image:
    """Opaque, with no pixel brighter than `BRIGHTEST_PICTURE`. A blend of such pixels is never brighter."""
    pixels = np.array(Image.alpha_composite(Image.new("RGBA", picture.size, "black"), picture))
    colours = pixels[..., :3]
    sample = colours[::4, ::4].reshape(-1, 3)
    gain = next(
        gain
        for gain in np.linspace(1, 0, 101)
        if np.percentile(luminances(_scaled(sample, gain)), 100 - _GLINTS_PERCENT) <= BRIGHTEST_PICTURE
    )
    colours[:] = _scaled(colours, gain)
    glints = luminances(colours) > BRIGHTEST_PICTURE
    left = colours[glints]
    while (bright := luminances(left) > BRIGHTEST_PICTURE).any():
        left[bright] = _scaled(left[bright], 0.96)
    colours[glints] = left
    return Image.fromarray(pixels)


def _scaled(colours: NDArray[np.uint8], gain: float) -> NDArray[np.uint8]:
    return (np.arange(256) * gain).astype(np.uint8)[colours]


def _on_a_plate(logo: Image.Image, grey: int) -> Image.Image:
    margin = round(_MARGIN * max(min(logo.size), max(logo.size) / 4)) + 1
    size = (logo.width + 2 * margin, logo.height + 2 * margin)
    shape = Image.new("L", (size[0] * _SMOOTHING, size[1] * _SMOOTHING))
    ImageDraw.Draw(shape).rounded_rectangle((0, 0, *shape.size), margin * _SMOOTHING, fill=255)
    plate = Image.new("RGBA", size, (grey, grey, grey))
    plate.alpha_composite(logo, (margin, margin))
    plate.putalpha(shape.reduce(_SMOOTHING))
    return plate
