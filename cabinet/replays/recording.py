"""Records a round's commands, and plays them back. `docs/developers/replays.md` describes the file."""

import gzip
import json
import struct
import zlib
from bisect import bisect
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict
from itertools import chain, groupby, repeat
from pathlib import Path
from typing import Annotated, Any, cast

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from cabinet.core.errors import CabinetError
from cabinet.core.files import locked, write_atomically
from cabinet.core.section import Section
from cabinet.play.command import SEATS, TICKS_PER_S, Command
from cabinet.play.game import AnyGame
from cabinet.play.rounds import Setup

FORMAT = 1
MOST_FILES = 20
MOST_TICKS = 6 * 60 * TICKS_PER_S
LARGEST = 10 << 20
"""Unpacked bytes: enough for `MOST_TICKS` in which every number changes in every tick."""
_MOST_LISTS = MOST_TICKS * SEATS + 1000
_SUFFIX = ".json.gz"
_COMMAND = struct.Struct("<dd?dd")

_Seat = Annotated[int, Field(ge=0, lt=SEATS)]
_Pixels = Annotated[int, Field(gt=0, le=1 << 16)]
_Run = tuple[Annotated[int, Field(gt=0)], float, float, bool, float, float]
"""How many ticks a command lasts, then its move, action and look."""


class _Model(BaseModel):
    # A NaN in a command may be the very fault that the file was saved for.
    model_config = ConfigDict(frozen=True, defer_build=True, ser_json_inf_nan="constants")


class _Header(_Model):
    format: int


class _Setup(_Model):
    seed: int
    screen: tuple[_Pixels, _Pixels]
    seats: Annotated[tuple[_Seat, ...], Field(min_length=1, max_length=SEATS)]
    lead: _Seat
    pace: Annotated[float, Field(gt=0, le=10)]
    level: Annotated[int, Field(ge=1)] = 1
    level_seed: int = 0


class Replay(_Header):
    game: Annotated[str, Field(max_length=40)]
    rules_version: int
    setup: _Setup
    settings: dict[str, Any]
    scores: Annotated[tuple[int, ...], Field(max_length=SEATS, fail_fast=True)]
    """As they stood when the file was saved."""
    commands: Annotated[
        tuple[Annotated[list[_Run], Field(fail_fast=True)], ...], Field(min_length=SEATS, max_length=SEATS)
    ]
    people: Annotated[
        tuple[Annotated[list[int], Field(fail_fast=True)], ...], Field(min_length=SEATS, max_length=SEATS)
    ] = ([],) * SEATS
    """For each seat, the ticks at which a person took it and left it, by turns."""
    arrivals: Annotated[list[tuple[int, _Seat, _Seat]], Field(fail_fast=True)] = []
    """Each latecomer's tick, seat and spot."""

    def round_setup(self) -> Setup:
        return Setup(**self.setup.model_dump())

    def ticks(self) -> Iterator[tuple[Command, ...]]:
        spots = [{tick: spot for tick, who, spot in self.arrivals if who == seat} for seat in range(SEATS)]
        return zip(*map(_expanded, self.commands, self.people, spots), strict=True)


