"""The settings file on the boot partition, for setting up a card from any laptop.

Each line of it is copied into the real settings once, when it is new or has changed. A later
`cabinet config set` therefore wins, and the cabinet never writes to the boot partition.
"""

from contextlib import suppress

from cabinet.core.errors import CabinetError
from cabinet.core.files import write_atomically
from cabinet.core.paths import Home
from cabinet.settings import editing
from cabinet.settings.reading import locate, parse, read_text
from cabinet.settings.values import InvalidError


def take_boot_settings(home: Home) -> None:
    """Raises `CabinetError`, and takes nothing, if the file has a mistake."""
    if home.boot_file is None:
        return
    copy = home.data_dir / "settings.from-boot.toml"
    text = read_text(home.boot_file)
    taken = {}
    with suppress(CabinetError):
        taken = parse(read_text(copy), copy)
    values = parse(text, home.boot_file)
    # Compared as text, because 1 == True.
    if repr(values) == repr(taken):
        return
    try:
        editing.change(home, {name: it for name, it in values.items() if repr(taken.get(name)) != repr(it)})
        write_atomically(copy, text.encode())
    except InvalidError as error:
        raise CabinetError(locate(error.problems[0], text, home.boot_file)) from error
    except OSError as error:
        raise CabinetError(f"{copy} cannot be written: {error.strerror}") from error
