"""What the flow tells the operator and the phones."""

from cabinet.phones.messages import PadPlayer, PadScreen
from cabinet.play.controls import InputKind
from cabinet.play.game import Outcome, Pad
from cabinet.visit.flow import Flow
from cabinet.visit.hints import IDLE_HINT_S
from cabinet.visit.seating import Seating


def game_on_show(flow: Flow) -> str | None:
    if flow.scene.demo:
        return flow.scene.match.game.name if flow.scene.match else None
    return flow.context.visit.game


def players(flow: Flow) -> list[dict[str, object]]:
    scores = flow.scene.scores
    if not flow.scene.demo:
        for number, seat in flow.context.seating.present().items():
            scores[number] = (seat.controller.kind, _score(flow, number))
    return [
        {"seat": seat, "input": kind.value, "score": score} for seat, (kind, score) in sorted(scores.items())
    ]


def pad_screen(flow: Flow) -> PadScreen:
    scene, seating, game = flow.scene, flow.context.seating, flow.context.game
    phones = tuple(
        _pad_player(flow, number)
        for number, seat in seating.seats.items()
        if seat.controller.kind is InputKind.PHONE
    )
    analog = scene.game_controls and game.pad(lead=True) is not Pad.ARROWS
    timed = game.outcome is Outcome.TIMED
    return PadScreen(scene.name, game.name, phones, analog, timed, scene.offers_rematch, pad_queue(seating))


def pad_queue(seating: Seating) -> tuple[int | None, ...]:
    return tuple(who.number if who.kind is InputKind.PHONE else None for who in seating.queue.order)


def _pad_player(flow: Flow, number: int) -> PadPlayer:
    scene, context, score = flow.scene, flow.context, _score(flow, number)
    seat, words, game = context.seating.seats[number], context.stage.words, context.game
    idle = seat.idle_s >= IDLE_HINT_S
    steers_only = scene.game_controls and game.pad(lead=not scene.has_side_part(number)) is Pad.STICK
    written, message = game.write_score(words, score), words(scene.pad_message(number, idle))
    return PadPlayer(
        seat.controller, number, seat.name.spelt(words), score, idle, written, message, steers_only
    )


def _score(flow: Flow, seat: int) -> int:
    scores = flow.scene.scores
    return scores[seat][1] if seat in scores and not flow.scene.demo else 0
