"""Which scene follows which, and what happens when one fails."""

from collections.abc import Callable, Mapping

from cabinet.art.easing import smooth
from cabinet.art.palette import INK
from cabinet.art.panels import draw_veil
from cabinet.art.stage import Player
from cabinet.core.command import TICK_S
from cabinet.core.controls import Controller, Controls
from cabinet.core.cues import Cue, Effect
from cabinet.graphics.geometry import faded
from cabinet.scenes import hints, signs
from cabinet.scenes.apology import Apology
from cabinet.scenes.attract import Attract
from cabinet.scenes.consent import Consent
from cabinet.scenes.lobby import Lobby
from cabinet.scenes.match import Match
from cabinet.scenes.podium import forget_gifs, wipe_forgotten_gifs
from cabinet.scenes.results import Results
from cabinet.scenes.round import Round
from cabinet.scenes.scene import Ending, Scene
from cabinet.scenes.seating import UNATTENDED_S
from cabinet.scenes.tutorial import Tutorial
from cabinet.scenes.venue import Sight, Venue
from cabinet.scenes.visit import Visit

_FADE_S = 0.3
_PLAYED = (Tutorial, Round)
_BEFORE_A_ROUND = (Lobby, Consent, Tutorial)

Mishap = Callable[[Exception, Match | None], None]
"""Is told of a scene's exception, and of the round that was in play."""


class Flow:
    def __init__(self, venue: Venue, mishap: Mishap) -> None:
        self.venue = venue
        self.scene: Scene = Attract(venue)
        self.visits = 0
        """How many have ended."""
        self._mishap = mishap
        self._ticks = 0
        self._drawn_s = 0.0
        self._cast_from: Sight | None = None
        """Set while the stage's players are up to date with this sight."""

    def tick(self, controllers: Mapping[Controller, Controls]) -> None:
        venue = self.venue
        self._ticks += 1
        venue.stage.time_s = self._ticks * TICK_S
        try:
            venue.seating.lends_heads = isinstance(self.scene, _PLAYED)
            venue.seating.tick(controllers)
            self.follow_faces()
            if venue.seating.abandoned and not isinstance(self.scene, Attract | Apology):
                self.end_visit()
            for number in venue.seating.arrived:
                venue.cues.append(Cue(Effect.JOIN, pan=(number - 1.5) / 2.5))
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
        if self.venue.consents.tick(self.venue.sight.faces):
            self._forget_without_consent()
        self._prompt()
        self._cast_from = None

    def draw(self, blend: float = 1.0) -> None:
        """`blend` is how much of a tick has passed since the last one."""
        venue, stage = self.venue, self.venue.stage
        stage.blend, stage.time_s = blend, (self._ticks + blend) * TICK_S
        seconds, self._drawn_s = max(0.0, stage.time_s - self._drawn_s), stage.time_s
        if self._cast_from is not venue.sight:
            self._cast()
        seated = [player.face for player in stage.players.values() if player.face]
        in_view = seated or [face for face in venue.sight.faces if face.may_play]
        stage.backdrop.update(venue.sight.picture, in_view, venue.house.privacy.camera_background, seconds)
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
        if venue.sight.on:
            signs.draw_camera_notice(stage)

    def end_visit(self) -> None:
        """Forget the visitors and their faces, and go back to attract mode."""
        venue = self.venue
        self.visits += 1
        forget_gifs(venue)
        venue.seating.clear()
        venue.visit = Visit(venue.house.play.games[0])
        venue.stage.forget_portrait()
        venue.stage.canvas.textures.wipe_all_shown()
        self.scene = Attract(venue, self.visits)
        self._cast()

    def _forget_without_consent(self) -> None:
        venue, held = self.venue, self.venue.consents.held
        venue.gifs.keep_only(held)
        wipe_forgotten_gifs(venue)
        if ended := venue.visit.portraits.keys() - held:
            for token in ended:
                del venue.visit.portraits[token]
            venue.stage.forget_portrait()

    def _prompt(self) -> None:
        venue, privacy = self.venue, self.venue.house.privacy
        seats = {
            seat.controller.number: number for number, seat in venue.seating.seats.items() if seat.by_face
        }
        wanted = privacy.gifs or (privacy.portraits and isinstance(self.scene, Lobby))
        lapsed = [face_id for face_id in seats if wanted and not venue.consents.of(face_id)]
        venue.prompts.tick(venue.sight.faces, seats, lapsed)

    def _grace_s(self) -> float:
        """A round gives its own last call, and a GIF's code must be neither covered nor kept up late."""
        scene = self.scene
        waits = not scene.takeaway.open if isinstance(scene, Results) else isinstance(scene, _BEFORE_A_ROUND)
        return self.venue.seating.grace_s if waits else 0.0

    def _cast(self) -> None:
        venue, stage = self.venue, self.venue.stage
        self._cast_from, stage.demo = venue.sight, isinstance(self.scene, Attract)
        stage.players = {
            number: Player(seat.steers_by, venue.sight.face(seat.face_id))
            for number, seat in venue.seating.present().items()
            if not stage.demo
        }
        if stage.demo and self.scene.match:
            stage.portrait = venue.house.portraits.get(self.scene.match.game.traits.name)

    def _move_on(self, ending: Ending) -> None:
        venue, scene = self.venue, self.scene
        if isinstance(scene, Round) and ending is Ending.DONE:
            self.scene = Results(venue)
        elif ending is Ending.DESERTED or not venue.seating.present():
            self.end_visit()
        elif isinstance(scene, Attract | Results):
            forget_gifs(venue)
            venue.seating.release_the_absent()
            venue.seating.pass_seats_on()
            if venue.visit.rounds and not any(seat.rounds for seat in venue.seating.seats.values()):
                self.visits += 1
                venue.visit = Visit(venue.house.play.games[0])
            venue.visit.forget_all_but(venue.seating.seats.values())
            venue.stage.forget_portrait()
            self.scene = Lobby(venue)
        else:
            self.scene = self._towards_the_round(scene)

    def _towards_the_round(self, after: Scene) -> Scene:
        venue = self.venue
        if isinstance(after, Lobby):
            if not venue.visit.rounds:
                kinds = [seat.controller.kind for seat in venue.seating.seats.values()]
                venue.store.record_visit(venue.visit.game, kinds)
            if Consent.is_due(venue):
                return Consent(venue)
        return Tutorial(venue) if not isinstance(after, Tutorial) and Tutorial.is_due(venue) else Round(venue)

    def _apologise(self, error: Exception) -> None:
        if isinstance(self.scene, Apology):
            # Nothing simpler is left to show, so let the service start afresh.
            raise error
        self._mishap(error, self.scene.match)
        self.scene = Apology(self.venue)
        self._cast_from = None
