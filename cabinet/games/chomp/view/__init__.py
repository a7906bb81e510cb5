"""Draws Chomp."""
