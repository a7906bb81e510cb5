"""Draws Feast."""
