"""What the flow tells the operator and the phones."""

from collections.abc import Sequence

from cabinet.phones.messages import PadPlayer, PadScreen
from cabinet.play.command import SEATS
from cabinet.play.controls import InputKind
from cabinet.play.game import Outcome, Pad
from cabinet.visit.attract import Attract
from cabinet.visit.flow import Flow
from cabinet.visit.hints import IDLE_HINT_S
from cabinet.visit.lobby import Lobby
from cabinet.visit.results import Results
from cabinet.visit.round import RoundScene
from cabinet.visit.seating import Seating
from cabinet.visit.tutorial import Tutorial


def game_on_show(flow: Flow) -> str | None:
    if isinstance(flow.scene, Attract):
        return flow.scene.match.game.name if flow.scene.match else None
    return flow.context.visit.game


def players(flow: Flow) -> list[dict[str, object]]:
    scene, context, scores = flow.scene, flow.context, _scores(flow)
    kinds = dict.fromkeys(scene.match.seats, InputKind.BOT) if scene.match else {}
    if isinstance(scene, Results):
        kinds = {
            it.seat: it.person.controller.kind if it.person else InputKind.BOT
            for it in context.visit.standings
        }
    if not isinstance(scene, Attract):
        kinds |= {number: seat.controller.kind for number, seat in context.seating.present().items()}
    return [{"seat": seat, "input": kinds[seat].value, "score": scores[seat]} for seat in sorted(kinds)]


def pad_screen(flow: Flow) -> PadScreen:
    scene, seating, game = flow.scene, flow.context.seating, flow.context.game
    scores = [0] * SEATS if isinstance(scene, Attract) else _scores(flow)
    phones = tuple(
        _pad_player(flow, number, scores[number])
        for number, seat in seating.seats.items()
        if seat.controller.kind is InputKind.PHONE
    )
    analog = game.pad(lead=True) is not Pad.ARROWS and isinstance(scene, Tutorial | RoundScene)
    rematch = isinstance(scene, Results) and not scene.download.open
    return PadScreen(
        scene.name, game.name, phones, analog, game.outcome is Outcome.TIMED, rematch, pad_queue(seating)
    )


def pad_queue(seating: Seating) -> tuple[int | None, ...]:
    return tuple(who.number if who.kind is InputKind.PHONE else None for who in seating.queue.order)


def _pad_player(flow: Flow, number: int, score: int) -> PadPlayer:
    scene, context = flow.scene, flow.context
    seat, words, game = context.seating.seats[number], context.stage.words, context.game
    idle = seat.idle_s >= IDLE_HINT_S
    side_part = isinstance(scene, RoundScene) and game.players.lead and number != scene.match.setup.lead
    if isinstance(scene, Results) and scene.download.open:
        message = "phone.wait_for_gif"
    elif idle:
        message = "phone.idle"
    elif isinstance(scene, Results):
        message = "phone.results"
    elif isinstance(scene, Lobby):
        message = "phone.lobby" if len(context.games) > 1 else "phone.ready"
    else:
        message = f"{game.name}.how.others" if side_part else "phone.playing"
    steers_only = isinstance(scene, Tutorial | RoundScene) and game.pad(lead=not side_part) is Pad.STICK
    written = game.write_score(words, score)
    name = seat.name.spelt(words)
    return PadPlayer(seat.controller, number, name, score, idle, written, words(message), steers_only)


def _scores(flow: Flow) -> Sequence[int]:
    if flow.scene.match:
        return flow.scene.match.scores
    standings = flow.context.visit.standings if isinstance(flow.scene, Results) else ()
    by_seat = {standing.seat: standing.score for standing in standings}
    return [by_seat.get(seat, 0) for seat in range(SEATS)]
