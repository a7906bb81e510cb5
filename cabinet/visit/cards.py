"""Attract mode's cards: how to play, the best scores and the join codes."""

from collections.abc import Sequence
from typing import NamedTuple

from cabinet.art.codes import draw_code
from cabinet.art.controls import draw_controls
from cabinet.art.palette import CREAM, GOLD, INK, MIST, PINK, SKY
from cabinet.art.panels import (
    at_most,
    cells,
    cut_bottom,
    cut_left,
    cut_top,
    draw_card,
    picture_and_words,
)
from cabinet.art.stage import Stage
from cabinet.graphics.geometry import Area, faded
from cabinet.graphics.shapes import box, oval
from cabinet.play.controls import InputKind
from cabinet.play.registry import installed_games
from cabinet.storage.events import Event
from cabinet.storage.scores import Score
from cabinet.visit import signs
from cabinet.visit.context import Codes, HasStore

_ROWS = 5


class ScoreList(NamedTuple):
    faces: bool
    today: bool
    scores: Sequence[Score]
    record: Score | None
    """Of all time, to show under today's."""
    furthest: Score
    """The best on the highest level that has been won, of those on offer."""


def draw_how(context: HasStore, game: str, area: Area, age_s: float) -> None:
    stage = context.stage
    ways = [(InputKind.FACE, "face", SKY)] if context.camera.on else []
    ways.append((InputKind.BUTTONS, "hands", PINK))
    first, *others = cells(area, 1 + len(ways), 2.6 if area.tall else 0.7)
    picture, words = picture_and_words(first)
    draw_card(stage, first, GOLD)
    stage.say(f"{game}.goal", words, 68, GOLD)
    installed_games()[game].draw_emblem(stage, picture)
    for who, (place, (kind, key, colour)) in enumerate(zip(others, ways, strict=True), start=1):
        picture, words = picture_and_words(place)
        draw_card(stage, place, colour)
        draw_controls(stage.canvas, picture, kind, installed_games()[game].how_to(kind, age_s), who)
        stage.say(f"{game}.how.{key}", words, 58)


def score_lists(context: HasStore, game: str, event: Event | None = None) -> list[ScoreList]:
    """The event's. Without one, today's, or those of all time until somebody has played today."""
    boards = [context.choices.board(game, faces) for faces in (True, False) if context.camera.on or not faces]
    store = context.store
    today = not event and any(store.best(board, today=True) for board in boards)
    highest = installed_games()[game].highest_level(context.choices.games[game])
    lists = []
    for board in boards:
        if scores := store.best(board, today, event):
            level = min(highest, store.highest_level(board, today, event).level)
            furthest = store.best(board.at_level(level), today, event) or scores
            record = store.best(board, False)[0] if today else None
            lists.append(ScoreList(board.faces, today, scores[:_ROWS], record, furthest[0]))
    return lists


def draw_scores(context: HasStore, game: str, area: Area) -> None:
    stage, lists = context.stage, score_lists(context, game)
    if not lists:
        return
    heading, rest = cut_top(area, 100 if stage.second_words else 72, gap=14)
    stage.say("attract.best_today" if lists[0].today else "attract.best_ever", heading, 64, GOLD)
    _draw_lists(context, game, lists, rest)


def draw_event(context: HasStore, game: str, event: Event, area: Area) -> None:
    stage = context.stage
    heading, rest = cut_top(area, 170 if area.tall else 90, gap=14)
    stage.write(event.name, heading, 80, GOLD)
    if lists := score_lists(context, game, event):
        _draw_lists(context, game, lists, rest)
        return
    draw_card(stage, card := at_most(rest, 1100, 520), GOLD)
    picture, words = picture_and_words(card)
    installed_games()[game].draw_emblem(stage, picture)
    stage.say("attract.be_first", words.inset(20), 84)


def _draw_lists(context: HasStore, game: str, lists: Sequence[ScoreList], area: Area) -> None:
    for place, listed in zip(cells(area, len(lists), 1.3), lists, strict=True):
        _draw_list(context, game, listed, at_most(place, 860, 620))


def _draw_list(context: HasStore, game: str, listed: ScoreList, area: Area) -> None:
    stage, words = context.stage, context.stage.words
    write_score = installed_games()[game].write_score
    colour = SKY if listed.faces else PINK
    draw_card(stage, area, colour)
    heading, *rows, footing = area.inset(24).rows(1.15, *[1] * _ROWS, 0.8, gap=4)
    if (furthest := listed.furthest).board.level > 1:
        reached = words("attract.highest_level", level=furthest.board.level)
        line = f"{reached} · {furthest.name.spelt(words)} · {write_score(words, furthest.points)}"
        stage.write(line, rows.pop(), 42, GOLD)
    played = (
        f" · {words('attract.by_face' if listed.faces else 'attract.by_hand')}" if context.camera.on else ""
    )
    stage.write(words(f"{game}.title") + played, heading, 50, colour)
    for place, (row, score) in enumerate(zip(rows, listed.scores, strict=False), start=1):
        medal, rest = cut_left(row, row.height, gap=14)
        name, points = rest.columns(2, 1, gap=14)
        ink = GOLD if place == 1 else CREAM
        stage.canvas.add(
            box(row, faded(MIST, 0.1 * (place % 2)), row.height / 2),
            oval(medal.x, medal.y, medal.height * 0.42, GOLD if place == 1 else MIST, shade=0.2),
        )
        stage.canvas.text(str(place), medal.x, medal.y, medal.height * 0.58, INK)
        stage.write(score.name.spelt(words), name, 46, ink, align=-1)
        stage.write(write_score(words, score.points), points.moved(-12), 46, ink, align=1)
    if listed.record:
        record = write_score(words, listed.record.points)
        stage.write(words("attract.record", score=record), footing, 34, MIST)


def draw_codes(stage: Stage, codes: Codes, area: Area) -> None:
    tips, rest = cut_bottom(area, 150 if area.width < 1000 else 100, gap=14)
    labelled = signs.labelled_codes(codes)
    for place, (slot, text, key) in zip(cells(rest, len(labelled), 1.7), labelled, strict=True):
        place = at_most(place, 1000, 900 if area.tall else 520)
        picture, words = picture_and_words(place)
        draw_card(stage, place, SKY)
        stage.say(key, words.inset(20), 84)
        draw_code(stage.canvas, slot, text, picture)
    address, tip = cut_top(tips, 52, gap=4)
    stage.write(codes.url.removeprefix("http://"), address, 46, GOLD)
    stage.write(stage.words_in_turn("phone.join_help"), tip, 32, MIST)
