"""Simulated children: 250 ms late, with one chomp a second. They differ in how well they think."""

from collections import deque

from cabinet.games.chomp.game import GAME
from cabinet.games.chomp.rules.settings import ChompSettings
from cabinet.play.command import TICKS_PER_S, ZERO, Command
from cabinet.play.rounds import Phase, Setup, Strength

LATE_TICKS = TICKS_PER_S // 4


def like_a_bot(round_, seat, seed):
    """Grazes, hunts and flees as a full-strength bot does."""
    bot = GAME.bot(round_, seat, Strength.HARD, seed)
    return lambda: bot().move


def nearest_food(round_, seat, seed):
    """Heads for the nearest item along the larger gap, and minds nothing else."""
    me = round_.players[seat]

    def steer():
        offsets = [
            round_.field.offset(item.x - me.x, item.y - me.y)
            for item in round_.items.by_slot.values()
            if item.appears_at <= round_.tick
        ]
        return min(offsets, key=lambda offset: abs(offset[0]) + abs(offset[1]), default=ZERO)

    return steer


def child_wins(mind, strength, seed):
    """Whether the child wins one round against three bots. Its seat goes round with the seed."""
    round_, seat = GAME.new_round(ChompSettings(), Setup(seed)), seed % 4
    players = [GAME.bot(round_, each, strength, seed) for each in range(4)]
    steer, on_the_way = mind(round_, seat, seed), deque([ZERO] * LATE_TICKS)

    def child():
        on_the_way.append(steer())
        return Command(on_the_way.popleft(), round_.tick % TICKS_PER_S < TICKS_PER_S / 2)

    players[seat] = child
    while round_.phase is not Phase.OVER:
        round_.step([player() for player in players])
    return round_.ranking()[0] == seat


if __name__ == "__main__":
    for strength, rounds in ((Strength.EASY, 100), (Strength.NORMAL, 300), (Strength.HARD, 100)):
        for mind in (like_a_bot, nearest_food):
            wins = sum(child_wins(mind, strength, seed) for seed in range(2000, 2000 + rounds))
            print(f"{strength}, {mind.__name__}: {wins / rounds:.0%} of {rounds} rounds")
