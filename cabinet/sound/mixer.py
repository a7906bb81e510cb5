"""Turns cues and ambience into blocks of stereo sound. It has no clock: time passes as blocks are taken."""

import random
from collections import Counter
from dataclasses import dataclass

import numpy as np

from cabinet.play.cues import Ambience, Cue
from cabinet.sound.effects import RECIPES, Clip
from cabinet.sound.game_sounds import GameSounds
from cabinet.sound.messages import Levels
from cabinet.sound.synth import FULL_SCALE, RATE, Samples, Track, frames, gain, pan_gains, to_track

BLOCK = 480
BLOCK_S = BLOCK / RATE
FADE_IN_S = 1.5
FADE_OUT_S = 0.4
LOOP_FADE_S = 0.08
HUSH_S = 5.0
"""How long a result keeps the theme off, unless another is asked for."""
CEILING = gain(-1)
_RECOVERY = gain(20 * BLOCK_S)
"""The limiter lets go at 20 dB a second."""
_RAMP = (np.arange(1, BLOCK + 1, dtype=np.float32) / BLOCK)[:, None]


def _at_speed(wave: Samples, speed: float) -> Samples:
    """`np.interp` would search for each place, and take a third of a block over a fanfare."""
    places = np.arange(0, len(wave) - 1, speed)
    before = places.astype(np.intp)
    return wave.take(before) + np.diff(wave).take(before, mode="clip") * (places - before).astype(np.float32)


class _Gain:
    """Slides to each new value over one block, since a jump would click."""

    def __init__(self) -> None:
        self.value = 0.0

    def toward(self, value: float) -> Samples | np.float32:
        before, self.value = self.value, value
        if value == before:
            return np.float32(value)
        return np.asarray(before + (value - before) * _RAMP, np.float32)


@dataclass(slots=True)
class _Voice:
    stereo: Samples
    position: int
    """Negative while it waits for its turn."""

    def add_to(self, bus: Samples) -> bool:
        """False once it has ended."""
        part = self.stereo[max(self.position, 0) : max(self.position + BLOCK, 0)]
        bus[max(-self.position, 0) :][: len(part)] += part
        self.position += BLOCK
        return self.position < len(self.stereo)


class _Deck:
    """Repeats a track behind a fader. Two that fade in and out together keep their power."""

    def __init__(self, track: Track) -> None:
        self.fader = 0.0
        self._track = track
        self._position = 0
        self._step = 0.0
        self._gain = _Gain()

    def fade_in(self, seconds: float) -> None:
        self._step = BLOCK_S / seconds

    def fade_out(self, seconds: float) -> None:
        self._step = min(self._step, -BLOCK_S / seconds)

    def add_to(self, bus: Samples, level: float) -> bool:
        """False once it has faded out."""
        self.fader = min(max(self.fader + self._step, 0.0), 1.0)
        if self.fader or self._gain.value:
            part = self._track.take(np.arange(self._position, self._position + BLOCK), axis=0, mode="wrap")
            self._position = (self._position + BLOCK) % len(self._track)
            bus += part * self._gain.toward(np.sin(self.fader * np.pi / 2) * level / FULL_SCALE)
        return self.fader > 0


class _Limiter:
    """Holds each block back for one turn, so it can turn down smoothly before a peak arrives."""

    def __init__(self) -> None:
        self._held: Samples = np.zeros((BLOCK, 2), np.float32)
        self._gain = _Gain()
        self._gain.value = self._allowed = 1.0

    def process(self, block: Samples) -> Samples:
        allowed = CEILING / max(float(np.abs(block).max()), CEILING)
        out = self._held * self._gain.toward(min(allowed, self._allowed, self._gain.value * _RECOVERY))
        self._held, self._allowed = block, allowed
        return out


class Mixer:
    def __init__(self, levels: Levels, seed: int | None = None) -> None:
        self.levels = levels
        self.theme: str | None = None
        """The theme that is playing or fading in."""
        self._ambience = Ambience()
        self._random = random.Random(seed)
        self.effects: dict[str, Clip] = {effect: recipe.clip() for effect, recipe in RECIPES.items()}
        self._plays = Counter[str]()
        self._loops: dict[str, _Deck] = {}
        self._voices: list[_Voice] = []
        self._music: list[_Deck] = []
        self._frame = 0
        self._free_at: dict[str, int] = {}
        self._hushed_until = 0
        self._effects_gain = _Gain()
        self._volume = _Gain()
        self._limiter = _Limiter()

    @property
    def voices(self) -> int:
        return len(self._voices)

    @property
    def awaited_theme(self) -> str | None:
        """The theme that should be playing and is not. Hand it to `start_theme`."""
        wanted = self._ambience.theme
        return wanted if wanted != self.theme and self._frame >= self._hushed_until else None

    def add(self, sounds: GameSounds) -> None:
        self.effects |= sounds.effects
        for loop, clip in sounds.loops.items():
            self._loops[loop] = _Deck(to_track(clip.wave[:, None] * pan_gains(0)))
        self.set_ambience(self._ambience)

    def set_ambience(self, ambience: Ambience) -> None:
        if ambience.theme != self._ambience.theme:
            self._hushed_until = 0
        if ambience.theme is None:
            self._end_music(FADE_OUT_S)
        for loop, deck in self._loops.items():
            (deck.fade_in if loop in ambience.loops else deck.fade_out)(LOOP_FADE_S)
        self._ambience = ambience

    def start_theme(self, track: Track | None) -> None:
        """Cross over to the awaited theme, or to silence if there is no track for it."""
        self._end_music(FADE_IN_S)
        self.theme = self._ambience.theme
        if track is not None:
            self._music.append(_Deck(track))
            self._music[-1].fade_in(FADE_IN_S)

    def play(self, cue: Cue) -> None:
        wait_s = 0.0
        if cue.ends_music:
            self._end_music(FADE_OUT_S)
            self._hushed_until = self._frame + frames(HUSH_S)
            wait_s = FADE_OUT_S * max((deck.fader for deck in self._music), default=0)
        clip = self.effects.get(cue.effect)
        if clip is None or self._frame < self._free_at.get(cue.effect, 0):
            return
        self._free_at[cue.effect] = self._frame + frames(clip.gap_s)
        step = clip.steps[self._plays[cue.effect] % len(clip.steps)]
        self._plays[cue.effect] += 1
        cents = 100 * step + self._random.uniform(-clip.cents, clip.cents)
        retuned = _at_speed(clip.wave, 2 ** (cents / 1200))
        stereo = np.column_stack([retuned * side for side in pan_gains(cue.pan)])
        self._voices.append(_Voice(stereo, -frames(wait_s)))

    def next_block(self) -> Samples:
        levels = self.levels
        block = np.zeros((BLOCK, 2), np.float32)
        self._voices = [voice for voice in self._voices if voice.add_to(block)]
        block *= self._effects_gain.toward(gain(levels.effects_db))
        for deck in self._loops.values():
            deck.add_to(block, gain(levels.loops_db))
        self._music = [deck for deck in self._music if deck.add_to(block, gain(levels.music_db))]
        self._frame += BLOCK
        volume = levels.attract if self._ambience.attract else levels.playing
        return self._limiter.process(block) * self._volume.toward(volume)

    def _end_music(self, seconds: float) -> None:
        self.theme = None
        for deck in self._music:
            deck.fade_out(seconds)
