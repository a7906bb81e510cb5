"""Sets up moments of Chomp for tests."""

from cabinet.games.chomp.game import GAME
from cabinet.games.chomp.rules.items import Item
from cabinet.games.chomp.rules.settings import ChompSettings
from cabinet.play.command import IDLE, SEATS
from cabinet.play.rounds import Phase, Setup, Strength


def in_play(seats=(0, 1), screen=(1920, 1080), pace=1.0, seed=0, **settings):
    """A round at the go signal, on a bare field that stays bare."""
    round_ = GAME.new_round(ChompSettings(**settings), Setup(seed, screen, seats, pace=pace))
    while round_.phase is Phase.COUNT_IN:
        run(round_)
    round_.items.by_slot.clear()
    round_.items.refill = lambda tick: None
    return round_


def run(round_, ticks=1, command=IDLE, seat=0):
    """One seat holds a command, and the rest do nothing. Returns the events."""
    commands = [command if each == seat else IDLE for each in range(SEATS)]
    return [event for _ in range(ticks) for event in round_.step(commands)]


def put(round_, kind, column, row, edible_at=0):
    item = round_.items.by_slot[column, row] = Item(
        kind, (column, row), column + 0.5, row + 0.5, 0, edible_at
    )
    return item


def stand(round_, seat, x, y):
    player = round_.players[seat]
    player.x, player.y = x, y
    return player


def bot_ticks(round_, strength=Strength.HARD):
    """Bots play the round out. Yields each tick's events."""
    bots = {seat: GAME.bot(round_, seat, strength, round_.seed) for seat in round_.players}
    while round_.phase is not Phase.OVER:
        yield round_.step([bots[seat]() if seat in bots else IDLE for seat in range(SEATS)])
