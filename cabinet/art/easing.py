"""Curves for motion. Each takes the share of the time gone, and holds still outside 0 to 1."""

import math


def clamped(share: float) -> float:
    return 0.0 if share < 0 else 1.0 if share > 1 else share


def smooth(share: float) -> float:
    share = clamped(share)
    return share * share * (3 - 2 * share)


def settle(share: float) -> float:
    """Fast at first."""
    return 1 - (1 - clamped(share)) ** 3


def pop(share: float) -> float:
    """Overshoots a little and comes back."""
    left = clamped(share) - 1
    return 1 + left * left * (2.9 * left + 1.9)


def towards(value: float, goal: float, rate: float, seconds: float) -> float:
    """Close the gap exponentially, alike at any frame rate."""
    return goal + (value - goal) * math.exp(-rate * seconds)
