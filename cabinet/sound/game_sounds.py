"""Renders the games' recipes in a passing process, so that the sound process never loads a game's code."""

import json
import pickle
import signal
import subprocess
import sys
from collections.abc import Mapping
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from importlib import import_module
from importlib.util import find_spec
from typing import Any

import numpy as np

from cabinet.sound.effects import Clip, Recipe

RENDER_LIMIT_S = 60


@dataclass(slots=True)
class GameSounds:
    effects: dict[str, Clip] = field(default_factory=dict)
    loops: dict[str, Clip] = field(default_factory=dict)
    faults: list[str] = field(default_factory=list)


def declared(package: str) -> Mapping[str, Any]:
    """The contents of a game's `sounds.py`, which it need not have."""
    return vars(import_module(f"{package}.sounds")) if find_spec(f"{package}.sounds") else {}


def render(packages: Mapping[str, str]) -> GameSounds:
    """`packages` is by game. One whose sounds fail goes without them."""
    sounds = GameSounds()
    for name, package in packages.items():
        try:
            sounds.effects |= _clips(name, declared(package).get("EFFECTS", {}))
            sounds.loops |= _clips(name, declared(package).get("LOOPS", {}))
        except (Exception, SystemExit) as error:  # noqa: BLE001
            sounds.faults.append(f"the sounds of the game {name} cannot be made: {error!r}")
    return sounds


def render_apart(packages: Mapping[str, str]) -> GameSounds:
    command = [sys.executable, "-Pc", f"import {__name__} as it; it.main()", json.dumps(dict(packages))]
    try:
        answer = subprocess.check_output(command, stdin=subprocess.DEVNULL, timeout=RENDER_LIMIT_S)
        sounds: GameSounds = pickle.loads(answer)
    except (OSError, subprocess.SubprocessError, pickle.PickleError, EOFError) as error:
        return GameSounds(faults=[f"the games' sounds cannot be made: {error}"])
    return sounds


def main() -> None:
    # The cabinet may close before the answer is read, and that needs no traceback.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    with redirect_stdout(sys.stderr):
        sounds = render(json.loads(sys.argv[1]))
    pickle.dump(sounds, sys.stdout.buffer)


def _clips(game: str, recipes: Mapping[str, Recipe]) -> dict[str, Clip]:
    clips = {f"{game}.{key}": recipe.clip() for key, recipe in recipes.items()}
    for key, clip in clips.items():
        if clip.wave.ndim != 1 or not np.isfinite(clip.wave).all() or not clip.steps:
            raise ValueError(f"{key} must be one channel that is not silent, with at least one step")
    return clips
