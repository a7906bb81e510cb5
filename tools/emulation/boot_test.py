"""Runs the real installer in a Debian image, boots it in QEMU, and tries the cabinet there."""

import time
from collections.abc import Sequence
from contextlib import suppress

from tools.emulation import debian
from tools.emulation.exhibit import Exhibit
from tools.emulation.guest import Guest
from tools.emulation.image import Image
from tools.emulation.trials import TRIALS
from tools.host.errors import ToolError
from tools.host.machine import say


def main(arguments: Sequence[str]) -> None:
    trials = {trial.__name__: trial for trial in TRIALS}
    parser = debian.argument_parser("boot-test", __doc__)
    parser.add_argument("--suite", choices=debian.SUITES, default="trixie", help="default: %(default)s")
    parser.add_argument("--only", nargs="+", choices=trials, metavar="TRIAL", help=", ".join(trials))
    parser.add_argument("--no-install", action="store_true", help="boot what the last run installed")
    options = parser.parse_args(arguments)
    host = debian.prepare_host("qemu-system-x86", "e2fsprogs")
    folder = options.folder / options.suite
    image = Image(host, folder)
    if not options.no_install:
        image.install(options.suite)
        image.upgrade_offline()
    image.make_disks()
    guest = Guest(image, folder)
    try:
        say("== Booting")
        guest.power_on()
        for name in options.only or trials:
            began = time.monotonic()
            trials[name](Exhibit(guest))
            say(f"ok: {name.replace('_', ' ')} ({time.monotonic() - began:.0f} s)")
    except ToolError as error:
        with suppress(ToolError, OSError):
            guest.screen("failed")
            host.write(folder / "journal.log", guest.run("journalctl --no-pager --lines=2000"))
        raise ToolError(f"{error}\nThe screen dumps and logs are in {folder}") from error
    finally:
        guest.cut_power()
    say(f"Every trial passed. The screen dumps are in {folder}")
