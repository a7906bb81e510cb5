"""Tries a video file on behalf of the game, which must not load OpenCV itself."""

import sys
from pathlib import Path

from cabinet.core.errors import CabinetError
from cabinet.vision.cameras.video import read_video

if __name__ == "__main__":
    try:
        next(read_video(Path(sys.argv[1])))
    except CabinetError as error:
        print(error)
        sys.exit(1)
