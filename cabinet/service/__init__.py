"""Wiring, the frame loop and the operator's side of a running cabinet."""
