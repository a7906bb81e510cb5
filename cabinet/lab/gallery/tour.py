"""A tour of every scene."""

from collections.abc import Iterator, Sequence
from random import Random

from cabinet.lab.gallery.rehearsal import CHOMP, START, Rehearsal, towards
from cabinet.phones.codes import JoinCodes, wifi_code
from cabinet.play.command import SEATS, Direction
from cabinet.play.controls import AT_REST, Controller, Controls, InputKind
from cabinet.play.game import Outcome
from cabinet.play.registry import installed_games
from cabinet.play.rounds import Phase
from cabinet.storage import events
from cabinet.storage.scores import Name
from cabinet.visit.apology import Apology
from cabinet.visit.attract import Attract, Page
from cabinet.visit.consent import YES, Consent
from cabinet.visit.round import RoundScene

FACE, FRIEND = Controller(InputKind.FACE, 0), Controller(InputKind.FACE, 1)
STICK, PHONE = Controller(InputKind.BUTTONS, 0), Controller(InputKind.PHONE, 0)
FOUR_FACES = tuple(Controller(InputKind.FACE, number) for number in range(SEATS))
_HOLDING = {"join_progress": 0.7}


def tour(play: Rehearsal, four_faces: bool = False) -> Iterator[str]:
    """Pauses at each picture, and gives its name. Four faces make the fullest screens."""
    _add_example_scores(play)
    yield from _attract(play, FOUR_FACES if four_faces else (FACE,))
    yield from _joining(play)
    players = FOUR_FACES if four_faces else (FACE, STICK, FRIEND)
    for game in play.context.games:
        yield from (f"{name}-{game}" for name in _visit(play, game, players))
    yield from _operators_portraits(play)
    yield from _left_alone(play)
    play.flow.scene = Apology(play.context)
    play.wait(1)
    yield "apology"
    yield from _later_levels(play, players)
    yield from _event(play)


def _add_example_scores(play: Rehearsal) -> None:
    random = Random(1)
    for name, game in installed_games().items():
        for faces in (True, False):
            for _ in range(5):
                points = (
                    random.randrange(14_000, 40_000)
                    if game.outcome is Outcome.TIMED
                    else random.randrange(40, 130)
                )
                play.context.store.add_score(
                    play.context.choices.board(name, faces), points, Name.draw(random)
                )


def _attract(play: Rehearsal, passers_by: Sequence[Controller]) -> Iterator[str]:
    attract = play.flow.scene
    assert isinstance(attract, Attract)
    for game in play.context.games:
        for page in (it for it in Page if it is not Page.EVENT):
            play.until(lambda page=page: attract.page is page)  # type: ignore[misc]
            play.wait(9 if page is Page.DEMO else 2.75)
            yield f"attract-{page.name.lower()}-{game}"
    play.controllers = dict.fromkeys(passers_by, AT_REST)
    play.wait(7)
    play.controllers = dict.fromkeys(passers_by, Controls(a=True, mouth=0.8))
    play.wait(0.2)
    yield "attract-passer-by"


def _event(play: Rehearsal) -> Iterator[str]:
    store = play.context.store
    store.flush()
    events.start(store.path, "Night at the Museum")
    store.flush()
    play.controllers = {}
    play.flow.end_visit()
    attract = play.flow.scene = Attract(play.context)
    attract.page = Page.EVENT
    play.wait(1)
    yield "attract-event-empty"
    _add_example_scores(play)
    yield "attract-event"


def _joining(play: Rehearsal) -> Iterator[str]:
    play.flow.scene = Attract(play.context)
    play.controllers = {FACE: Controls(a=True, mouth=1.0), FRIEND: Controls(a=True, mouth=0.5)}
    play.cast.overrides = {FACE.number: _HOLDING, FRIEND.number: {"almost_joining": True}}
    play.wait(5)
    yield "join-ring"
    play.controllers = dict.fromkeys(FOUR_FACES[1:], AT_REST)
    play.cast.overrides = {
        1: {"obstacle": "too_far", "may_play": False},
        2: {"obstacle": "outside_zone", "may_play": False, "way_in": (1, 0)},
        3: {"obstacle": "too_dark"},
    }
    play.wait(2.7)
    yield "join-obstacles"
    play.join(FACE)
    play.cast.overrides[3] = _HOLDING
    play.controllers[FOUR_FACES[3]] = Controls(a=True, mouth=1.0)
    play.wait(1)
    yield "join-lobby"
    play.cast.overrides = {}


