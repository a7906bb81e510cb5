"""`cabinet simulate`."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import islice
from statistics import fmean, pstdev
from typing import Annotated, Any

import typer

from cabinet.core.errors import CabinetError
from cabinet.play.game import AnyGame, Outcome
from cabinet.play.registry import installed_games
from cabinet.play.rounds import Round
from cabinet.replays.simulation import bot_rounds

app = typer.Typer()


@app.command()
def simulate(
    name: Annotated[str, typer.Argument(metavar="GAME", help=f"One of {', '.join(installed_games())}.")],
    rounds: Annotated[int, typer.Option(min=1, max=100_000, help="How many rounds to play.")] = 100,
    seed: Annotated[int, typer.Option(help="The same seed gives the same rounds.")] = 0,
    level: Annotated[int, typer.Option(min=1, help="Each round has another board of this level.")] = 1,
    as_json: Annotated[bool, typer.Option("--json", help="Print a line of JSON for each round.")] = False,
) -> None:
    """Play rounds of full-strength bots under the default rules, without drawing."""
    game = installed_games().get(name.strip().lower())
    if game is None:
        raise CabinetError(f"there is no game {name!r}: choose from {', '.join(installed_games())}")
    settings = game.settings_type()
    if level > (highest := game.highest_level(settings)):
        raise CabinetError(f"{game.name} has no level {level}: its highest is {highest}")
    played = (round_ for round_, _ in islice(bot_rounds(game, settings, seed, level), rounds))
    if as_json:
        for round_ in played:
            typer.echo(json.dumps(game.summary(round_)))
    else:
        typer.echo(f"{game.name}, seed {seed}, rounds: {rounds}")
        _print_statistics(game, played)


def _print_statistics(game: AnyGame, played: Iterable[Round]) -> None:
    columns: dict[str, list[Any]] = defaultdict(list)
    wins: Counter[int] = Counter()
    for round_ in played:
        wins[round_.ranking()[0]] += 1
        for name, value in game.summary(round_).items():
            columns[name].append(value)
    for name, values in columns.items():
        typer.echo(f"{name}: {_described(values)}")
    if game.outcome is Outcome.RANKED:
        shares = (f"seat {seat} {count / wins.total():.0%}" for seat, count in sorted(wins.items()))
        typer.echo(f"wins: {', '.join(shares)}")


def _described(values: list[Any]) -> str:
    if isinstance(values[0], bool):
        return f"{fmean(values):.0%}"
    if isinstance(values[0], list):
        values = [each for value in values for each in value]
    return f"mean {fmean(values):.1f} ± {pstdev(values):.1f}, from {min(values):g} to {max(values):g}"
