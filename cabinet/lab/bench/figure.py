"""What a benchmark returns."""

from dataclasses import dataclass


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
