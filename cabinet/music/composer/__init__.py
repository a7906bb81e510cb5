"""Writes and plays the cabinet's own themes, each from a style and a seed."""
