"""Maze: a mouse runs for the cheese while four cats hunt it."""
