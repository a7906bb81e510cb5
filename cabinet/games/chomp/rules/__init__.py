"""Chomp's rules and bots: pure, seeded and on a fixed step."""
