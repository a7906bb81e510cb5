"""What gives way when frames run late or the computer is hot. A late frame costs the part that is late."""

from cabinet.art.easing import towards

TRACKING_AFTER_S = 5.0
RELIEF_S = 20.0
"""How long frames must be on time before what gave way comes back."""
_LATE = 4 / 3
"""As a multiple of the time from one refresh of the screen to the next."""
_LONGEST_FRAME = 3.0
"""As a multiple of a late frame. One long stall, such as a shader compiling, says nothing."""
_CPU_SHARE = 0.5
"""Of a late frame. If the game's own work takes less than this, it was waiting for the GPU."""


class _Lateness:
    def __init__(self) -> None:
        self.late_s = self._on_time_s = 0.0

    def note(self, late: bool, seconds: float) -> None:
        self._on_time_s = 0.0 if late else self._on_time_s + seconds
        self.late_s = self.late_s + seconds * late if self._on_time_s < RELIEF_S else 0.0


class LoadShedding:
    def __init__(self) -> None:
        self.frame_s = 0.0
        """The usual time from one frame to the next."""
        self.spare_effects = self.spare_pixels = self.spare_tracking = False
        self._judged_s = self._busy_s = 0.0
        self._cpu, self._gpu = _Lateness(), _Lateness()

    def note(self, frame_s: float, busy_s: float, refresh_s: float, hot: bool) -> None:
        """`busy_s` is how long the frame took before it was handed to the GPU."""
        self.frame_s += (frame_s - self.frame_s) * 0.1 if self.frame_s else frame_s
        late_s = refresh_s * _LATE
        frame_s, busy_s = (min(seconds, late_s * _LONGEST_FRAME) for seconds in (frame_s, busy_s))
        self._judged_s = towards(self._judged_s, frame_s, 1.0, frame_s)
        self._busy_s = towards(self._busy_s, busy_s, 1.0, frame_s)
        late, cpu_bound = self._judged_s > late_s, self._busy_s > late_s * _CPU_SHARE
        self._cpu.note(late and cpu_bound, frame_s)
        self._gpu.note(late and not cpu_bound, frame_s)
        self.spare_pixels = hot or self._gpu.late_s > 0
        self.spare_effects = self.spare_pixels or self._cpu.late_s > 0
        self.spare_tracking = hot or self._cpu.late_s > TRACKING_AFTER_S
