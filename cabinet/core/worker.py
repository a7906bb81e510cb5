"""The first and last messages in a worker's life."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Start:
    entry: str
    argument: object


@dataclass(frozen=True, slots=True)
class Failure:
    cause: str
