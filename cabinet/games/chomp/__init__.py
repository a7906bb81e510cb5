"""Chomp: up to four players steer, chomp for speed and eat pellets."""
