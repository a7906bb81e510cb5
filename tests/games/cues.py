def cues_of(game, round_, events):
    return [cue for event in events if (cue := game.cue(round_, event))]
