"""Feast: lean under flying food and eat it, to fill one meter together."""
