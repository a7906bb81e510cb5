"""Synthesis, the mixer, the composer and the loop cutter. Knows no game."""
