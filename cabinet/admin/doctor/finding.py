"""What one check found."""

from dataclasses import dataclass
from enum import StrEnum


class Verdict(StrEnum):
    OK = "ok"
    NOTE = "note"
    """Worth knowing, but nothing is broken."""
    FAULT = "fault"


@dataclass(frozen=True, slots=True)
class Finding:
    verdict: Verdict
    text: str
    cure: str = ""


def ok(text: str) -> Finding:
    return Finding(Verdict.OK, text)


def note(text: str, cure: str = "") -> Finding:
    return Finding(Verdict.NOTE, text, cure)


def fault(text: str, cure: str) -> Finding:
    return Finding(Verdict.FAULT, text, cure)
