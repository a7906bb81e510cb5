"""Feast, as the cabinet sees it."""

from cabinet.games.feast.rules.menu import Kind
from cabinet.games.feast.rules.players import FeastBot, by_face, by_hand
from cabinet.games.feast.rules.round import FeastRound
from cabinet.games.feast.rules.settings import FeastSettings
from cabinet.games.feast.rules.throws import (
    Bitten,
    Bounced,
    Burnt,
    Dropped,
    Eaten,
    Event,
    Filled,
    FinaleBegan,
    StreakBegan,
    Thrown,
    TimeUp,
)
from cabinet.games.feast.view.emblem import draw_emblem
from cabinet.games.feast.view.screen import FeastView
from cabinet.kit import Bot, Cue, Game, InputKind, Outcome, Pilot, Players, Setup, Signal, Strength
from cabinet.kit.draw import Stage

_SOUNDS: dict[type, str] = {
    Thrown: "toss",
    Bitten: "munch",
    Eaten: "gulp",
    Burnt: "burn",
    Bounced: "boing",
    Dropped: "splat",
    StreakBegan: "streak",
    FinaleBegan: "dinner_bell",
    Filled: "full",
}
_FOOD_SOUNDS: dict[tuple[type, Kind], str] = {
    (Thrown, Kind.CHILLI): "sizzle",
    (Bitten, Kind.SPAGHETTI): "slurp",
    (Eaten, Kind.SNACK): "munch",
    (Bounced, Kind.PIE): "pie",
}
"""In place of the usual sound of that event."""


class Feast(Game[FeastSettings, FeastRound]):
    name = "feast"
    players = Players(bots=False, in_demo=3)
    signals = Signal.LEAN | Signal.MOUTH | Signal.BUTTONS
    outcome = Outcome.TEAM
    settings_type = FeastSettings
    draw_emblem = staticmethod(draw_emblem)

    def new_round(self, settings: FeastSettings, setup: Setup) -> FeastRound:
        return FeastRound(settings, setup)

    def bot(self, round_: FeastRound, seat: int, strength: Strength, seed: int) -> Bot:
        return FeastBot(round_, seat, strength, seed)

    def pilot(self, round_: FeastRound, seat: int, kind: InputKind) -> Pilot:
        return by_face if kind is InputKind.FACE else by_hand

    def view(self, settings: FeastSettings, stage: Stage) -> FeastView:
        return FeastView()

    def cue(self, round_: FeastRound, event: Event) -> Cue | None:
        if isinstance(event, Thrown | Bitten | Eaten | Burnt | Bounced | Dropped):
            sound = _FOOD_SOUNDS.get((type(event), event.throw.kind)) or _SOUNDS[type(event)]
            seats, (seat, place) = list(round_.diners), next(iter(event.throw.places.items()))
            return Cue(f"feast.{sound}", pan=(2 * seats.index(seat) + 1 + place) / len(seats) - 1)
        if isinstance(event, TimeUp):
            return Cue("feast.burp" if event.won else "feast.rumble", ends_music=True)
        return Cue(f"feast.{_SOUNDS[type(event)]}") if type(event) in _SOUNDS else super().cue(round_, event)

    def summary(self, round_: FeastRound) -> dict[str, object]:
        scores = [round_.scores[seat] for seat in sorted(round_.diners)]
        return {"won": round_.won, "goal": round_.goal, "scores": scores}


GAME = Feast()
