"""A picture of what the cutter heard and where it cut."""

import io

import numpy as np
from PIL import Image, ImageDraw, ImageFont, ImageOps

from cabinet.music.cutter.features import Curve
from cabinet.music.cutter.plan import Plan
from cabinet.music.cutter.pulse import FASTEST_BPM, SLOWEST_BPM
from cabinet.sound.synth import Samples, frames

_WIDTH, _MARGIN, _PANEL_HEIGHT, _GAP = 1400, 40, 170, 70
_PAPER, _PANEL, _INK, _FAINT, _CHOSEN = "#14112b", "#201c40", "#e8e6ff", "#8781bd", "#ffd23f"


class _Panel:
    """Takes places from 0 to 1, rightward and upward."""

    def __init__(self, image: Image.Image, row: int, title: str) -> None:
        self.corner = (_MARGIN, _GAP + row * (_PANEL_HEIGHT + _GAP))
        self._draw = ImageDraw.Draw(image)
        self._draw.rectangle((self._point(0, 1), self._point(1, 0)), _PANEL)
        self._draw.text(self._point(0, 1.05), title, _INK, ImageFont.load_default(19), "ld")

    def curve(self, heights: Curve | Samples) -> None:
        places = zip(np.linspace(0, 1, len(heights)), heights, strict=True)
        self._draw.line([self._point(x, y) for x, y in places], _INK, 2)

    def post(self, x: float, height: float, colour: str, width: int = 2) -> None:
        self._draw.line((self._point(x, 0), self._point(x, height)), colour, width)

    def label(self, x: float, text: str) -> None:
        self._draw.text(self._point(x, -0.03), text, _FAINT, ImageFont.load_default(14), "ma")

    def _point(self, x: float, y: float) -> tuple[float, float]:
        return self.corner[0] + x * _WIDTH, self.corner[1] + (1 - y) * _PANEL_HEIGHT


def draw_analysis(plan: Plan, heard: Samples) -> bytes:
    image = Image.new("RGB", (_WIDTH + 2 * _MARGIN, 4 * (_PANEL_HEIGHT + _GAP) + _MARGIN), _PAPER)
    _draw_source(image, plan)
    _draw_seams(image, plan)
    _draw_tempo(image, plan)
    _draw_wrap(image, heard)
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


def _draw_source(image: Image.Image, plan: Plan) -> None:
    panel = _Panel(image, 0, f"The source, its bar lines, and the loop of {plan.length_s:.3f} s")
    spectrum, seconds = plan.features.spectrum, plan.features.seconds
    grey = Image.fromarray((spectrum.T[::-1] / spectrum.max() * 255).astype(np.uint8))
    image.paste(
        ImageOps.colorize(grey.resize((_WIDTH, _PANEL_HEIGHT)), _PAPER, _INK, "#b0408f"), panel.corner
    )
    for downbeat in plan.downbeats:
        panel.post(downbeat / seconds, 0.12, _PAPER)
    for edge_s in (plan.downbeat, plan.downbeat + plan.length_s):
        panel.post(edge_s / seconds, 1, _CHOSEN, 3)
    for second in range(0, int(seconds), 5 * int(seconds // 100 + 1)):
        panel.label(second / seconds, f"{second} s")


def _draw_seams(image: Image.Image, plan: Plan) -> None:
    panel = _Panel(
        image, 1, f"How well the seam matches from each downbeat: {plan.matches[plan.downbeat]:.2f} at best"
    )
    for start_s, match in plan.matches.items():
        colour = _CHOSEN if start_s == plan.downbeat else _FAINT
        panel.post(start_s / plan.features.seconds, max(match, 0.01), colour, 6)


def _draw_tempo(image: Image.Image, plan: Plan) -> None:
    def place(bpm: float) -> float:
        return float(np.log(bpm / SLOWEST_BPM) / np.log(FASTEST_BPM / SLOWEST_BPM))

    metre = plan.metre
    panel = _Panel(
        image, 2, f"How well each tempo fits: {metre.bpm:.3f} bpm, {metre.beats_per_bar} to the bar"
    )
    for beat_s in plan.tempo.candidates:
        panel.post(place(60 / beat_s), 1, _FAINT, 1)
        panel.label(place(60 / beat_s), f"{60 / beat_s:.1f}")
    panel.post(place(metre.bpm), 1, _CHOSEN, 3)
    strengths = plan.tempo.pulse.strength(60 / np.geomspace(SLOWEST_BPM, FASTEST_BPM, 3 * _WIDTH))
    panel.curve(0.95 * (strengths - strengths.min()) / np.ptp(strengths))


def _draw_wrap(image: Image.Image, heard: Samples) -> None:
    panel = _Panel(image, 3, "The decoded loop's last 10 ms, then its first 10 ms")
    wave = heard.take(np.arange(-frames(0.01), frames(0.01)), axis=0, mode="wrap").mean(axis=1)
    panel.post(0.5, 1, _CHOSEN, 1)
    panel.curve(0.5 + 0.45 * wave / (np.abs(wave).max() + 1e-6))
