"""The kernel's view of the video ports."""

from pathlib import Path


def screen_ports(root: Path = Path("/")) -> dict[str, str]:
    """What the kernel last found at each port, such as `connected`. Reading this probes nothing."""
    files = sorted(root.glob("sys/class/drm/card*-*/status"))
    return {file.parent.name.partition("-")[2]: file.read_text().strip() for file in files}
