"""Evens out coloured light, in which the networks lose faces and misplace lips."""

import cv2
import numpy as np

from cabinet.vision.frames import Pixels

_ORDINARY = (1.2, 1.0, 0.85)
"""The mix of red, green and blue in a picture taken by warm room light."""
_CAST = (0.45, 0.7)
"""How far the weakest colour falls short of the strongest when evening out begins, and when it is total."""
_COLOUR_KEPT = 0.35
"""Raising the weak colours raises their noise, which reads as parted lips. Without any, faces are lost."""
_SAMPLES = 12


def evened(rgba: cv2.typing.MatLike) -> Pixels:
    """An RGB copy. In strongly coloured light it is mostly a warm monochrome, made of the strong colours."""
    rgb = cv2.cvtColor(rgba, cv2.COLOR_RGBA2RGB)
    levels = cv2.mean(cv2.resize(rgb, (_SAMPLES, _SAMPLES), interpolation=cv2.INTER_NEAREST))[:3]
    strengths = [(level + 1) / usual for level, usual in zip(levels, _ORDINARY, strict=True)]
    share = (1 - min(strengths) / max(strengths) - _CAST[0]) / (_CAST[1] - _CAST[0])
    if share > 0:
        share = min(share, 1.0)
        monochrome = np.outer(_ORDINARY, levels) / sum(levels)
        balanced = np.diag(monochrome @ levels / np.add(levels, 1))
        even = _COLOUR_KEPT * balanced + (1 - _COLOUR_KEPT) * monochrome
        rgb = cv2.transform(rgb, share * even + (1 - share) * np.eye(3))
    return np.asarray(rgb)
