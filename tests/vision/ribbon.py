"""Attaches the fake Pi camera to this process and to those that it starts."""

import json
import os
import sys
from pathlib import Path

FAKES = Path(__file__).with_name("fake_pi")


class Ribbon:
    def __init__(self, monkeypatch, folder):
        self._file = folder / "pi-camera.json"
        self._world = {"models": ["imx708"], "light": 1, "opening_s": 0}
        self.set("ok")
        monkeypatch.setenv("FAKE_PI_CAMERA", str(self._file))
        monkeypatch.setenv("PYTHONPATH", str(FAKES), prepend=os.pathsep)
        monkeypatch.syspath_prepend(FAKES)
        for name in ("picamera2", "libcamera"):
            # Setting it first makes the end of the test take the fake away again.
            monkeypatch.setitem(sys.modules, name, None)
            monkeypatch.delitem(sys.modules, name)

    def set(self, state="ok", **changes):
        """States: ok, unplugged, busy, frozen, black, hung, other format, wrong numpy."""
        self._world |= {"state": state, **changes}
        draft = self._file.with_suffix(".draft")
        draft.write_text(json.dumps(self._world))
        draft.replace(self._file)

    @property
    def camera(self):
        """The one that this process opened last."""
        return sys.modules["picamera2"].opened[-1]
