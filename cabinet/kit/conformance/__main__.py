import argparse
import sys

from cabinet.kit.conformance.checks import CHECKS, faults_of
from cabinet.play.registry import registry

found = registry()
parser = argparse.ArgumentParser("python -m cabinet.kit.conformance", description="Tests installed games.")
parser.add_argument("games", nargs="*", metavar="GAME", help="default: all")
failed = False
for name in parser.parse_args().games or {**found.games, **found.faults}:
    if name in found.faults or name not in found.games:
        failed = True
        print(found.faults.get(name, f"there is no game {name!r}: choose from {', '.join(found.games)}"))
        continue
    for check in CHECKS:
        faults = faults_of(check, found.games[name])
        failed |= bool(faults)
        print(
            f"{name}: {check.__name__}: {'FAILED' if faults else 'ok'}", *faults[:10], sep="\n  ", flush=True
        )
sys.exit(failed)
