"""The style of each theme that is composed."""

from cabinet.play.registry import installed_games
from cabinet.sound.game_sounds import declared
from cabinet.sound.instruments import bell, keys, whistle
from cabinet.sound.style import Style

# Staff hear this all day, so it strolls.
ATTRACT = Style(
    seed=11,
    bpm=100,
    verses=("CAFG", "CEFG", "CADG"),
    bridges=("FEDG", "AEFG"),
    rhythms=("x..xx.x.", "x.x..xx.", "..xxx.x.", "x...x.x."),
    lead=bell,
    bridge_lead=whistle,
    backing=keys,
    strum="x..x....",
    bass="0...4..0",
    kick="X...x...",
    snare="..x...x.",
    hat="x.xxx.xx",
    swing=0.28,
)


def styles() -> dict[str, Style]:
    found = {name: declared(game.package).get("THEME") for name, game in installed_games().items()}
    return {"attract": ATTRACT} | {name: style for name, style in found.items() if style}
