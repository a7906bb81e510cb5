"""Recorded rounds. After changing a game's rules on purpose: `python -m tests.games.recorded`."""

from pathlib import Path

from cabinet.play.command import IDLE, SEATS
from cabinet.play.registry import installed_games
from cabinet.play.rounds import Phase, Setup, Strength
from cabinet.replays.recording import Recording

FOLDER = Path(__file__).with_name("replays")
ROUNDS = [
    ("chomp", Setup(1), {}),
    ("chomp", Setup(2, (1080, 1920), seats=(0, 3), pace=0.7), {}),
    ("chomp", Setup(3, (1024, 768), seats=(0, 1, 2)), {"round_seconds": 12, "speed": 6, "fruit_points": 10}),
    ("maze", Setup(1, seats=(0,)), {}),
    ("maze", Setup(2, seats=(0, 1), lead=1), {"difficulty": "gentle"}),
    ("feast", Setup(1, seats=(2, 0, 1), pace=0.8), {}),
]


def record(name, setup, values, most_ticks=10**6):
    """Bots play. Returns the recording, the round and each tick's events in words."""
    game = installed_games()[name]
    settings = game.settings_type(**values)
    round_, recording = game.new_round(settings, setup), Recording(game, settings, setup)
    bots = {seat: game.bot(round_, seat, Strength.HARD, setup.seed) for seat in setup.seats}
    story = []
    while round_.phase is not Phase.OVER and len(story) < most_ticks:
        commands = [bots[seat]() if seat in bots else IDLE for seat in range(SEATS)]
        recording.add(commands)
        story.append(repr(round_.step(commands)))
    return recording, round_, story


if __name__ == "__main__":
    for old in FOLDER.glob("0*"):
        old.unlink()
    for each in ROUNDS:
        recording, round_, _ = record(*each)
        print(recording.save(FOLDER, round_.scores), round_.scores)
