"""Each check plays a game under its default settings, and yields what is wrong."""

import re
import tempfile
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from functools import partial
from itertools import cycle, product
from pathlib import Path
from typing import Any

from cabinet.art.stage import Player, Stage
from cabinet.graphics.canvas import Canvas
from cabinet.graphics.shaping import missing_letters
from cabinet.graphics.window import Mode, Window
from cabinet.kit.conformance.counters import Counters
from cabinet.kit.conformance.measures import SIZES, flashes, text_faults
from cabinet.kit.conformance.trial import KINDS, LONGEST_ROUND_S, Trial
from cabinet.play.command import TICK_S
from cabinet.play.controls import InputKind
from cabinet.play.cues import Effect
from cabinet.play.game import AnyGame
from cabinet.play.phrases import FALLBACK, built_in_languages, game_phrases
from cabinet.play.rounds import COUNT_IN_S, Phase, Round, Strength
from cabinet.play.words import Words, gaps
from cabinet.replays.recording import Recording, load
from cabinet.sound.game_sounds import render

Check = Callable[[AnyGame], Iterator[str]]

MOST_PAINTED = 3.5
"""How many times over a game's frame may paint the screen, which leaves a Pi 4 time for the cabinet's own."""
MOST_FLASHES = 3
_OPENING_S = COUNT_IN_S + 3


def same_seed_same_round(game: AnyGame) -> Iterator[str]:
    for (first, seconds), (second, _) in zip(_every_company(game), _every_company(game), strict=True):
        one, other = (
            [(commands, _state(game, it.round, events)) for commands, events in it.ticks(seconds)]
            for it in (first, second)
        )
        if one != other:
            yield f"{first.name}: two rounds differ"


def replays_match(game: AnyGame) -> Iterator[str]:
    for trial, seconds in _every_company(game):
        recording, states = Recording(game, trial.settings, trial.setup), []
        for commands, events in trial.ticks(seconds):
            recording.add(commands)
            states.append(_state(game, trial.round, events))
        with tempfile.TemporaryDirectory() as folder:
            replay = load(recording.save(Path(folder), trial.round.scores))
        again = game.new_round(game.settings_type.model_validate(replay.settings), replay.round_setup())
        if states != [_state(game, again, again.step(commands)) for commands in replay.ticks()]:
            yield f"{trial.name}: the replay differs. Does a bot or pilot touch the round or its random?"


def bots_finish(game: AnyGame) -> Iterator[str]:
    for strength, size in zip(Strength, SIZES, strict=False):
        trial = Trial(game, screen=size, strength=strength)
        if [trial.round.phase for _ in trial.ticks()][-1] is not Phase.OVER:
            yield f"{trial.name}: the round is not over after {LONGEST_ROUND_S} s"


def sounds_exist(game: AnyGame) -> Iterator[str]:
    sounds = render({game.name: game.package})
    yield from sounds.faults
    for trial in Trial(game), Trial(game, game.players.most, InputKind.FACE):
        for _, events in trial.ticks():
            effects = {cue.effect for event in events if (cue := game.cue(trial.round, event))}
            missing = (effects - {*Effect, *sounds.effects}) | ({*game.loops(trial.round)} - {*sounds.loops})
            yield from (f"there is no sound {name!r}" for name in missing)


def words_are_complete(game: AnyGame) -> Iterator[str]:
    languages = game_phrases(game.folder)
    asked = {lesson.words for kind in KINDS for lesson in (*game.lessons(kind), *game.practice(kind))}
    asked |= {game.consent_phrase} if game.consent_phrase else set()
    yield from (f"there is no phrase {key}" for key in asked - {*Words().phrases})
    for code, phrases in languages.items():
        for key in gaps(phrases, languages[FALLBACK], code):
            yield f"words/{code}.toml needs {key}, with the same blanks as in English"
        for key in (key for key, text in phrases.items() if missing_letters(text)):
            yield f"words/{code}.toml: the fonts lack a letter of {key}"


