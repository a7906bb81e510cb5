"""Synthesis, the mixer and the sound card. Knows no game."""
