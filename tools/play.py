"""`tools/run`."""

import os
from collections.abc import Sequence

from tools.host import checkout
from tools.host.machine import CHECKOUT, Machine, say


def main(arguments: Sequence[str]) -> None:
    machine = Machine()
    venv = checkout.prepare(machine, CHECKOUT, for_tests=False)
    if not checkout.fetch_models(machine, venv):
        say("Starting without the face models. Keys, buttons and phones work; the next start tries again.")
    os.execv(venv / "bin/cabinet", ["cabinet", "run", *arguments])
