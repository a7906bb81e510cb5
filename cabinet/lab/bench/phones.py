"""Four phones playing and 46 queued, over loopback, against the real server and the real seating."""

import asyncio
import time
from collections import defaultdict, deque
from collections.abc import Callable
from contextlib import closing, suppress
from random import Random

import numpy as np

from cabinet.core.errors import CabinetError
from cabinet.inputs.phones import Phones
from cabinet.lab.bench.figure import Figure
from cabinet.lab.phone_load import PhoneLoad
from cabinet.phones.messages import PadPlayer, PadScreen
from cabinet.phones.settings import PhoneSettings
from cabinet.play.command import SEATS, TICK_S
from cabinet.play.words import Words
from cabinet.runtime.reports import pad_queue
from cabinet.visit.seating import Seat, Seating

QUEUED = 46
DELAY_BUDGET_MS = 5.0
_PHASE_S = 6.0
_LOOK_EVERY_S = 0.0003
_PATIENCE_S = 60.0
_FLOOD_PER_S = 300


class PhoneRig:
    """All that a frame does for phones, and nothing else."""

    def __init__(self, settings: PhoneSettings) -> None:
        self.phones = Phones(settings, Words())
        self.seating = Seating(Random(0))
        self.screen = PadScreen("round", "bench")
        self.score = 0

    @property
    def url(self) -> str | None:
        codes = self.phones.join_codes
        return codes and codes.url

    def frame(self, now: float) -> None:
        self.phones.poll(now)
        self.seating.tick(self.phones.tick())
        players = tuple(self.pad_player(number, seat) for number, seat in self.seating.seats.items())
        self.phones.show(self.screen._replace(players=players, queue=pad_queue(self.seating)))

    def pad_player(self, number: int, seat: Seat) -> PadPlayer:
        name = f"Player {number + 1}"
        return PadPlayer(seat.controller, number, name, self.score, seat.away, str(self.score))

    def close(self) -> None:
        self.phones.close()


class _Trial:
    """Pairs each press that the crowd reports with the tick in which its seat saw it."""

    def __init__(self, rig: PhoneRig, load: PhoneLoad) -> None:
        self._rig, self._load = rig, load
        self._sent: dict[int, deque[float]] = defaultdict(deque)
        self._seen: dict[int, deque[tuple[float, float]]] = defaultdict(deque)
        self._last_frame_at = 0.0
        self.delays_ms: list[float] = []
        self.on_time: list[bool] = []

    def step(self, pause_s: float) -> None:
        time.sleep(pause_s)
        now = time.monotonic()
        # Scores change several times a second in a real round, and each change goes to the server.
        self._rig.score = int(now * 10) % 1000
        self._rig.frame(now)
        for number, seat in self._rig.seating.seats.items():
            if seat.pressed_a:
                self._seen[number].append((time.monotonic(), self._last_frame_at))
        self._last_frame_at = now
        for press in self._load.poll(now, self._rig.url):
            self._sent[press.seat].append(press.at)
        for number, sent in self._sent.items():
            while sent and self._seen[number]:
                sent_at, (seen_at, frame_before_at) = sent.popleft(), self._seen[number].popleft()
                self.delays_ms.append(1000 * (seen_at - sent_at))
                self.on_time.append(1000 * (frame_before_at - sent_at) <= DELAY_BUDGET_MS)

    def run(self, pause_s: float) -> None:
        for _ in range(30):
            self.step(pause_s)
        self.delays_ms, self.on_time = [], []
        end = time.monotonic() + _PHASE_S
        while time.monotonic() < end:
            self.step(pause_s)
        if not self.delays_ms:
            raise CabinetError("no press from the simulated phones reached the game")


def measure() -> list[Figure]:
    with closing(PhoneRig(PhoneSettings(host="127.0.0.1", port=0))) as rig:
        with closing(PhoneLoad(SEATS + QUEUED)) as load:
            figures = _under_load(rig, load)
        return figures + asyncio.run(_with_bad_phones(rig))


def _under_load(rig: PhoneRig, load: PhoneLoad) -> list[Figure]:
    trial = _Trial(rig, load)
    deadline = time.monotonic() + _PATIENCE_S
    while (len(rig.seating.seats), rig.seating.waiting) != (SEATS, QUEUED):
        if time.monotonic() > deadline:
            raise CabinetError(rig.phones.fault or load.fault or "the simulated phones did not all join")
        trial.step(TICK_S)
    # A frame loop would add its own wait for the next frame, so arrival is timed by looking very often.
    trial.run(_LOOK_EVERY_S)
    delay_ms = float(np.percentile(trial.delays_ms, 99))
    trial.run(TICK_S)
    return [
        Figure("phone press to game process, p99", delay_ms, "ms", at_most=DELAY_BUDGET_MS),
        Figure(
            "phone presses applied on the next tick", 100 * float(np.mean(trial.on_time)), "%", at_least=99
        ),
    ]


async def _with_bad_phones(rig: PhoneRig) -> list[Figure]:
    # Here, so that merely listing the benchmarks does not load aiohttp.
    from cabinet.lab.simulated_phones import SimulatedPhone

    async def ms_until(happened: Callable[[], object]) -> float:
        began = time.monotonic()
        while not happened():
            if time.monotonic() - began > _PATIENCE_S:
                raise CabinetError(rig.phones.fault or "the phone server did not react")
            await asyncio.sleep(TICK_S)
            rig.frame(time.monotonic())
        return 1000 * (time.monotonic() - began)

    def steering() -> bool:
        return any(seat.controls.steer for seat in rig.seating.seats.values())

    async def flood(phone: SimulatedPhone) -> None:
        with suppress(ConnectionError):
            while True:
                for _ in range(_FLOOD_PER_S // 20):
                    await phone.send("beat")
                await asyncio.sleep(1 / 20)

    await ms_until(lambda: rig.phones.status()["playing"] == rig.phones.status()["queued"] == 0)
    rig.seating.clear()
    async with SimulatedPhone(rig.url or "") as phone:
        await ms_until(lambda: phone.state == "playing")
        await phone.send("input", held=["left"])
        await ms_until(steering)
        phone.beating = False
        await phone.send("beat")
        release_ms = await ms_until(lambda: not steering())
        flooding = asyncio.create_task(flood(phone))
        close_ms = await ms_until(lambda: phone.state == "closed")
        flooding.cancel()
    return [
        Figure("silent phone released after", release_ms, "ms", at_most=500),
        Figure(f"phone sending {_FLOOD_PER_S} messages a second closed after", close_ms, "ms", at_most=1000),
    ]
