"""What the flow tells the operator and the phones."""

from collections.abc import Sequence

from cabinet.core.command import SEATS
from cabinet.core.controls import InputKind
from cabinet.phones.messages import PadPlayer, PadScreen
from cabinet.scenes.attract import Attract
from cabinet.scenes.flow import Flow
from cabinet.scenes.hints import IDLE_HINT_S
from cabinet.scenes.results import Results


def game_on_show(flow: Flow) -> str | None:
    if isinstance(flow.scene, Attract):
        return flow.scene.match.game.traits.name if flow.scene.match else None
    return flow.venue.visit.game


def players(flow: Flow) -> list[dict[str, object]]:
    scene, venue, scores = flow.scene, flow.venue, _scores(flow)
    kinds = dict.fromkeys(scene.match.seats, InputKind.BOT) if scene.match else {}
    if isinstance(scene, Results):
        kinds = {
            it.seat: it.person.controller.kind if it.person else InputKind.BOT for it in venue.visit.standings
        }
    if not isinstance(scene, Attract):
        kinds |= {number: seat.controller.kind for number, seat in venue.seating.present().items()}
    return [{"seat": seat, "input": kinds[seat].value, "score": scores[seat]} for seat in sorted(kinds)]


def pad_screen(flow: Flow) -> PadScreen:
    venue, traits = flow.venue, flow.venue.game.traits
    scores = [0] * SEATS if isinstance(flow.scene, Attract) else _scores(flow)
    phones = tuple(
        PadPlayer(
            seat.controller,
            number,
            seat.name.spelt(venue.stage.words),
            scores[number],
            seat.idle_s >= IDLE_HINT_S,
        )
        for number, seat in venue.seating.seats.items()
        if seat.controller.kind is InputKind.PHONE
    )
    analog = traits.analog and flow.scene.name in ("tutorial", "round")
    return PadScreen(flow.scene.name, traits.name, phones, analog, traits.timed)


def _scores(flow: Flow) -> Sequence[int]:
    if flow.scene.match:
        return flow.scene.match.scores
    standings = flow.venue.visit.standings if isinstance(flow.scene, Results) else ()
    by_seat = {standing.seat: standing.score for standing in standings}
    return [by_seat.get(seat, 0) for seat in range(SEATS)]