def _visit(play: Rehearsal, game: str, players: Sequence[Controller]) -> Iterator[str]:
    play.flow.end_visit()
    play.controllers = {}
    play.context.visit.game = game
    for who in players:
        play.join(who)
        play.wait(0.5)
    yield "lobby"
    play.hold(players[1], START)
    play.filming = True
    if isinstance(play.flow.scene, Consent):
        play.controllers[FACE] = towards(YES)
        play.wait(0.55)
        yield "consent"
        play.wait(0.6)
        play.rest()
        play.until(lambda: not isinstance(play.flow.scene, Consent))
    if play.scene == "tutorial":
        yield from _tutorial(play)
    yield from _round(play)
    yield from _results(play)
    play.filming = False


def _tutorial(play: Rehearsal) -> Iterator[str]:
    play.wait(0.6)
    play.hold(FACE, towards(Direction.LEFT), 0.6)
    play.wait(0.7)
    play.controllers[FRIEND] = Controls(Direction.LEFT, Direction.LEFT.value, too_far=True)
    play.until(lambda: play.stage.time_s % 1.7 // 0.1 == 8)
    yield "tutorial"
    play.rest()
    play.until(lambda: play.scene == "round")


def _round(play: Rehearsal) -> Iterator[str]:
    scene = play.flow.scene
    assert isinstance(scene, RoundScene)
    play.wait(1.4)
    yield "count-in"
    play.until(lambda: scene.match.round.phase is Phase.PLAY)
    began_s = scene.age_s
    play.until(lambda: scene.age_s > began_s + 2.5, play.play_well)
    yield "round"
    del play.controllers[FRIEND]
    play.until(lambda: scene.age_s > began_s + 3.5, play.play_well)
    yield "round-face-lost"
    play.controllers[FRIEND] = AT_REST
    play.wait(0.2)
    yield "round-chomp-again"
    play.controllers[FRIEND] = CHOMP
    play.tick()
    play.until(lambda: scene.match.round.phase is Phase.ENDING, play.play_well)
    play.rest()
    play.wait(1)
    yield "round-over"
    play.until(lambda: play.scene == "results")


def _results(play: Rehearsal) -> Iterator[str]:
    privacy = play.context.choices.privacy
    if privacy.gifs:
        play.wait_for_gifs()
    play.wait(4.3)
    if gif := play.context.gifs.gif(0):
        play.until(lambda: int(play.stage.time_s / gif.frame_s) % len(gif.frames) == len(gif.frames) - 2)
    yield "results"
    play.cast.overrides = {FACE.number: _HOLDING}
    play.controllers[FACE] = Controls(a=True, mouth=1.0)
    play.tick()
    yield "rematch"
    play.cast.overrides = {}
    play.rest()
    play.tick()
    if privacy.gifs and privacy.gif_links:
        codes = play.phones.join_codes
        play.phones.join_codes = codes and JoinCodes(codes.url, wifi_code("Facecade", "an example"))
        play.hold(FACE, towards(Direction.UP), 1.2)
        yield "gif-link"
        play.phones.join_codes = codes


def _later_levels(play: Rehearsal, players: Sequence[Controller]) -> Iterator[str]:
    context = play.context
    for name in context.games:
        highest = installed_games()[name].highest_level(context.choices.games[name])
        for level, count in ((3, 1), (5, len(players)), (7, 1)):
            if level <= highest:
                play.flow.end_visit()
                play.controllers = {}
                context.visit.game = name
                for who in players[:count]:
                    play.join(who)
                context.visit.reach(level, context.seating.seats.values())
                scene = play.flow.scene = RoundScene(context)
                round_ = scene.match.round
                play.until(lambda it=round_: it.phase is Phase.PLAY and it.phase_s > 1.2, play.play_well)  # type: ignore[misc]
                yield f"level-{level}-{name}"
                play.rest()


def _operators_portraits(play: Rehearsal) -> Iterator[str]:
    """A face player's own portrait takes its place, so a stick plays."""
    choices = play.context.choices
    for game in (it for it in choices.play.games if it in choices.portraits):
        play.flow.end_visit()
        play.controllers = {}
        play.context.visit.game = game
        play.join(STICK)
        play.until(lambda: play.scene == "round")
        play.wait(0.5)
        yield f"portrait-{game}"


def _left_alone(play: Rehearsal) -> Iterator[str]:
    play.flow.end_visit()
    play.controllers = {}
    play.join(PHONE)
    play.until(lambda: play.scene == "round")
    play.controllers = {}
    play.wait(8)
    yield "round-unattended"
