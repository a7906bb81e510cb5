"""The game's end of the camera. Everything costly happens in the vision process."""

import math
from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from statistics import median

from cabinet.core.supervisor import Supervisor
from cabinet.inputs.latch import Latch
from cabinet.play.controls import Controller, Controls, InputKind
from cabinet.play.faces import Face, Picture
from cabinet.vision.cameras.source import check_source, parse_source
from cabinet.vision.frames import Filmed, FrameNote, SharedFrames
from cabinet.vision.memory import Memory
from cabinet.vision.messages import CameraFault, Report, Settle, StartConfig, TrackerOptions
from cabinet.vision.settings import CameraSettings, FaceSettings

SILENCE_S = 3.0
"""A vision process that says nothing for this long is replaced."""
STALE_S = 1.0
"""A report older than this steers nobody, and its picture is wiped."""
_FIGURES_OVER = 60
"""How many frames the rate and the delay are taken over."""


@dataclass(slots=True)
class _Mouth:
    """Several reports can arrive between two ticks, and a chomp in one of them must not be lost."""

    owner: Controller
    open: Latch = field(default_factory=Latch)
    joining: Latch = field(default_factory=Latch)


class Faces:
    def __init__(self, camera: CameraSettings, faces: FaceSettings, source: str | None = None) -> None:
        """`source` overrides the setting. A file that cannot be played raises `CabinetError`."""
        if source is not None:
            check_source(source)
        self.faces: Sequence[Face] = ()
        """Everyone who is followed, best claim to a seat first."""
        self._source = source
        self._frames = SharedFrames.create()
        self._config = StartConfig(self._overridden(camera), self._frames.descriptor, TrackerOptions(faces))
        self._worker = Supervisor(
            "vision",
            "cabinet.vision.worker:serve",
            self._config,
            silence_s=SILENCE_S,
            shared_fds=[self._frames.descriptor],
        )
        self._wanted = parse_source(self._config.camera.source) != "none"
        self._resting = self._wipe_due = False
        self._now = 0.0
        self._camera_fault: str | None = None
        self._report: Report | None = None
        self._frame: FrameNote | None = None
        """The report's, while it is fresh."""
        self._reported_at = 0.0
        self._mouths: dict[int, _Mouth] = {}
        self._captures: deque[float] = deque(maxlen=_FIGURES_OVER)
        self._delays: deque[float] = deque(maxlen=_FIGURES_OVER)
        self._shown: Report | None = None

    @property
    def state(self) -> str:
        if self._resting or not self._wanted:
            return "off"
        if self.fault:
            return "lost"
        return "ok" if self._report else "starting"

    @property
    def fault(self) -> str | None:
        return self._worker.fault or self._camera_fault

    @property
    def pid(self) -> int | None:
        return self._worker.pid

    def poll(self, now: float) -> None:
        self._now = now
        if self._config.memory:
            self._config.memory.forget(now, self._config.options.seated)
        if self._wipe_due and self._frame is None:
            # A poll after the sight was lost, so that a killed process has stopped writing.
            self._wipe_due = False
            self._frames.wipe()
        if self._resting or not self._wanted:
            # This also collects a process that has been told to end.
            self._worker.stop(now)
            return
        for message in self._worker.poll(now):
            self._handle(message)
        if self._worker.pid is None:
            self._reset()
        elif self._frame and now - self._reported_at > STALE_S:
            self._drop_frame()

    def tick(self) -> dict[Controller, Controls]:
        controls = {}
        for face in self.faces:
            mouth = self._mouths[face.id]
            chomping, joining = mouth.open.tick(), mouth.joining.tick()
            if face.may_play or face.id in self._config.options.seated:
                x, y = face.turn
                stick = (x / length, y / length) if (length := math.hypot(x, y)) > 1 else face.turn
                controls[mouth.owner] = Controls(
                    face.steer,
                    stick,
                    chomping,
                    joining=joining,
                    too_far=face.too_far,
                    mouth=face.mouth,
                    lean=face.lean,
                )
        return controls

    def picture(self) -> Picture | None:
        """The frame that `faces` were found in."""
        return self._frames.read(self._frame) if self._frame else None

    def seated(self, ids: Iterable[int]) -> None:
        """These faces keep their controls outside the zone, and their ids through a long absence."""
        if (seated := frozenset(ids)) != self._config.options.seated:
            self._set_options(replace(self._config.options, seated=seated))

    def film(self, filmed: Filmed) -> None:
        """Pictures come with close-ups of these faces."""
        if filmed != self._config.options.filmed:
            self._set_options(replace(self._config.options, filmed=filmed))

    def settle(self) -> None:
        """The count-in has begun: how the players now hold their heads is their rest."""
        self._worker.send(Settle())

    def ease_off(self, eased_off: bool) -> None:
        """Track fewer frames, while the computer is hot or the screen is late."""
        if eased_off != self._config.options.eased_off:
            self._set_options(replace(self._config.options, eased_off=eased_off))

    def rest(self, resting: bool) -> None:
        """Switch the camera off, as outside opening hours."""
        if resting != self._resting:
            self._resting = resting
            self._start_over()

    def shown(self, now: float) -> None:
        """A frame has reached the screen."""
        if self._report and self._report is not self._shown:
            self._shown = self._report
            self._delays.append(now - self._report.frame.captured_at)

    def apply(self, camera: CameraSettings, faces: FaceSettings) -> None:
        self._set_options(replace(self._config.options, settings=faces))
        if (camera := self._overridden(camera)) != self._config.camera:
            self._set_config(replace(self._config, camera=camera))
            self._wanted = parse_source(camera.source) != "none"
            self._start_over()

    def status(self) -> dict[str, object]:
        report = self._report
        span_s = self._captures[-1] - self._captures[0] if self._captures else 0.0
        return {
            "state": self.state,
            "camera": report and report.camera_name,
            "size": report and f"{report.frame.width}x{report.frame.height}",
            "engine": self._config.camera.engine,
            "faces": len(self.faces),
            "people": [_described(face) for face in self.faces],
            "zone": list(self._config.options.settings.zone),
            "rate": round((len(self._captures) - 1) / span_s, 1) if span_s > 0 else None,
            "delay_ms": round(1000 * median(self._delays)) if self._delays else None,
            "eased_off": self._config.options.eased_off,
            "pid": self.pid,
            "fault": self.fault,
        }

    def close(self) -> None:
        self._worker.close()
        self._frames.close()

    def _overridden(self, camera: CameraSettings) -> CameraSettings:
        return camera if self._source is None else camera.model_copy(update={"source": self._source})

    def _handle(self, message: Report | CameraFault | Memory) -> None:
        if isinstance(message, Memory):
            self._set_config(replace(self._config, memory=message))
            return
        # A worker's last reports can arrive together with the news of its failure.
        if self._worker.pid is None:
            return
        self._worker.recovered()
        if isinstance(message, CameraFault):
            self._reset()
            self._camera_fault = message.cause
        else:
            self._camera_fault, self._report, self._reported_at = None, message, self._now
            self._frame = message.frame
            self._captures.append(message.frame.captured_at)
            self._set_faces(message.faces)

    def _set_faces(self, faces: Sequence[Face]) -> None:
        self.faces = faces
        known, self._mouths = self._mouths, {}
        for face in faces:
            mouth = self._mouths[face.id] = known.get(face.id) or _Mouth(Controller(InputKind.FACE, face.id))
            mouth.open.set(face.mouth_open)
            mouth.joining.set(face.joining)

    def _drop_frame(self) -> None:
        self._set_faces(())
        self._frame, self._wipe_due = None, True

    def _reset(self) -> None:
        self._drop_frame()
        self._report = self._shown = self._camera_fault = None
        self._captures.clear()
        self._delays.clear()

    def _start_over(self) -> None:
        self._worker.stop(self._now)
        self._worker.recovered()
        self._reset()

    def _set_options(self, options: TrackerOptions) -> None:
        self._set_config(replace(self._config, options=options))
        self._worker.send(options)

    def _set_config(self, config: StartConfig) -> None:
        self._config = self._worker.argument = config


def _described(face: Face) -> dict[str, object]:
    return {
        "id": face.id,
        "x": round(face.centre[0], 2),
        "y": round(face.centre[1], 2),
        "size": round(face.size[1], 3),
        "light": round(face.light, 2),
        "may_play": face.may_play,
        "reason": face.obstacle,
    }