def text_fits(game: AnyGame) -> Iterator[str]:
    english, most = Words(), game.players.most
    languages = [Words(code) for code in built_in_languages()]
    seconds = cycle([*languages, None])
    # Bots alone reach the screens of a game that is going well.
    companies = [*product(SIZES, {1, most}), *product(SIZES[:1], range(2, most)), *product(SIZES[:2], [0])]
    with closing(Window(Mode.HEADLESS)) as window:
        canvas = window.canvas
        for (size, people), kind in zip(companies, cycle(KINDS)):
            trial, seen = Trial(game, people, kind, size), set()
            # The layout depends on the screen's shape alone.
            for stage, draw in _frames(trial, canvas, (size[0] // 4, size[1] // 4)):
                if trial.round.tick % 45 != 20:
                    continue
                stage.words, stage.second_words = english, None
                yield from _text_faults(trial, canvas, draw)
                # Most frames say what an earlier one did, so only new ones are tried in every language.
                layout = frozenset(re.sub(r"\d", "0", text) for text, _ in canvas.written or ())
                for stage.words in languages if layout not in seen else ():
                    stage.second_words = next(seconds)
                    yield from _text_faults(trial, canvas, draw)
                seen.add(layout)


def nothing_flashes(game: AnyGame) -> Iterator[str]:
    with closing(Window(Mode.HEADLESS)) as window:
        for trial in _wide_and_tall(game):
            frames, (width, height) = [], trial.setup.screen
            for _, draw in _frames(trial, window.canvas, (width // 20, height // 20)):
                # 20 frames a second, unevenly, so that no strobe hides between them.
                if trial.round.tick % 9 in (0, 3, 5):
                    _finished(draw, window.canvas)
                    frames.append(window.canvas.read()[..., :3].copy())
            if (count := flashes(frames, 20)) > MOST_FLASHES:
                yield f"{trial.name}: {count:g} flashes in a second, and the limit is {MOST_FLASHES}"


def painting_is_in_budget(game: AnyGame) -> Iterator[str]:
    counters = Counters("V3D 4.2")
    with counters.installed(), closing(Window(Mode.HEADLESS)) as window:
        for trial in _wide_and_tall(game):
            width, height = trial.setup.screen
            frames = [
                counters.count(partial(_finished, draw, window.canvas), coarseness=8)
                for _, draw in _frames(trial, window.canvas, (width, height))
                if trial.round.tick % 90 == 20
            ]
            times = max(sum(it.fragments for it in frame.draws) for frame in frames) / (width * height)
            if times > MOST_PAINTED:
                yield f"{trial.name}: a frame paints the screen {times:.1f} times, of {MOST_PAINTED} allowed"


CHECKS: list[Check] = [
    *(same_seed_same_round, replays_match, bots_finish, sounds_exist),
    *(words_are_complete, text_fits, nothing_flashes, painting_is_in_budget),
]


def faults_of(check: Check, game: AnyGame) -> list[str]:
    try:
        return list(dict.fromkeys(check(game)))
    except Exception:  # noqa: BLE001
        return [traceback.format_exc()]


def _every_company(game: AnyGame) -> Iterator[tuple[Trial, float]]:
    """Whole rounds of bots and of one face, and the opening for each kind of input and number of players."""
    yield Trial(game), LONGEST_ROUND_S
    for kind, people in product(KINDS, range(1, game.players.most + 1)):
        yield (
            Trial(game, people, kind),
            LONGEST_ROUND_S if (kind, people) == (InputKind.FACE, 1) else _OPENING_S,
        )


def _wide_and_tall(game: AnyGame) -> list[Trial]:
    return [Trial(game, game.players.most, InputKind.BUTTONS), Trial(game, screen=SIZES[1])]


def _state(game: AnyGame, round_: Round, events: Sequence[Any]) -> object:
    return round_.phase, round_.won, tuple(round_.scores), [(type(it), game.cue(round_, it)) for it in events]


def _frames(
    trial: Trial, canvas: Canvas, pixels: tuple[int, int]
) -> Iterator[tuple[Stage, Callable[[], None]]]:
    """After each tick, a function that lays its frame out."""
    canvas.begin(pixels)
    stage = Stage(canvas, Words(), players={seat: Player(kind) for seat, kind in trial.people.items()})
    view = trial.game.view(trial.settings, stage)

    def draw() -> None:
        canvas.begin(pixels)
        stage.backdrop.update(None, [], shown=False, seconds=TICK_S)
        view.draw(trial.round, stage)

    for _, events in trial.ticks():
        stage.time_s += TICK_S
        view.notice(trial.round, events, stage)
        yield stage, draw


def _text_faults(trial: Trial, canvas: Canvas, draw: Callable[[], None]) -> list[str]:
    canvas.written = []
    draw()
    return [f"{trial.name}: {fault}" for fault in text_faults(canvas)]


def _finished(draw: Callable[[], None], canvas: Canvas) -> None:
    draw()
    canvas.finish()
