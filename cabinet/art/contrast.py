"""Luminance and contrast as WCAG 2 defines them, and moving a colour until it has enough."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from cabinet.graphics.geometry import WHITE, Colour, mixed

_WEIGHTS = (0.2126, 0.7152, 0.0722)
_FLARE = 0.05
_BLACK: Colour = (0.0, 0.0, 0.0, 1.0)


def luminance(colour: Colour) -> float:
    return sum(weight * _linear(value) for weight, value in zip(_WEIGHTS, colour, strict=False))


def luminances(pixels: NDArray[np.uint8]) -> NDArray[np.float32]:
    """Of each RGB or RGBA pixel."""
    linear = np.array([_linear(value / 255) for value in range(256)], np.float32)
    light: NDArray[np.float32] = linear[pixels[..., :3]] @ np.array(_WEIGHTS, np.float32)
    return light


def contrast(one: float | NDArray[np.float32], other: float) -> NDArray[np.float64]:
    """Between luminances, from 1 to 21."""
    ratio: NDArray[np.float64] = (np.maximum(one, other) + _FLARE) / (np.minimum(one, other) + _FLARE)
    return ratio


def darkened(colour: Colour, most: float) -> Colour:
    """The same hue, with at most this luminance."""
    return _moved(colour, _BLACK, lambda it: luminance(it) <= most)


def lightened(colour: Colour, least: float) -> Colour:
    """The same hue, with at least this luminance. It is made paler only if brighter is not enough."""

    def enough(it: Colour) -> bool:
        return luminance(it) >= least

    brightest = at_full_strength(colour)
    return _moved(colour, brightest, enough) if enough(brightest) else _moved(brightest, WHITE, enough)


def at_full_strength(colour: Colour) -> Colour:
    red, green, blue, _ = colour
    return (red / top, green / top, blue / top, 1.0) if (top := max(red, green, blue)) else WHITE


def _moved(start: Colour, end: Colour, enough: Callable[[Colour], bool]) -> Colour:
    if enough(start):
        return start
    too_little, plenty = 0.0, 1.0
    for _ in range(12):
        share = (too_little + plenty) / 2
        too_little, plenty = (too_little, share) if enough(mixed(start, end, share)) else (share, plenty)
    return mixed(start, end, plenty)


def _linear(value: float) -> float:
    return value / 12.92 if value <= 0.04045 else float(((value + 0.055) / 1.055) ** 2.4)
