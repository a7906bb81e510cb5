"""What the camera sees, as numbers with no picture, for aiming it from afar."""

from typing import Any

from cabinet.admin import control_client
from cabinet.core.paths import Home

_USUAL_SIZE = "16x9"


def aim(home: Home) -> dict[str, Any]:
    """Places and heights are shares of the picture as the screen shows it."""
    vision = control_client.status(home)["vision"]
    width, height = map(int, (vision["size"] or _USUAL_SIZE).split("x"))
    return {
        "camera": vision["state"],
        "aspect": round(width / height, 3),
        "zone": dict(zip(("left", "top", "right", "bottom"), vision["zone"], strict=True)),
        "faces": vision["people"],
    }
