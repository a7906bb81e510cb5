"""What is handed out: the image, its checksum, and the manifest for Raspberry Pi Imager."""

import hashlib
import json
from datetime import date
from pathlib import Path

from tools.host.machine import Machine

_BOARDS = {"Raspberry Pi 5": "pi5-64bit", "Raspberry Pi 4": "pi4-64bit"}


def write(host: Machine, image: Path, output: Path, *, name: str, init_format: str, url: str) -> list[Path]:
    """An earlier image at `output` stays until the new one is whole."""
    draft = output.with_name(f".{output.name}.new")
    try:
        if output.suffix == ".xz":
            # With --verbose it shows its progress on a terminal.
            host.run("sh", "-c", 'xz --verbose --threads=0 --stdout "$0" >"$1"', image, draft)
        else:
            host.run("cp", "--sparse=always", image, draft)
        draft.replace(output)
    finally:
        host.remove(draft)
    unpacked = _sha256(image)
    packed = _sha256(output) if output.suffix == ".xz" else unpacked
    entry = {
        "name": name,
        "description": "An arcade cabinet that people play with their faces",
        "icon": "",
        "url": url or output.as_uri(),
        "release_date": date.today().isoformat(),
        "extract_size": image.stat().st_size,
        "extract_sha256": unpacked,
        "image_download_size": output.stat().st_size,
        "image_download_sha256": packed,
        "devices": list(_BOARDS.values()),
        "init_format": init_format,
    }
    boards = [
        {"name": board, "description": "", "icon": "", "tags": [tag], "matching_type": "exclusive"}
        for board, tag in _BOARDS.items()
    ]
    checksum = output.with_name(f"{output.name}.sha256")
    manifest = output.with_name(f"{output.name.removesuffix('.xz').removesuffix('.img')}.rpi-imager-manifest")
    host.write(checksum, f"{packed}  {output.name}\n")
    host.write(manifest, json.dumps({"imager": {"devices": boards}, "os_list": [entry]}, indent=2) + "\n")
    return [output, checksum, manifest]


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
