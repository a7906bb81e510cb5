"""Runs the real installer in a Debian image, boots it in QEMU, and tries the cabinet there."""

from collections.abc import Sequence

from tools.emulation import debian
from tools.emulation.exhibit import Exhibit, passes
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
    guest = Guest(image.boot, folder)
    try:
        say("== Booting")
        guest.power_on()
        failed = [name for name in options.only or trials if not passes(trials[name], Exhibit(guest))]
    finally:
        guest.cut_power()
    if failed:
        raise ToolError(f"these trials failed: {', '.join(failed)}. Their screens and logs are in {folder}")
    say(f"Every trial passed. The screen dumps are in {folder}")
