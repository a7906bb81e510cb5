"""Keeps stock portraits, or simulated phones, at play in a real cabinet for as long as it is measured."""

from cabinet.lab.experts import seat_experts
from cabinet.play.command import SEATS
from cabinet.play.controls import InputKind
from cabinet.play.rounds import Phase
from cabinet.settings.values import Values
from cabinet.visit.flow import Flow
from cabinet.visit.round import RoundScene

QUICK_VISITS: Values = {"play.tutorial": "off", "play.lobby_s": 3, "privacy.portraits": False}


def keep_playing(flow: Flow, kind: InputKind) -> bool:
    """Keeps all in their seats, and has bots play for the portraits, which cannot steer.

    True while a round is under way with four players of this kind, and four faces in sight.
    """
    scene, seats = flow.scene, flow.context.seating.seats
    for seat in seats.values():
        seat.rounds, seat.idle_s = int(flow.context.visit.rounds > 0), 0.0
    if not isinstance(scene, RoundScene):
        return False
    context, match = flow.context, scene.match
    if kind is InputKind.FACE:
        seat_experts(match, seats)
    players = context.stage.players.values()
    seen = sum(it.kind is kind and (it.face is not None or kind is InputKind.PHONE) for it in players)
    return seen == len(context.camera.faces) == SEATS and match.round.phase is Phase.PLAY
