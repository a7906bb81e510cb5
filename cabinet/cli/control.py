"""`cabinet status`, `press` and `screenshot`."""

import io
import json
import tempfile
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Annotated, Any

import typer

from cabinet.admin import control_client
from cabinet.admin.faults import read_history
from cabinet.cli.options import AsJson
from cabinet.core.errors import CabinetError
from cabinet.core.paths import find_home
from cabinet.play.controls import Button

RECENT_FAULTS = 5
_REASONS = {
    "too_far": "too far (see faces.smallest_face)",
    "outside_zone": "outside the zone (see faces.zone_left, _right, _top and _bottom)",
    "too_dark": "too dark (add light, or raise camera.exposure)",
}

app = typer.Typer()


@app.command()
def status(as_json: AsJson = False) -> None:
    """Show what the running cabinet is doing, and what is wrong with it."""
    home = find_home()
    state = control_client.status(home)
    if as_json:
        print(json.dumps(state))
        return
    history = reversed(read_history(home.fault_history))
    earlier = [it.line for it in history if state["faults"].get(it.source) != it.text][:RECENT_FAULTS]
    for label, lines in _rows(state, earlier):
        for number, line in enumerate(lines):
            print(f"{'' if number else label:<15} {line}")


@app.command()
def press(button: Annotated[Button, typer.Argument(case_sensitive=False)]) -> None:
    """Tap a button of the first panel."""
    control_client.press(find_home(), button)


@app.command()
def screenshot(file: Annotated[Path, typer.Argument(metavar="FILE.png")]) -> None:
    """Save what the screen shows. It may show visitors' faces, so only you can read the file."""
    from PIL import Image  # `press` and `status` start sooner without it.

    if file.suffix.lower() != ".png":
        raise CabinetError(f"a screenshot is a PNG, so its name must end in .png, unlike {file}")
    width, height, pixels = control_client.screenshot(find_home())
    encoded = io.BytesIO()
    Image.frombytes("RGBA", (width, height), pixels).convert("RGB").save(encoded, "PNG", compress_level=3)
    try:
        _write_privately(file, encoded.getvalue())
    except OSError as error:
        raise CabinetError(f"{file} cannot be written: {error.strerror}") from error


def _write_privately(file: Path, data: bytes) -> None:
    """As a new file, since an old one may have a wider mode, another owner or a reader who has it open."""
    with tempfile.TemporaryDirectory(prefix=".screenshot-", dir=file.parent) as folder:
        draft = Path(folder, file.name)
        draft.touch(0o600)
        draft.write_bytes(data)
        draft.replace(file)


def _rows(state: Mapping[str, Any], earlier: list[str]) -> Iterator[tuple[str, list[str]]]:
    rest = dict(state)
    faults, missing, game = rest.pop("faults"), rest.pop("missing"), rest.pop("game")
    yield "scene", [rest.pop("scene") + (f" ({game})" if game else "")]
    players = [f"seat {it['seat']}: {it['input']}, score {it['score']}" for it in rest.pop("players")]
    yield "players", players or ["none"]
    vision = rest["vision"] = dict(rest["vision"])
    yield "faces", [face_line(it) for it in vision.pop("people")]
    yield "faults", _lines(faults) or ["none"]
    yield "missing", _lines(missing)
    for name, value in rest.items():
        yield name.replace("_", " "), [_plain(value)]
    yield "earlier faults", earlier


def face_line(face: Mapping[str, Any]) -> str:
    state = _REASONS.get(face["reason"]) or ("may play" if face["may_play"] else "not facing the screen yet")
    where = f"at {face['x']:.2f}, {face['y']:.2f}"
    return f"face {face['id']} {where}: size {face['size']:.3f}, light {face['light']:.2f}, {state}"


def _lines(notes: Mapping[str, str]) -> list[str]:
    return [f"{source}: {text}" for source, text in notes.items()]


def _plain(value: object) -> str:
    match value:
        case dict() if value:
            shown = {name: it for name, it in value.items() if it not in (None, "", [], {})}
            return "; ".join(f"{name.replace('_', ' ')} {_plain(it)}" for name, it in shown.items()) or "none"
        case list() if value:
            return ", ".join(map(_plain, value))
        case bool():
            return "yes" if value else "no"
        case float():
            return f"{round(value, 2):g}"
        case int() | str():
            return str(value)
    return "none"
