"""The window and batched drawing. Knows no game."""
