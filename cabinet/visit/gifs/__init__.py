"""Each face player's silliest moment, as a looping GIF that lives in memory only."""
