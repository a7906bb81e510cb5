"""Gives tools/build-image a stand-in for the stock image, and boots the result in QEMU with no network."""

import platform
import secrets
from collections.abc import Sequence

from tools.emulation import debian, stand_in
from tools.emulation.card_trials import TRIALS
from tools.emulation.exhibit import passes
from tools.emulation.flashed import FlashedExhibit
from tools.host.errors import ToolError
from tools.host.machine import CHECKOUT, say
from tools.image import disk

_EMULATORS = {"arm64": ("qemu-system-arm", "qemu-user-static"), "amd64": ("qemu-system-x86",)}


def main(arguments: Sequence[str]) -> None:
    trials = {trial.__name__: trial for trial in TRIALS}
    parser = debian.argument_parser("card-test", __doc__)
    parser.add_argument("--arch", choices=_EMULATORS, default="arm64", help="default: %(default)s")
    which = parser.add_mutually_exclusive_group()
    which.add_argument("--all", action="store_true", help="go on after the first boot, to every trial")
    which.add_argument("--only", nargs="+", choices=trials, metavar="TRIAL", help=", ".join(trials))
    parser.add_argument("--no-build", action="store_true", help="flash the image that the last run built")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6), help="for the power cuts")
    options = parser.parse_args(arguments)
    host = debian.prepare_host(*_EMULATORS[options.arch], *disk.PACKAGES, "dosfstools")
    folder = options.folder / options.arch
    base, image = folder / "stock.img", folder / "facecade.img"
    if not options.no_build:
        stand_in.build(
            host, options.arch, base, emulated=options.arch == "arm64" and platform.machine() != "aarch64"
        )
        host.run(CHECKOUT / "tools/build-image", base, "-o", image)
    exhibit = FlashedExhibit(host, options.arch, image, options.seed)
    say(f"== Booting, with the seed {options.seed}")
    try:
        for name in options.only or list(trials)[: None if options.all else 1]:
            if not passes(trials[name], exhibit):
                raise ToolError(f"{name} failed. Its screen and log are in {folder}")
    finally:
        exhibit.guest.cut_power()
    say(f"Every trial passed. The screen dumps are in {folder}")
