"""The program that writes one theme to standard output as a `Track`. See `themes`."""

import sys
from pathlib import Path

from cabinet.core.errors import CabinetError
from cabinet.sound.decode import read_theme
from cabinet.sound.synth import to_track

if __name__ == "__main__":
    try:
        sys.stdout.buffer.write(to_track(read_theme(Path(sys.argv[1]))).tobytes())
    except CabinetError as error:
        sys.exit(str(error))
