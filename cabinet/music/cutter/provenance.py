"""`provenance.json`, which says where each theme in a folder came from."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from cabinet.core.errors import CabinetError

VERSION = 1


@dataclass(frozen=True, slots=True)
class SourceDetails:
    """How the source was made, as far as its maker says."""

    model: str | None = None
    preset: str | None = None
    seed: int | None = None
    steps: int | None = None
    prompt: str | None = None


@dataclass(frozen=True, slots=True)
class Entry:
    source: str
    source_sha256: str
    details: SourceDetails
    bpm: float
    beats_per_bar: int
    bars: int
    loop_start: float
    loop_length: float
    samples: int
    seam_match: float
    gain_db: float
    loudness_lufs: float
    true_peak_db: float
    peak_limited: bool


def read_entries(path: Path) -> dict[str, Any]:
    try:
        entries = json.loads(path.read_text(encoding="utf-8-sig").strip() or "{}")
    except FileNotFoundError:
        return {}
    except (ValueError, RecursionError) as error:
        raise CabinetError(f"{path} is not valid JSON ({error}): mend it or move it away") from error
    if not isinstance(entries, dict):
        raise CabinetError(f"{path} is not a record of themes: mend it or move it away")
    return entries


def with_entry(path: Path, name: str, entry: Entry) -> bytes:
    """The file's new contents. Other themes' entries stay as they are."""
    fields = asdict(entry)
    given = {key: value for key, value in fields.pop("details").items() if value is not None}
    entries = read_entries(path) | {name: {"version": VERSION} | fields | given}
    # A file name that is not UTF-8 becomes a JSON escape.
    return (json.dumps(entries, indent=2, ensure_ascii=False) + "\n").encode(errors="backslashreplace")
