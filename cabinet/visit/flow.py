"""Which scene follows which, and what happens when one fails."""

from collections.abc import Callable, Mapping
from typing import Any

from cabinet.art.easing import smooth
from cabinet.art.palette import INK
from cabinet.art.panels import draw_veil
from cabinet.art.stage import Player
from cabinet.graphics.geometry import faded
from cabinet.play.command import TICK_S
from cabinet.play.controls import Controller, Controls
from cabinet.play.cues import Cue, Effect
from cabinet.visit import hints, signs
from cabinet.visit.apology import Apology
from cabinet.visit.attract import Attract
from cabinet.visit.consent import Consent
from cabinet.visit.context import SceneContext
from cabinet.visit.lobby import Lobby
from cabinet.visit.match import Match
from cabinet.visit.podium import forget_gifs, wipe_forgotten_gifs
from cabinet.visit.results import Results
from cabinet.visit.round import RoundScene
from cabinet.visit.scene import Ending, Scene, Step
from cabinet.visit.seating import UNATTENDED_S
from cabinet.visit.tutorial import Tutorial
from cabinet.visit.visit import Visit

_FADE_S = 0.3

CrashHandler = Callable[[Exception, Match | None], None]
"""Is told of a scene's exception, and of the round that was in play."""


class Flow:
    def __init__(self, context: SceneContext, on_crash: CrashHandler) -> None:
        self.context = context
        self.scene: Scene[Any] = Attract(context)
        self.visits = 0
        """How many have ended."""
        self._on_crash = on_crash
        self._ticks = 0
        self._drawn_s = 0.0

    def tick(self, controllers: Mapping[Controller, Controls]) -> None:
        context = self.context
        self._ticks += 1
        context.stage.time_s = self._ticks * TICK_S
        try:
            context.seating.lends_heads = self.scene.game_controls
            context.seating.signals = context.game.signals
            context.seating.tick(controllers)
            self.follow_faces()
            if context.seating.abandoned and self.scene.needs_visitors:
                self.end_visit()
            for number in context.seating.arrived:
                context.cues.append(Cue(Effect.JOIN, pan=(number - 1.5) / 2.5))
            self._cast()
            if self._grace_s():
                self.scene.stand_still()
            elif ending := self.scene.tick():
                self._move_on(ending)
                self._cast()
        except Exception as error:  # noqa: BLE001
            self._apologise(error)

    def follow_faces(self) -> None:
        """Call it in place of `tick` while the scenes stand still, since faces must be forgotten on time."""
        if self.context.consents.tick(self.context.camera.faces):
            self._forget_without_consent()
        self._prompt()

    def draw(self, blend: float = 1.0) -> None:
        """`blend` is how much of a tick has passed since the last one."""
        context, stage = self.context, self.context.stage
        stage.blend, stage.time_s = blend, (self._ticks + blend) * TICK_S
        seconds, self._drawn_s = max(0.0, stage.time_s - self._drawn_s), stage.time_s
        self._cast()
        seated = [player.face for player in stage.players.values() if player.face]
        in_view = seated or [face for face in context.camera.faces if face.may_play]
        stage.backdrop.update(
            context.camera.picture, in_view, context.choices.privacy.camera_background, seconds
        )
        try:
            self.scene.draw()
        except Exception as error:  # noqa: BLE001
            self._apologise(error)
            self.scene.draw()
        if grace_s := self._grace_s():
            draw_veil(stage, faded(INK, 0.45))
            hints.draw_last_call(stage, grace_s, UNATTENDED_S)
        if self.scene.age_s < _FADE_S:
            draw_veil(stage, faded(INK, 1 - smooth(self.scene.age_s / _FADE_S)))
        if context.camera.on:
            signs.draw_camera_notice(stage)

    def end_visit(self) -> None:
        """Forget the visitors and their faces, and go back to attract mode."""
        context = self.context
        self.visits += 1
        forget_gifs(context)
        context.seating.clear()
        context.visit = Visit(context.games[0])
        context.stage.forget_portrait()
        context.stage.canvas.textures.wipe_all_shown()
        self.scene = Attract(context, self.visits)
        self._cast()

    def _forget_without_consent(self) -> None:
        context, held = self.context, self.context.consents.held
        context.gifs.keep_only(held)
        wipe_forgotten_gifs(context)
        for token in context.visit.portraits.keys() - held:
            ended = context.visit.portraits.pop(token)
            # A wipe makes a Pi's GPU wait, so somebody else's portrait is left on show.
            if ended is not None and context.stage.holds_portrait(ended):
                context.stage.forget_portrait()

    def _prompt(self) -> None:
        context, privacy = self.context, self.context.choices.privacy
        seats = {
            seat.controller.number: number for number, seat in context.seating.seats.items() if seat.by_face
        }
        wanted = privacy.gifs or (privacy.portraits and self.scene.before_consent)
        lapsed = [face_id for face_id in seats if wanted and not context.consents.of(face_id)]
        context.prompts.tick(context.camera.faces, seats, lapsed)

    def _grace_s(self) -> float:
        return self.context.seating.grace_s if self.scene.waits_for_phones else 0.0

    def _cast(self) -> None:
        context, stage = self.context, self.context.stage
        stage.demo = self.scene.demo
        stage.players = {
            number: Player(seat.steers_by, context.camera.face(seat.face_id))
            for number, seat in context.seating.present().items()
            if not stage.demo
        }
        if stage.demo and self.scene.match:
            stage.portrait = context.choices.portraits.get(self.scene.match.game.name)

    def _move_on(self, ending: Ending) -> None:
        step = self.scene.successor
        # A round that was played to its end has results, even if its players have just left.
        if ending is Ending.DONE and (step is Step.RESULTS or self.context.seating.present()):
            self.scene = self._open(step)
        else:
            self.end_visit()

    def _open(self, step: Step) -> Scene[Any]:
        context = self.context
        if step is Step.RESULTS:
            return Results(context)
        if step is Step.LOBBY:
            self._change_players()
            return Lobby(context)
        if step is Step.CONSENT and not context.visit.rounds:
            kinds = [seat.controller.kind for seat in context.seating.seats.values()]
            context.store.record_visit(context.visit.game, kinds)
        if step is Step.CONSENT and Consent.is_due(context):
            return Consent(context)
        return (
            Tutorial(context) if step is not Step.ROUND and Tutorial.is_due(context) else RoundScene(context)
        )

    def _change_players(self) -> None:
        context = self.context
        forget_gifs(context)
        context.seating.release_the_absent()
        context.seating.pass_seats_on()
        if context.visit.rounds and not any(seat.rounds for seat in context.seating.seats.values()):
            self.visits += 1
            context.visit = Visit(context.games[0])
        context.visit.forget_all_but(context.seating.seats.values())
        context.stage.forget_portrait()

    def _apologise(self, error: Exception) -> None:
        if isinstance(self.scene, Apology):
            # Nothing simpler is left to show, so let the service start afresh.
            raise error
        match = self.scene.match
        self._on_crash(error, match)
        self.context.failures.failed(error, match.game.name if match else None)
        self.scene = Apology(self.context)
