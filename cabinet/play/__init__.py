"""What games, inputs and scenes share: commands, controls, rounds, words and the list of games."""
