"""What scenes can ask for. Each names the protocols that it needs, and mypy holds it to those."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from cabinet.art.stage import Stage
from cabinet.core.errors import CabinetError
from cabinet.core.section import Section
from cabinet.phones.messages import GifFiles
from cabinet.play.cues import Cue, Effect
from cabinet.play.faces import ConsentToken, Face, Picture
from cabinet.play.failures import GameFailures
from cabinet.play.game import AnyGame, Outcome
from cabinet.play.registry import installed_games, registry
from cabinet.storage.scores import Board, rules_key
from cabinet.storage.store import Store
from cabinet.visit.consents import Consents
from cabinet.visit.gifs.maker import Gif, GifMaker
from cabinet.visit.join_prompts import JoinPrompts
from cabinet.visit.seating import Seat, Seating
from cabinet.visit.settings import LookSettings, PlaySettings, PrivacySettings
from cabinet.visit.visit import Visit


@dataclass(frozen=True, slots=True)
class OperatorChoices:
    """The operator's choices."""

    play: PlaySettings
    look: LookSettings
    privacy: PrivacySettings
    games: Mapping[str, Section]
    logo: NDArray[np.uint8] | None = None
    portraits: Mapping[str, NDArray[np.uint8]] = field(default_factory=dict)
    """By game, for when no visitor's face may be used."""

    def board(self, name: str, faces: bool) -> Board:
        """Scores compete only with those won under the same rules."""
        game = installed_games()[name]
        bots = self.play.bots if game.players.bots or game.players.fewest > 1 else None
        rules = rules_key(game.rules_version, self.games[name], self.play.pace, bots)
        return Board(name, faces, rules, game.outcome is Outcome.TIMED)


class CameraView(NamedTuple):
    """What the camera gives in this frame."""

    on: bool = False
    faces: Sequence[Face] = ()
    picture: Picture | None = None

    def face(self, face_id: int | None) -> Face | None:
        for face in self.faces:
            if face.id == face_id:
                return face
        return None


class Codes(Protocol):
    @property
    def url(self) -> str: ...

    @property
    def wifi(self) -> str | None: ...


class PhoneLinks(Protocol):
    @property
    def join_codes(self) -> Codes | None: ...

    def offer_gif(self, files: GifFiles) -> str: ...

    def gif_code(self, key: str) -> str | None: ...


class HasStage(Protocol):
    stage: Stage


class HasVisitors(HasStage, Protocol):
    """Who is here, and what they may play."""

    choices: OperatorChoices
    camera: CameraView
    seating: Seating
    visit: Visit
    prompts: JoinPrompts
    failures: GameFailures
    cues: list[Cue]
    """Sounds that are due. Whoever plays them empties it."""

    @property
    def games(self) -> list[str]:
        """Those on offer."""
        if games := self.failures.working(self.choices.play.games):
            return games
        raise CabinetError("; ".join(["there is no game to play", *registry().faults.values()]))

    @property
    def game(self) -> AnyGame:
        return installed_games()[self.visit.game]

    def next_players(self) -> dict[int, Seat]:
        """Where the game has too few places, those who have played least go first."""
        by_turn = sorted(self.seating.present().items(), key=lambda it: it[1].rounds)
        return dict(sorted(by_turn[: self.game.players.most]))

    def next_level(self) -> int:
        highest = self.game.highest_level(self.choices.games[self.visit.game])
        return min(highest, self.visit.level(self.next_players().values()))

    def sound(self, effect: Effect) -> None:
        self.cues.append(Cue(effect))


class HasPhones(HasVisitors, Protocol):
    phones: PhoneLinks


class HasStore(HasVisitors, Protocol):
    store: Store


class HasFaces(HasVisitors, Protocol):
    """Consent, and the portraits and GIFs that it allows."""

    consents: Consents
    gifs: GifMaker

    def consent_of(self, seat: Seat) -> ConsentToken | None:
        """A face that only steers for a stick may be a spectator's, so its consent is not the seat's."""
        return self.consents.of(seat.face_id) if seat.by_face else None

    def consenting_face(self, seat: Seat) -> Face | None:
        """Their face, if this very frame surely shows the person who consented."""
        face = self.camera.face(seat.face_id) if seat.by_face else None
        return face if face and face.consent else None

    def gif_of(self, number: int) -> Gif | None:
        gif = self.gifs.gif(number)
        return gif if gif and self.choices.privacy.gifs and self.consents.may_show(gif.consent) else None

    def portrait_of(self, seat: Seat) -> NDArray[np.uint8] | None:
        """Their own if they have agreed, else the operator's."""
        token, own = self.consent_of(seat), None
        if token and self.choices.privacy.portraits and not seat.away and self.consents.may_show(token):
            own = self.visit.portraits.get(token)
        return self.choices.portraits.get(self.visit.game) if own is None else own


@dataclass
class SceneContext(HasPhones, HasStore, HasFaces):
    """All of them, for the flow."""

    stage: Stage
    choices: OperatorChoices
    store: Store
    gifs: GifMaker
    phones: PhoneLinks
    random: Random

    def __post_init__(self) -> None:
        self.camera, self.cues = CameraView(), []
        self.consents, self.prompts, self.failures = Consents(), JoinPrompts(), GameFailures()
        self.seating, self.visit = Seating(self.random), Visit(self.games[0])
