"""The frame loop, on the real clock."""

import gc
import signal
import time
from collections.abc import Iterator

from cabinet.graphics.window import Mode
from cabinet.runtime.machine import Machine
from cabinet.runtime.systemd import Notifier

HEADLESS_FRAME_S = 1 / 30
SHORTEST_FRAME_S = 1 / 75
"""A 60 Hz screen sets its own pace. This holds back a faster one, or a driver that ignores vsync."""
IDLE_FRAME_S = 1 / 10


def frames(machine: Machine, headless_frame_s: float = HEADLESS_FRAME_S) -> Iterator[float]:
    """Run the cabinet for as long as this is iterated. It yields the time at which each frame began."""
    busy_frame_s = headless_frame_s if machine.display.mode is Mode.HEADLESS else SHORTEST_FRAME_S
    # What start-up made lives for ever, and a collection that looked through it would cost a frame.
    gc.freeze()
    while not machine.quit_asked:
        now = time.monotonic()
        machine.frame(now)
        yield now
        frame_s = busy_frame_s if machine.display_state == "ok" else IDLE_FRAME_S
        time.sleep(max(0.0, now + frame_s - time.monotonic()))


def run(machine: Machine, notifier: Notifier, seconds: float | None) -> None:
    def stop(*_: object) -> None:
        machine.quit_asked = True

    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, stop)
    end = time.monotonic() + (float("inf") if seconds is None else seconds)
    for count, now in enumerate(frames(machine)):
        if count == 0:
            notifier.ready()
        notifier.feed(now)
        if now >= end:
            break
