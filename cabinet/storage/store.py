"""The running cabinet's scores and counts. It answers from memory, and a thread does the disk work."""

import bisect
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import date, datetime
from pathlib import Path

from cabinet.core.backoff import Backoff
from cabinet.core.errors import CabinetError
from cabinet.core.files import FileSignature, signature
from cabinet.play.controls import InputKind
from cabinet.storage import damage, database, events, queries, uptime
from cabinet.storage.events import Event
from cabinet.storage.scores import PLACES, Board, Name, Placing, Score
from cabinet.storage.uptime import Mark
from cabinet.storage.usage import Count, Stay, Tally

LOOK_EVERY_S = 1.0
OPENING_S = 0.5
FLUSHING_S = 5.0
MOST_UNSAVED = 20_000

_Tops = dict[tuple[Board, str | Event | None], tuple[Score, ...]]
"""By board, and by day or event, where None is all time."""


class Store:
    """While the disk refuses, everything stays in memory and is tried again."""

    def __init__(self, path: Path, wall_clock: Callable[[], float] = time.time) -> None:
        self.path = path
        self._wall_clock = wall_clock
        self._held_back = Counter[Count]()
        self._held_back_mark: Mark | None = None
        self._stuck: set[str] = set()
        self._lock = threading.Condition()
        # Shared with the thread, under the lock.
        self.has_read = False
        self.saved_mark: Mark | None = None
        self.event: Event | None = None
        """The one that is running."""
        self._tops: _Tops = {}
        self._mark: Mark | None = None
        self._scores: list[Score] = []
        self._counts = Counter[Count]()
        self._asked = self._answered = 0
        self._closing = False
        # The thread's own.
        self._read_at: tuple[FileSignature, str] | None = None
        self._verified_at: tuple[FileSignature, str] | None = None
        self._disk_fault: str | None = None
        self._set_aside: Path | None = None
        self._salvaged_events: list[Event] = []
        self._thread = threading.Thread(target=self._work, name="store", daemon=True)
        self._thread.start()
        self.flush(OPENING_S)

    @property
    def fault(self) -> str | None:
        if self._disk_fault:
            return f"scores are not being saved: {self._disk_fault}"
        if aside := self._set_aside:
            return (
                "the scores were damaged or deleted, so a new file was begun with what could be saved. "
                f"Move or delete {aside} to clear this"
            )
        return None

    def best(self, board: Board, today: bool, event: Event | None = None) -> Sequence[Score]:
        """Of the running event if it is given, else of today or of all time."""
        return self._tops.get((board, event or (self.today() if today else None)), ())

    def highest_level(self, board: Board, today: bool, event: Event | None = None) -> Board:
        """The board of the highest level that has been won under the same rules."""
        period = event or (self.today() if today else None)
        with self._lock:
            won = [it for it, when in self._tops if when == period and it.daily and it.at_level(1) == board]
        return max(won, key=lambda it: it.level, default=board)

    def add_score(self, board: Board, points: int, name: Name, day: str | None = None) -> Placing:
        """`day` is that on which the round began, where that matters."""
        if points <= 0:
            return Placing()
        score = Score(board, points, name, day or self.today())
        with self._lock:
            if len(self._scores) < MOST_UNSAVED:
                self._scores.append(score)
            self._ask()
            return _place(self._tops, score, self.event)

    def record_visit(self, game: str, kinds: Iterable[InputKind]) -> None:
        self._add({Count(self.today(), Tally.VISITS, game, kind): 1 for kind in ["", *_people(kinds)]})

    def record_round(self, game: str, kinds: Iterable[InputKind], seconds: float) -> None:
        """A round of bots alone is not counted, so an idle cabinet writes nothing."""
        if not (people := _people(kinds)):
            return
        day = self.today()
        counts = Counter(Count(day, Tally.PLAYERS, game, kind) for kind in [*people, *[""] * len(people)])
        counts.update({Count(day, Tally.ROUNDS, game, kind) for kind in ["", *people]})
        counts[Count(day, Tally.SECONDS, game)] = round(seconds)
        self._add(counts)

    def record_stay(self, stay: Stay, began_s_ago: float) -> None:
        self._add(stay.counts(datetime.fromtimestamp(self._wall_clock() - began_s_ago)))

    def record_time(self, counts: Mapping[Count, int], mark: Mark, save: bool) -> None:
        """Opening hours up to `mark`. Unless `save` is set, they wait until something else is saved."""
        self._held_back.update(counts)
        self._held_back_mark = mark
        if save:
            self._add({})

    def count(self, name: Tally, n: int = 1) -> None:
        self._add({Count(self.today(), name): n})

    def record_buttons(self, presses: Mapping[str, int], stuck: Iterable[str]) -> None:
        """Held back until something else is saved, so that a chattering switch cannot wear the card."""
        for button, count in presses.items():
            self._held_back[Count(self.today(), Tally.PRESSES, input=button)] += count
        before, self._stuck = self._stuck, set(stuck)
        for button in self._stuck - before:
            self._held_back[Count(self.today(), Tally.STUCK, input=button)] += 1

    def flush(self, wait_s: float = FLUSHING_S) -> bool:
        """Wait for the disk. True means that all that was added has been saved."""
        with self._lock:
            asked = self._ask()
            return self._lock.wait_for(lambda: self._answered >= asked, wait_s) and not self._disk_fault

    def status(self) -> dict[str, object]:
        return {"file": str(self.path), "unsaved_scores": len(self._scores)}

    def close(self) -> None:
        with self._lock:
            self._closing = True
            self._add({})
        self._thread.join(FLUSHING_S)

    def today(self) -> str:
        return date.fromtimestamp(self._wall_clock()).isoformat()

    def _add(self, counts: Mapping[Count, int]) -> None:
        with self._lock:
            self._counts.update(counts)
            self._counts.update(self._held_back)
            self._held_back.clear()
            self._mark = self._held_back_mark
            self._ask()

    def _ask(self) -> int:
        self._asked += 1
        self._lock.notify_all()
        return self._asked

    def _work(self) -> None:
        retry = Backoff()
        closing = False
        while not closing:
            with self._lock:
                urgent = self._lock.wait_for(lambda: self._asked > self._answered, LOOK_EVERY_S)
                asked, closing = self._asked, self._closing
            if urgent or retry.due(time.monotonic()):
                try:
                    self._catch_up(idle=not urgent)
                    self._disk_fault = None
                except (CabinetError, OSError) as error:
                    self._disk_fault = str(error)
                    retry.failed(time.monotonic())
            with self._lock:
                self._answered = asked
                self._lock.notify_all()

    def _catch_up(self, idle: bool) -> None:
        try:
            self._verify(idle)
            self._save()
            self._read()
        except database.DamagedError:
            self._begin_again()
            self._save()
            self._read()
        if self._set_aside and not self._set_aside.exists():
            self._set_aside = None

    def _state(self) -> tuple[FileSignature, str]:
        return signature(self.path), self.today()

    def _shown(self) -> list[Score]:
        """Those that were read from the file."""
        with self._lock:
            return [score for top in self._tops.values() for score in top if score.id]

    def _verify(self, idle: bool) -> None:
        """At the start, each day, and when somebody else has written. A large file waits for a lull."""
        if not self.path.exists():
            if self._shown() or damage.is_lost(self.path):
                raise database.DamagedError(f"{self.path} has gone")
        elif self._verified_at != (state := self._state()) and (
            idle or database.is_quick_to_verify(self.path)
        ):
            with database.connect(self.path) as db:
                database.verify(db, self.path)
            damage.note_presence(self.path)
            self._verified_at = state

    def _begin_again(self) -> None:
        self._set_aside = damage.set_aside(self.path)
        salvaged, counts, held = damage.salvage(self._set_aside)
        known = {score.id or 0: score for score in [*salvaged, *self._shown()]}
        ids = sorted(known)
        if self.event and self.event.id not in [it.id for it in held]:
            held.append(self.event)
        self._salvaged_events += [it.renumbered(ids) for it in held]
        with self._lock:
            self._scores[:0] = [replace(known[number], id=None) for number in ids]
            self._counts.update(counts)
        self._read_at = None
        self._read()

    def _save(self) -> None:
        with self._lock:
            scores, counts, mark = self._scores.copy(), self._counts.copy(), self._mark
        if not (scores or counts or self._salvaged_events):
            return
        verified = self._verified_at == self._state()
        try:
            with database.opened(self.path) as db, database.transaction(db):
                events.put_back(db, self._salvaged_events)
                queries.add_scores(db, scores)
                queries.add_counts(db, counts)
                if mark:
                    uptime.write_mark(db, mark)
        except CabinetError:
            # A disk that is full or read-only still has the old scores to show.
            self._read()
            raise
        with self._lock:
            del self._scores[: len(scores)]
            self._counts -= counts
        self._salvaged_events = []
        self._read_at = None
        damage.note_presence(self.path)
        if verified:
            self._verified_at = self._state()

    def _read(self) -> None:
        """Also notices a new day, and what `cabinet scores` has removed or restored."""
        file, today = self._state()
        if self._read_at == (file, today):
            return
        with database.reading(self.path) as db:
            event, mark = events.current(db), uptime.read_mark(db)
            tops: _Tops = {
                (board, day): tuple(scores)
                for day in (None, today)
                for board, scores in queries.best(db, day).items()
            }
            if event:
                tops |= {(board, event): tuple(top) for board, top in queries.best(db, event=event).items()}
        with self._lock:
            for score in self._scores:
                _place(tops, score, event)
            self._tops, self.event, self.saved_mark, self.has_read = tops, event, mark, True
        self._read_at = file, today


def _people(kinds: Iterable[InputKind]) -> list[str]:
    return [kind.value for kind in kinds if kind is not InputKind.BOT]


def _place(tops: _Tops, score: Score, event: Event | None) -> Placing:
    board = score.board
    places = []
    for period in score.day, None, *([event] if event else []):
        top = tops.get((board, period), ())
        if board.daily and top and top[0].day != score.day:
            top = ()
        index = bisect.bisect(top, board.sort_key(score.points), key=lambda it: board.sort_key(it.points))
        tops[board, period] = (*top[:index], score, *top[index:])[:PLACES]
        places.append(index + 1 if index < PLACES else None)
    return Placing(places[0], None if board.daily else places[1], *places[2:])
