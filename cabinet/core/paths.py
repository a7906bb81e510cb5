"""Where the cabinet keeps its files."""

import os
import sys
from dataclasses import dataclass
from pathlib import Path

import platformdirs

APP = "facecade"


@dataclass(frozen=True, slots=True)
class Home:
    settings_dir: Path
    data_dir: Path
    run_dir: Path
    boot_file: Path | None = None
    """Settings on the card's boot partition, which any laptop can edit."""
    sticks: Path | None = None
    """Holds a folder for each USB stick, named by its serial number."""
    hotspot_outcome: Path | None = None
    """Where the installer's root unit says how starting the hotspot went."""

    @classmethod
    def at(cls, folder: Path) -> "Home":
        return cls(folder, folder, folder)

    @property
    def settings_file(self) -> Path:
        return self.settings_dir / "settings.toml"

    @property
    def last_good_settings(self) -> Path:
        return self.data_dir / "settings.last-good.toml"

    @property
    def languages(self) -> Path:
        return self.settings_dir / "languages"

    @property
    def presets(self) -> Path:
        return self.settings_dir / "presets"

    @property
    def uploads(self) -> Path:
        return self.settings_dir / "uploads"

    @property
    def applied_preset(self) -> Path:
        return self.data_dir / "preset.json"

    @property
    def clock_set(self) -> Path:
        """Names the boot in which staff set the clock."""
        return self.data_dir / "clock-set"

    @property
    def time_zone(self) -> Path:
        return self.data_dir / "time-zone"

    @property
    def first_start(self) -> Path:
        """On a flashed card, until the set-up guide is over."""
        return self.data_dir / "first-start"

    @property
    def database(self) -> Path:
        return self.data_dir / "scores.db"

    @property
    def replays(self) -> Path:
        return self.data_dir / "replays"

    @property
    def fault_history(self) -> Path:
        return self.data_dir / "faults.json"

    @property
    def socket(self) -> Path:
        return self.run_dir / "control.sock"


SERVICE_HOME = Home(
    Path("/var/lib") / APP,
    Path("/var/lib") / APP,
    Path("/run") / APP,
    Path(f"/boot/firmware/{APP}.toml"),
    Path(f"/run/{APP}-sticks"),
    Path(f"/run/{APP}-hotspot.json"),
)


def find_home() -> Home:
    """`CABINET_HOME` if it is set, else the installed service's folders, else the user's."""
    if folder := os.environ.get("CABINET_HOME"):
        return Home.at(Path(folder).expanduser().absolute())
    if SERVICE_HOME.data_dir.exists():
        return SERVICE_HOME
    return Home(
        platformdirs.user_config_path(APP),
        platformdirs.user_data_path(APP),
        platformdirs.user_state_path(APP),
    )


def model_cache() -> Path:
    """An installed release carries its own models, so that the service and every operator share them."""
    bundled = Path(sys.prefix) / "face-models"
    return bundled if bundled.is_dir() else platformdirs.user_cache_path(APP) / "models"
