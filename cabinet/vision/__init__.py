"""Cameras, face engines, identity and gestures."""
