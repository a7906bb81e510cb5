"""The messages that start a worker and report its failure."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Start:
    entry: str
    argument: object


@dataclass(frozen=True, slots=True)
class Failure:
    cause: str
