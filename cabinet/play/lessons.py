"""A game describes its tutorial as lessons, and the tutorial scene teaches them."""

from dataclasses import dataclass

from cabinet.play.command import Direction


@dataclass(frozen=True, slots=True)
class Lesson:
    """Passed by doing all that it asks for at the same time."""

    words: str
    """The key of its few words."""
    steer: Direction | None = None
    chomps: int = 0
    """Openings of the mouth, or presses of A."""
    b: bool = False
    orbit: bool = False
    """A second stick, the orbit keys or a drag."""
    hold_s: float = 0.0
    moves: bool = False
    """The learner's chomps move their avatar."""
