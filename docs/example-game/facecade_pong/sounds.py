from cabinet.kit.sounds import Recipe, Style, bell, chip, keys, marimba, note_hz, tune

EFFECTS = {
    "hit": Recipe(lambda: marimba(note_hz("C5"), 0.15), -3, gap_s=0.1, steps=(0, 7)),
    "goal": Recipe(lambda: tune("C5 G5 C6", 0.07, bell, 0.4)),
}
THEME = Style(
    seed=2, bpm=120, verses=("CFCG",), bridges=("AFDG",),
    rhythms=("x.x.x.xx", "x..xx.x.", "xx..x.x.", "x.xx..x."),
    lead=marimba, bridge_lead=chip, backing=keys,
    strum="..x...x.", bass="0.4.0.4.", kick="X...X...", snare="..X...X.", hat="xxXxxxXx",
)  # fmt: skip
