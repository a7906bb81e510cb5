"""Run on the emulated Pi: saves one frame of the cabinet, and prints how many colours it has.

`cabinet screenshot` would give up on a frame that takes as long as an emulated one.
"""

import sys
from contextlib import closing

from PIL import Image

from cabinet.core.paths import find_home
from cabinet.games.protocol import LONGEST_FRAME_S
from cabinet.graphics.window import Mode
from cabinet.service.devices import Launch
from cabinet.service.machine import Machine

STEPS = 20

with closing(Machine(find_home(), Launch(Mode.HEADLESS, (480, 270), camera="none"))) as machine:
    # The first scene fades in from black.
    for step in range(STEPS + 1):
        machine.frame(step * LONGEST_FRAME_S, draw=step == STEPS)
    width, height, pixels = machine.screenshot()
    if machine.mishaps.fault:
        sys.exit(machine.mishaps.fault)
picture = Image.frombytes("RGBA", (width, height), pixels).convert("RGB")
picture.save(sys.argv[1])
print(len(picture.getcolors(width * height) or ()))
