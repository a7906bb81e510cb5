"""Run on the emulated Pi: saves one frame of the cabinet, and prints how many colours it has.

`cabinet screenshot` would give up on a frame that takes as long as an emulated one.
"""

import sys
from contextlib import closing

from PIL import Image

from cabinet.core.paths import find_home
from cabinet.graphics.window import Mode
from cabinet.play.game import LONGEST_FRAME_S
from cabinet.runtime.devices import Launch
from cabinet.runtime.machine import Machine

STEPS = 20

with closing(Machine(find_home(), Launch(Mode.HEADLESS, (480, 270), camera="none"))) as machine:
    # The first scene fades in from black.
    for step in range(STEPS + 1):
        machine.frame(step * LONGEST_FRAME_S, draw=step == STEPS)
    width, height, pixels = machine.screenshot()
    if machine.crash_reports.fault:
        sys.exit(machine.crash_reports.fault)
picture = Image.frombytes("RGBA", (width, height), pixels).convert("RGB")
picture.save(sys.argv[1])
print(len(picture.getcolors(width * height) or ()))
