"""What a benchmark is given and what it returns."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True, slots=True)
class Options:
    video: Path | None = None
    """A recording with faces. Without one, a benchmark makes its own from a stock portrait."""


@dataclass(frozen=True, slots=True)
class Figure:
    name: str
    value: float
    unit: str
    at_most: float | None = None
    at_least: float | None = None

    @property
    def budget(self) -> str:
        limits = [("at most", self.at_most), ("at least", self.at_least)]
        return "".join(f"{words} {limit:g}" for words, limit in limits if limit is not None)

    @property
    def within_budget(self) -> bool:
        return (self.at_most is None or self.value <= self.at_most) and (
            self.at_least is None or self.value >= self.at_least
        )