class Recording:
    """A round that goes on past `MOST_TICKS` keeps its beginning."""

    def __init__(self, game: AnyGame, settings: Section, setup: Setup) -> None:
        self._game = game
        self._settings = settings
        self._setup = setup
        self._tracks = [bytearray() for _ in range(SEATS)]
        self._people: tuple[list[int], ...] = tuple([] for _ in range(SEATS))
        self._arrivals: list[tuple[int, int, int]] = []

    def add(self, commands: Sequence[Command]) -> None:
        """Call it before the round's `step`, so that a tick that fails is in the file."""
        if (tick := len(self._tracks[0]) // _COMMAND.size) < MOST_TICKS:
            for seat, ((across, down), action, (yaw, pitch), person, spot) in enumerate(commands):
                self._tracks[seat] += _COMMAND.pack(across, down, action, yaw, pitch)
                if person != len(self._people[seat]) % 2:
                    self._people[seat].append(tick)
                if spot is not None:
                    self._arrivals.append((tick, seat, spot))

    def save(self, folder: Path, scores: Sequence[int]) -> Path:
        """Write the file, and delete the oldest beyond `MOST_FILES`. This waits for the disk."""
        replay = Replay(
            format=FORMAT,
            game=self._game.name,
            rules_version=self._game.rules_version,
            setup=_Setup(**asdict(self._setup)),
            settings=self._settings.model_dump(mode="json"),
            scores=tuple(scores),
            commands=tuple(map(_runs, self._tracks)),
            people=self._people,
            arrivals=self._arrivals,
        )
        packed = gzip.compress(replay.model_dump_json().encode(), compresslevel=6, mtime=0)
        try:
            with locked(folder):
                # Numbered, not dated: a Pi's clock may be wrong or jump.
                older = _numbered_files(folder)
                path = folder / f"{older[-1][0] + 1 if older else 1:06}-{replay.game}{_SUFFIX}"
                write_atomically(path, packed)
                for _, stale in older[: 1 - MOST_FILES]:
                    stale.unlink(missing_ok=True)
        except OSError as error:
            raise CabinetError(f"the replay could not be saved in {folder}: {error.strerror}") from error
        return path


def load(path: Path) -> Replay:
    contents = _parsed(path)
    try:
        if (version := _Header.model_validate(contents).format) != FORMAT:
            raise CabinetError(f"{path} is in replay format {version}, and this version reads only {FORMAT}")
        replay = Replay.model_validate(contents)
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"])) or "its contents"
        raise CabinetError(f"{path} is damaged or is not a replay ({where}: {first['msg']})") from error
    lengths = {sum(run[0] for run in runs) for runs in replay.commands}
    if max(lengths) > MOST_TICKS:
        raise CabinetError(f"{path} is too long for a replay: the limit is {MOST_TICKS} ticks")
    if len(lengths) > 1:
        raise CabinetError(f"{path} is damaged: its seats have different numbers of ticks")
    return replay


def _parsed(path: Path) -> object:
    try:
        with gzip.open(path) as file:
            text = file.read(LARGEST + 1)
        # Empty lists take twenty times the room once they are parsed.
        if len(text) > LARGEST or text.count(b"[") + text.count(b"{") > _MOST_LISTS:
            limits = f"{LARGEST >> 20} MiB, unpacked, and {MOST_TICKS} ticks"
            raise CabinetError(f"{path} is too large for a replay: the limits are {limits}")
        return json.loads(text)
    except (gzip.BadGzipFile, EOFError, zlib.error, ValueError, RecursionError) as error:
        raise CabinetError(f"{path} is damaged or is not a replay ({error})") from error
    except OSError as error:
        raise CabinetError(f"cannot read {path}: {error.strerror}") from error


def _runs(track: bytearray) -> list[_Run]:
    commands = (track[start : start + _COMMAND.size] for start in range(0, len(track), _COMMAND.size))
    return [cast(_Run, (len(list(same)), *_COMMAND.unpack(packed))) for packed, same in groupby(commands)]


def _expanded(runs: list[_Run], changes: list[int], spots: dict[int, int]) -> Iterator[Command]:
    each_tick = chain.from_iterable(repeat(run, run[0]) for run in runs)
    for tick, (_, x, y, action, yaw, pitch) in enumerate(each_tick):
        yield Command((x, y), action, (yaw, pitch), bisect(changes, tick) % 2 == 1, spots.get(tick))


def _numbered_files(folder: Path) -> list[tuple[int, Path]]:
    """Oldest first. A file that somebody has renamed to keep is left out."""
    files = []
    for path in folder.glob(f"{'[0-9]' * 6}*-*{_SUFFIX}"):
        with suppress(ValueError):
            files.append((int(path.name.partition("-")[0]), path))
    return sorted(files)
