"""The whole cabinet, as a story drives it."""

import time

from cabinet.inputs.settings import ButtonSettings

WIRING = ButtonSettings()
FRAME_S = 1 / 20


class Cabinet:
    def __init__(self, machine, home, pins, thermometer):
        self.machine = machine
        self.home = home
        self.pins = pins
        self.thermometer = thermometer
        self.now = 0.0

    @property
    def status(self):
        return self.machine.status()

    @property
    def scene(self):
        return self.status["scene"]

    @property
    def inputs(self):
        return [player["input"] for player in self.status["players"]]

    @property
    def match(self):
        return self.machine.show.flow.scene.match

    def frame(self, seconds=FRAME_S, draw=False):
        self.now += seconds
        self.machine.frame(self.now, draw)

    def advance(self, seconds):
        for _ in range(round(seconds / FRAME_S)):
            self.frame()

    def until(self, scene, most_s=120):
        end = self.now + most_s
        while self.machine.show.scene_name != scene:
            assert self.now < end, f"it stayed in {self.scene}, and never came to {scene}"
            self.frame()

    def eventually(self, condition, draw=False):
        """Keep pace with the real clock, for a thread or process. The limit only ends a failing test."""
        last = time.monotonic()
        deadline = last + 120
        while not condition():
            assert time.monotonic() < deadline, f"it never happened: {self.status}"
            time.sleep(0.01)
            before, last = last, time.monotonic()
            self.frame(last - before, draw)

    def down(self, switch):
        self.pins.pin(getattr(WIRING, switch)).drive_low()

    def up(self, switch):
        self.pins.pin(getattr(WIRING, switch)).drive_high()

    def tap(self, switch, seconds=0.1):
        self.down(switch)
        self.advance(seconds)
        self.up(switch)
        self.advance(0.1)

    def start_round(self):
        for _ in range(3):
            self.tap("panel1_start")
            self.advance(1)
        self.until("round")

    def screen(self):
        """Its RGB rows, and its words."""
        canvas = self.machine.display.window.canvas
        canvas.written = []
        self.frame(draw=True)
        return canvas.read()[..., :3], " ".join(text for text, _ in canvas.written)
