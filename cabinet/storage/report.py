"""Usage, summed up for an operator."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from cabinet.storage.usage import Count, Tally

PLAY_TALLIES = (Tally.VISITS, Tally.ROUNDS, Tally.PLAYERS, Tally.SECONDS)
TUTORIAL_EVENTS = ("started", "finished", "skipped", "dropped")
# In this many presses of one panel, children have tried every button on it.
PRESSES_OF_A_PANEL = 500
PRESSES_OF_THE_CABINET = 5000

Sums = dict[str, int]


@dataclass(slots=True)
class Report:
    """Its fields are those of `cabinet stats --json`."""

    total: Sums = field(default_factory=lambda: dict.fromkeys(PLAY_TALLIES, 0))
    by_day: dict[str, Sums] = field(default_factory=dict)
    by_game: dict[str, Sums] = field(default_factory=dict)
    by_input: dict[str, Sums] = field(default_factory=dict)
    tutorial: Sums = field(default_factory=lambda: dict.fromkeys(TUTORIAL_EVENTS, 0))
    presses: Sums = field(default_factory=dict)
    stuck: Sums = field(default_factory=dict)
    dead: list[str] = field(default_factory=list)


def summarise(counts: Mapping[Count, int], wired: Collection[str]) -> Report:
    """`wired` names the buttons on pins, such as `panel1.a`."""
    report = Report(dead=dead_buttons(counts, wired))
    for (day, tally, game, kind), count in sorted(counts.items()):
        if tally in PLAY_TALLIES[:3] and kind:
            report.by_input.setdefault(kind, dict.fromkeys(PLAY_TALLIES[:3], 0))[tally] += count
        elif tally in PLAY_TALLIES:
            report.total[tally] += count
            for table, name in (report.by_day, day), (report.by_game, game):
                table.setdefault(name, dict.fromkeys(PLAY_TALLIES, 0))[tally] += count
        elif tally in (Tally.PRESSES, Tally.STUCK):
            sums = report.presses if tally == Tally.PRESSES else report.stuck
            sums[kind] = sums.get(kind, 0) + count
        elif (outcome := tally.removeprefix("tutorial_")) in report.tutorial:
            report.tutorial[outcome] += count
    return report


def dead_buttons(counts: Mapping[Count, int], wired: Collection[str]) -> list[str]:
    """Buttons that have been silent while their neighbours were busy.

    A whole panel falls silent when its ground wire comes off. That is judged against the whole cabinet,
    and only for a panel that once worked, since the default pins may have nothing on them.
    """
    days = defaultdict[str, Counter[str]](Counter)
    for what, count in counts.items():
        if what.tally == Tally.PRESSES and "." in what.input:
            days[what.day][what.input] += count
    newest_first = [days[day] for day in sorted(days, reverse=True)]
    ever = {name for presses in newest_first for name, count in presses.items() if count > 0}
    on_pads = {name for name in ever if name.startswith("pad")}
    dead = []
    for button in sorted({name for name in wired if "." in name} | on_pads):
        panel = button.partition(".")[0] + "."
        worked = button in wired and any(name.startswith(panel) for name in ever)
        if _silent(button, panel, PRESSES_OF_A_PANEL, newest_first) or (
            worked and _silent(panel, "", PRESSES_OF_THE_CABINET, newest_first)
        ):
            dead.append(button)
    return dead


def _silent(suspect: str, neighbours: str, enough: int, newest_first: list[Counter[str]]) -> bool:
    """Both are the starts of buttons' names."""
    heard = 0
    for presses in newest_first:
        if any(name.startswith(suspect) for name in presses):
            return False
        heard += sum(count for name, count in presses.items() if name.startswith(neighbours))
        if heard >= enough:
            return True
    return False
