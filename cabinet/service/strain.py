"""What gives way when frames run late or the computer is hot: effects first, then the tracking rate."""

from cabinet.art.easing import towards

TRACKING_AFTER_S = 5.0
RELIEF_S = 20.0
"""How long frames must be on time before the effects come back."""
_LONGEST_FRAME = 3.0
"""As a multiple of a late frame. One long stall, such as a shader compiling, says nothing."""


class Strain:
    def __init__(self, late_frame_s: float) -> None:
        self.frame_s = 0.0
        """The usual time from one frame to the next."""
        self.spare_effects = self.spare_tracking = False
        self._judged_s = 0.0
        self._late_frame_s = late_frame_s
        self._late_s = self._on_time_s = 0.0

    def note(self, frame_s: float, hot: bool) -> None:
        self.frame_s += (frame_s - self.frame_s) * 0.1 if self.frame_s else frame_s
        frame_s = min(frame_s, self._late_frame_s * _LONGEST_FRAME)
        self._judged_s = towards(self._judged_s, frame_s, 1.0, frame_s)
        if self._judged_s > self._late_frame_s:
            self._late_s, self._on_time_s = self._late_s + frame_s, 0.0
        else:
            self._on_time_s += frame_s
            self._late_s = self._late_s if self._on_time_s < RELIEF_S else 0.0
        self.spare_effects = hot or self._late_s > 0
        self.spare_tracking = hot or self._late_s > TRACKING_AFTER_S
