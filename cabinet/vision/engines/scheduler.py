"""Decides which network run a free worker takes next. It knows no threads, and no clock but the frames'.

Players are measured on every frame, oldest frame first. Everything else runs on the newest frame, when no
player can. The next frame is begun while the last one is being finished, so no worker waits for another.
"""

from collections import deque
from dataclasses import dataclass
from typing import Generic, TypeVar

from cabinet.vision.engines.engine import Priority
from cabinet.vision.frames import MOST_IN_WORK

STARVED_S = 0.5
"""Whatever has waited this long goes before the players."""
_DUE_AFTER_S = {Priority.PLAYER: 0.0, Priority.JOINING: 0.1, Priority.BYSTANDER: 0.25}
"""What the players leave goes to whatever is due first."""


@dataclass(eq=False, slots=True)
class Frame:
    at: float
    number: int = 0
    begun: bool = False


@dataclass(eq=False, slots=True)
class Task:
    """A face or the detector. It has one run at a time, since each run says where the next must look."""

    priority: Priority
    served_at: float
    holds_frame: bool = True
    """A frame is finished only once this run on it is."""
    last_frame: int = 0
    running: bool = False


_Frame = TypeVar("_Frame", bound=Frame)


class Scheduler(Generic[_Frame]):
    def __init__(self) -> None:
        self.tasks: list[Task] = []
        self._frames: deque[_Frame] = deque()
        self._count = 0

    def make_room(self) -> int:
        """Drops the newest frame if it has not been begun, and counts the rest."""
        if self._frames and not self._frames[-1].begun:
            self._frames.pop()
        return len(self._frames)

    def add(self, frame: _Frame) -> None:
        self._count += 1
        frame.number = self._count
        self._frames.append(frame)

    def start(self) -> tuple[Task, _Frame] | None:
        """The most urgent run that can start now. It lasts until `finish` or `repeat`."""
        runs = [(task, frame) for task in self.tasks if not task.running and (frame := self._frame_for(task))]
        if not runs:
            return None
        task, frame = run = min(runs, key=self._urgency)
        task.running = frame.begun = True
        task.last_frame = frame.number
        return run

    def finish(self, task: Task, frame: _Frame) -> None:
        task.running, task.served_at = False, frame.at

    def repeat(self, task: Task) -> None:
        """The run was of no use, and the task keeps its turn."""
        task.running = False
        task.last_frame -= 1

    def ready(self) -> _Frame | None:
        """The oldest frame, if nothing more will be measured on it."""
        if not self._frames:
            return None
        oldest = self._frames[0]
        for task in self.tasks:
            if task.running:
                if task.holds_frame and task.last_frame == oldest.number:
                    return None
            elif self._frame_for(task) is oldest:
                return None
        return oldest

    def collect(self) -> _Frame | None:
        return self._frames.popleft() if self.ready() else None

    def _frame_for(self, task: Task) -> _Frame | None:
        # The last place is for a frame that waits, which a newer one may replace.
        places = range(min(len(self._frames), MOST_IN_WORK - 1))
        for place in places if task.priority is Priority.PLAYER else places[-1:]:
            if self._frames[place].number > task.last_frame:
                return self._frames[place]
        return None

    def _urgency(self, run: tuple[Task, _Frame]) -> tuple[int, float, bool]:
        task, frame = run
        if task.priority is Priority.PLAYER:
            return 1, frame.number, False
        starved = frame.at - task.served_at > STARVED_S
        return 0 if starved else 2, task.served_at + _DUE_AFTER_S[task.priority], not task.holds_frame
