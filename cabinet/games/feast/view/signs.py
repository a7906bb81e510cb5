"""The few words of a round, each with a picture of what to do. They stand in for a tutorial."""

from functools import lru_cache
from typing import NamedTuple

from cabinet.games.feast.rules.menu import FINALE_AT_S, Kind
from cabinet.games.feast.rules.round import FeastRound
from cabinet.games.feast.view.layout import Layout
from cabinet.kit import TICK_S, Controls, InputKind, Phase
from cabinet.kit.draw import (
    CREAM,
    GOLD,
    PANEL,
    Area,
    Colour,
    Panel,
    Stage,
    clamped,
    draw_controls,
    draw_count_in,
    line_under,
    oval,
    panel,
    popped_in,
    rgb,
)

_CHEER_S = 1.6
_HINT_DROP = 52.0
_WARNING, _BADGE = rgb(0xFF8A7A), rgb(0x6C78D6)


class _Advice(NamedTuple):
    phrase: str
    """Its blank takes `face` or `hands`."""
    lean: float = 0.0
    chomps_a_second: float = 0.0
    colour: Colour = CREAM


def draw_signs(round_: FeastRound, stage: Stage, layout: Layout, filled_s: float) -> None:
    """`filled_s` is how long ago the meter was filled."""
    banner = layout.meter._replace(y=layout.meter.bottom + (260 if layout.screen.tall else 84), height=160)
    finale_s = round_.played * TICK_S - FINALE_AT_S
    hints_y = banner.bottom + _HINT_DROP
    if round_.phase in (Phase.ENDING, Phase.OVER):
        _cheer(stage, "feast.won" if round_.won else "feast.lost", banner, round_.phase_s)
    elif draw_count_in(stage, round_, banner, "feast.goal"):
        _draw_advice(_Advice("how.{}", 0.7 if round_.count % 2 else -0.7, 1.0), stage, layout.sign)
        # On a wide screen the count and its goal reach down to the faces.
        hints_y = line_under(banner).bottom + _HINT_DROP if layout.screen.tall else layout.table_y + 16
    elif filled_s < _CHEER_S:
        _cheer(stage, "feast.full", banner, filled_s)
    elif 0 <= finale_s < _CHEER_S:
        _cheer(stage, "feast.finale", banner, finale_s)
    else:
        hints_y = layout.meter.bottom + _HINT_DROP
        if advice := _advice(round_):
            _draw_advice(advice, stage, layout.sign)
    stage.hint_place = Area(banner.x, hints_y, stage.canvas.safe.width, 76)


def _cheer(stage: Stage, phrase: str, banner: Area, age_s: float) -> None:
    stage.say(phrase, banner, 140 * popped_in(stage, age_s), GOLD)


def _advice(round_: FeastRound) -> _Advice | None:
    """It goes by the first throw in the air, so it stays for as long as anybody still needs it."""
    throw = next(iter(round_.throws), None)
    if throw is None:
        return None
    if throw.kind is Kind.CHILLI:
        return _Advice("{}.shut", colour=_WARNING)
    if throw.kind is Kind.SPAGHETTI:
        return _Advice("{}.slurp", chomps_a_second=2.0)
    seat, place = next(iter(throw.places.items()))
    if throw.kind is Kind.MELON:
        return _Advice("{}.share" if len(round_.diners) > 1 else "{}.twice", chomps_a_second=1.2)
    if throw.serving.waits:
        there = round_.diners[seat].under(place)
        return _Advice("{}.open", chomps_a_second=0.8) if there else _Advice("{}.move", lean=place)
    if any(diner.open and diner.full for diner in round_.diners.values()) and not throw.serving.in_finale:
        return _Advice("{}.chew", chomps_a_second=1.2)
    return None


def _draw_advice(advice: _Advice, stage: Stage, area: Area) -> None:
    kinds = [player.kind for player in stage.players.values()] or [InputKind.FACE]
    kind = InputKind.FACE if InputKind.FACE in kinds else kinds[0]
    beat = stage.time_s * (advice.chomps_a_second or 0.8) % 1
    swing = clamped(3 - abs(beat - 0.5) * 8)
    gape, move = swing * bool(advice.chomps_a_second), (advice.lean * 1.4 * swing, 0.0)
    by_face = kind is InputKind.FACE
    controls = Controls(mouth=gape, lean=move) if by_face else Controls(stick=move, a=gape > 0.5)
    badge = Area(
        area.left + area.height * 0.5, area.y + area.height * 0.2, area.height * 1.6, area.height * 1.6
    )
    words = Area((badge.right + area.right) / 2, area.y, area.right - badge.right - 50, area.height - 16)
    stage.canvas.add_panels(_plate(area, advice.colour))
    stage.canvas.add(oval(badge.x, badge.y, badge.width / 2, _BADGE, rim=6, rim_colour=advice.colour))
    draw_controls(stage.canvas, badge.scaled(0.9 if by_face else 0.74), kind, controls)
    stage.say("feast." + advice.phrase.format("face" if by_face else "hands"), words, 76, advice.colour)


@lru_cache(maxsize=2)
def _plate(area: Area, colour: Colour) -> Panel:
    return panel(area, PANEL, 40, rim=6, rim_colour=colour)
