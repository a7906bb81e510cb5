"""A card for each place in the ranking."""

from cabinet.art.avatar import Chomper, draw_chompers, ears
from cabinet.art.easing import settle
from cabinet.art.palette import CREAM, GOLD, INK, MIST, SEAT_COLOURS, SEAT_TEXT_COLOURS
from cabinet.art.panels import at_most, cells, cut_bottom, cut_top, draw_card
from cabinet.art.stage import Stage
from cabinet.graphics.geometry import Area, faded
from cabinet.graphics.shapes import box, glow, oval, star
from cabinet.play.game import Outcome
from cabinet.visit import signs
from cabinet.visit.context import HasFaces
from cabinet.visit.gifs.maker import Gif
from cabinet.visit.visit import Standing

REVEALED_S = 1.0
_ONE_BY_ONE_S = 0.2


def winners(context: HasFaces) -> list[Standing]:
    """Empty when the game itself has won."""
    standings = context.visit.standings
    if context.visit.team:
        return list(standings) if context.visit.won else []
    if context.game.outcome is Outcome.TIMED:
        return list(standings[:1]) if standings[0].score or len(standings) > 1 else []
    return [each for each in standings if each.score == standings[0].score]


def draw_gif(stage: Stage, seat: int, gif: Gif, area: Area) -> None:
    frame = gif.frames[int(stage.time_s / gif.frame_s) % len(gif.frames)]
    stage.canvas.picture(f"gif{seat}", frame, area)


def forget_gifs(context: HasFaces) -> None:
    context.gifs.forget()
    wipe_forgotten_gifs(context)


def wipe_forgotten_gifs(context: HasFaces) -> None:
    for seat in range(len(SEAT_COLOURS)):
        if not context.gifs.gif(seat):
            context.stage.canvas.textures.wipe(f"gif{seat}")


def draw_podium(context: HasFaces, area: Area, age_s: float) -> None:
    stage, standings, best = context.stage, context.visit.standings, winners(context)
    chompers, gifs = [], []
    if team := context.visit.team:
        strip, area = cut_bottom(area, 190 if any(team.placing) else 130, gap=14)
        total, news = cut_top(strip, 130, gap=4)
        score = context.game.write_score(stage.words, team.score)
        stage.write(stage.words_in_turn("results.team_total", score=score), total, 110, CREAM)
        if age_s >= REVEALED_S:
            _draw_placing(stage, team, at_most(news, 520, news.height))
    area = area if area.tall else at_most(area, 560 * len(standings), area.height)
    for rank, (standing, place) in enumerate(zip(standings, cells(area, len(standings), 0.62), strict=True)):
        # Last place first, so that the winner comes as the news.
        shown_s = age_s - (len(standings) - 1 - rank) * _ONE_BY_ONE_S
        if shown_s <= 0:
            continue
        won = standing in best
        place = at_most(place, 620, 760).scaled(1.0 if won or not best else 0.92)
        place = place.moved(y=0 if stage.reduced_motion else 40 * (1 - settle(shown_s / 0.4)))
        picture = _draw_card(context, standing, place, won, settle(shown_s / 0.8))
        if len(standings) > 1 and not context.visit.team:
            _draw_medal(stage, place, 1 if won else rank + 1)
        radius = picture.short_side * 0.42 * signs.swell(stage, shown_s)
        bounce = radius * 0.04 * stage.wave(1.2) * won
        chomper = Chomper(standing.seat, picture.x, picture.y + 12 + bounce, radius)
        if gif := context.gif_of(standing.seat):
            stage.canvas.add(ears(chomper))
            gifs.append((standing.seat, gif, Area(chomper.x, chomper.y, 2.08 * radius, 2.08 * radius)))
        else:
            chomper.mouth = 0.75 + 0.2 * stage.wave(1.2) if won else 0.0
            chomper.smile = 1.0 if won or (rank < len(standings) - 1 and not team) else -1.0
            chompers.append(chomper)
    draw_chompers(stage, chompers)
    for seat, gif, disc in gifs:
        draw_gif(stage, seat, gif, disc)


def _draw_card(context: HasFaces, standing: Standing, area: Area, won: bool, counted: float) -> Area:
    """Returns the place for the player's picture."""
    stage, words, colour = context.stage, context.stage.words, SEAT_COLOURS[standing.seat]
    picture, name, score, news = area.inset(20).rows(5.2, 0.95, 1.6, 1.0, gap=4)
    timed = context.game.outcome is Outcome.TIMED
    scoreless = context.visit.team or (timed and not standing.score)
    if scoreless:
        picture, name = area.inset(20).rows(7.4, 1.35, gap=4)
    draw_card(stage, area, colour)
    if won:
        rays = 0.0 if stage.reduced_motion else stage.time_s * 0.25
        reach = picture.short_side * 0.56
        stage.canvas.add(
            star(
                picture.x,
                picture.y + 12,
                reach,
                faded(GOLD, 0.3),
                points=14,
                waist=0.78,
                rounding=0.05,
                angle=rays,
            )
        )
        stage.canvas.add_round(glow(picture.x, picture.y, reach * 1.4, faded(GOLD, 0.45)))
    called = standing.person.name.spelt(words) if standing.person else words("round.bot")
    stage.write(called, name, 48, SEAT_TEXT_COLOURS[standing.seat])
    points = standing.score if timed else round(standing.score * counted)
    if not scoreless:
        stage.write(context.game.write_score(words, points), score, 110, CREAM)
    if counted == 1:
        _draw_placing(stage, standing, news)
    return picture


def _draw_placing(stage: Stage, standing: Standing, news: Area) -> None:
    placing = standing.placing
    if place := placing.event or placing.today:
        top, board = place == 1, "event" if placing.event else "today"
        key = "record" if placing.all_time == 1 else f"best_{board}" if top else f"place_{board}"
        text = stage.words(f"results.{key}", place=place)
        # Points that a bot scored in their seat are left out.
        text += f" ({standing.earned})" if standing.earned != standing.score else ""
        stage.canvas.add(box(news, GOLD if top else faded(MIST, 0.2), news.height / 2, shade=0.2))
        size, width = news.height * 0.62, news.width - 30
        stage.canvas.text(text, news.x, news.y, size, INK if top else CREAM, max_width=width)


def _draw_medal(stage: Stage, area: Area, place: int) -> None:
    x, y = area.left + 22, area.top + 22
    stage.canvas.add(oval(x, y, 40, GOLD if place == 1 else MIST, rim=5, rim_colour=INK, shade=0.3))
    stage.canvas.text(str(place), x, y, 48, INK)
