"""Checks of the operator's own files."""

from cabinet.admin.doctor.finding import Finding, fault, ok
from cabinet.admin.operator_files import missing_fonts, unusable_files
from cabinet.core.paths import Home
from cabinet.settings.effective import Effective
from cabinet.settings.model import Settings


def check_settings(home: Home, found: Effective) -> Finding:
    if found.fault:
        return fault(
            found.fault,
            f"Mend {home.settings_file.name} with `cabinet config edit`, and any other file with an editor. "
            "`cabinet config check` lists every mistake.",
        )
    return ok(f"no mistakes in {home.settings_file}" if home.settings_file.exists() else "the defaults")


def check_files(home: Home, settings: Settings) -> Finding:
    if wrong := unusable_files(home, settings):
        return fault(
            "; ".join(wrong), "Copy the file again or remove it, or change the setting that names it."
        )
    return ok("every picture and theme can be used")


def check_fonts(home: Home, settings: Settings) -> Finding:
    if wrong := missing_fonts(home, settings):
        return fault(wrong[0], "With no network, upgrade from a packed USB stick, which carries the fonts.")
    return ok("those that the language and title need are installed")
