"""Makes each face player's silliest GIF: slow motion up to their widest mouth of the round."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from cabinet.core.supervisor import Supervisor
from cabinet.phones.messages import GifFiles
from cabinet.play.command import SEATS
from cabinet.play.faces import ConsentToken, Face, Picture
from cabinet.visit.gifs.clip_buffer import ClipBuffer, blank_slots
from cabinet.visit.gifs.messages import FRAME_MS, FREEZE, Branding, GifRequest, GifResult

_SILENCE_S = 20.0
_SNAPSHOTS_A_TICK = 2
_MOST_WORKERS = 3
"""For one round. By then its results have left the screen."""


@dataclass(frozen=True, slots=True)
class Gif:
    frames: tuple[NDArray[np.uint8], ...]
    """Square RGBA, for the screen."""
    files: GifFiles
    consent: ConsentToken
    frame_s: float = FRAME_MS / 1000


class GifMaker:
    """A device. Its process runs only from the first snapshot until the GIFs are made."""

    def __init__(self, model_dir: str = "") -> None:
        self.model_dir = model_dir
        self._supervisor = Supervisor("GIF", "cabinet.visit.gifs.worker:serve", None, silence_s=_SILENCE_S)
        self._slots = [blank_slots() for _ in range(SEATS)]
        self._clips: dict[int, ClipBuffer] = {}
        self._requests: list[tuple[ConsentToken, GifRequest]] = []
        self._gifs: dict[int, Gif] = {}
        self._sent_to: int | None = None
        """Which of the supervisor's workers has the first of the requests."""
        self._last_worker = 0
        self._now = 0.0

    @property
    def fault(self) -> str | None:
        return self._supervisor.fault

    @property
    def working(self) -> bool:
        return bool(self._requests) and self._supervisor.pid is not None

    def begin_round(self) -> None:
        self.forget()

    def watch(self, now: float, picture: Picture | None, faces: Mapping[int, Face]) -> None:
        """Call it in every frame of play, with the seated faces that are seen."""
        if picture is None:
            return
        taken = 0
        for seat, face in faces.items():
            if not face.consent:
                continue
            clip = self._clips.get(seat)
            # Whoever takes over a seat must not be handed the last player's face.
            if clip is None or clip.consent != face.consent:
                self.drop(seat)
                clip = self._clips[seat] = ClipBuffer(face.consent, self._slots[seat])
            taken += clip.watch(now, picture, face)
            # A picture lasts two ticks, so the others' turn comes in the next.
            if taken == _SNAPSHOTS_A_TICK:
                return

    def drop(self, seat: int) -> None:
        """Somebody else has taken the seat, perhaps with no face of their own to replace this one."""
        if clip := self._clips.pop(seat, None):
            clip.wipe()

    def keep_only(self, consents: Collection[ConsentToken]) -> None:
        """Forget all that was filmed under any other consent, however far it has got."""
        for seat in [seat for seat, clip in self._clips.items() if clip.consent not in consents]:
            self.drop(seat)
        self._gifs = {seat: gif for seat, gif in self._gifs.items() if gif.consent in consents}
        if self._sent_to is not None and self._requests and self._requests[0][0] not in consents:
            # The process has these snapshots. Ending it is no failure, so it gets another try.
            self._supervisor.stop(self._now)
            self._last_worker += 1
        self._requests = [each for each in self._requests if each[0] in consents]

    def finish(self, captions: Mapping[int, str], branding: Branding) -> None:
        """Request a GIF for each of these seats that showed a face, and drop all other snapshots."""
        self._requests += [
            (clip.consent, GifRequest(seat, captions[seat], best, branding, self.model_dir))
            for seat, clip in self._clips.items()
            if seat in captions and (best := clip.best)
        ]
        self._drop_all()
        self._last_worker = self._supervisor.starts + _MOST_WORKERS - (self._supervisor.pid is not None)

    def gif(self, seat: int) -> Gif | None:
        """None until it is made, which takes a moment."""
        return self._gifs.get(seat)

    def forget(self) -> None:
        self._drop_all()
        self._requests, self._gifs, self._sent_to = [], {}, None
        self._supervisor.stop(self._now)
        self._supervisor.recovered()

    def poll(self, now: float) -> None:
        self._now, supervisor = now, self._supervisor
        if self._clips and not self._requests:
            if supervisor.pid is None:
                supervisor.poll(now)
            return
        if supervisor.pid is None and supervisor.starts >= self._last_worker:
            self._requests.clear()
        if not self._requests:
            supervisor.stop(now)
            return
        for result in filter(None, supervisor.poll(now)):
            self._gifs[result.seat] = _unpacked(result, self._requests.pop(0)[0])
            self._sent_to = None
            supervisor.recovered()
        # One at a time, so that no frame has to copy much.
        if self._requests and self._sent_to != supervisor.starts and supervisor.send(self._requests[0][1]):
            self._sent_to = supervisor.starts

    def status(self) -> dict[str, object]:
        return {"pid": self._supervisor.pid, "waiting": len(self._requests), "made": len(self._gifs)}

    def close(self) -> None:
        self.forget()
        self._supervisor.close()

    def _drop_all(self) -> None:
        for seat in range(SEATS):
            self.drop(seat)


def _unpacked(result: GifResult, consent: ConsentToken) -> Gif:
    *lead_in, widest = result.discs
    return Gif((*lead_in, *[widest] * FREEZE), result.files, consent)
