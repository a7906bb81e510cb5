"""The real scheduler, with workers and a camera on a simulated clock."""

import heapq
import random
from collections import defaultdict
from itertools import count, pairwise

import pytest

from cabinet.vision.engines.engine import Priority
from cabinet.vision.engines.scheduler import STARVED_S, Frame, Scheduler, Task
from cabinet.vision.frames import MOST_IN_WORK

SECONDS, RATE = 10, 30


class Simulation:
    """The detector wants every frame, which is more than it ever does."""

    def __init__(self, players, joining=0, bystanders=0, run_s=0.022, workers=3, jitter=0.0):
        self.players, self.joining, self.bystanders = (
            [Task(priority, 0.0) for _ in range(number)]
            for priority, number in zip(Priority, (players, joining, bystanders), strict=True)
        )
        self.detector = Task(Priority.BYSTANDER, 0.0, holds_frame=False)
        self.others = [*self.joining, *self.bystanders, self.detector]
        self.measured, self.waits, self.reported, self.delays = defaultdict(list), [], [], []
        self.idle_while_wanted = False
        scheduler, chance, order = Scheduler(), random.Random(0), count()
        scheduler.tasks += [*self.others, *self.players]
        events = [(number / RATE, next(order), None, None) for number in range(SECONDS * RATE)]
        held = []
        while events:
            now, _, task, frame = heapq.heappop(events)
            if task:
                workers += 1
                scheduler.finish(task, frame)
                assert frame in held or not task.holds_frame
                self.measured[task].append(frame.at)
            else:
                del held[scheduler.make_room() :]
                held.append(Frame(now))
                scheduler.add(held[-1])
                assert len(held) <= MOST_IN_WORK
            while True:
                while workers and (run := scheduler.start()):
                    workers -= 1
                    lasts_s = run_s * (2 if run[0] is self.detector else 1) * (1 - jitter * chance.random())
                    heapq.heappush(events, (now + lasts_s, next(order), *run))
                    if run[0] in self.players:
                        self.waits.append(now - run[1].at)
                if not (finished := scheduler.collect()):
                    break
                assert finished is held.pop(0)
                self.reported.append(finished.at)
                self.delays.append(now - finished.at)
            if workers and held:
                waiting = (it for it in scheduler.tasks if not it.running and it.last_frame < held[-1].number)
                self.idle_while_wanted |= any(waiting)

    def rate(self, task):
        return len(self.measured[task]) / SECONDS

    def longest_gap(self, task):
        return max(after - before for before, after in pairwise([0, *self.measured[task], SECONDS]))


@pytest.mark.parametrize("jitter", [0, 0.02, 0.2])
@pytest.mark.parametrize(("joining", "bystanders"), [(0, 0), (0, 2), (1, 1), (2, 0)])
def test_four_players_on_a_pi_4_get_every_frame_and_wait_at_most_two_runs(joining, bystanders, jitter):
    run = Simulation(4, joining, bystanders, jitter=jitter)
    assert [run.rate(player) for player in run.players] == [RATE] * 4
    assert max(run.waits) <= 2 * 0.022 + 1e-9
    # The last frame has no successor for the bystanders to move on to.
    assert max(run.delays[:-1]) <= 3 * 0.022 + 1e-9
    assert not run.idle_while_wanted
    assert max(map(run.longest_gap, run.others)) <= STARVED_S


def test_someone_about_to_join_comes_before_bystanders():
    run = Simulation(3, joining=1, bystanders=2)
    assert run.rate(run.joining[0]) > 1.5 * max(map(run.rate, [*run.bystanders, run.detector]))
    assert run.rate(run.joining[0]) >= 15


def test_a_quick_computer_measures_everyone_on_every_frame():
    run = Simulation(2, joining=2, bystanders=2, run_s=0.003, workers=2)
    assert {run.rate(task) for task in [*run.players, *run.others]} == {RATE}


@pytest.mark.parametrize(("run_s", "workers"), [(0.035, 3), (0.022, 2), (0.06, 3)])
def test_a_computer_that_is_too_slow_skips_whole_frames_and_starves_nobody(run_s, workers):
    run = Simulation(4, bystanders=2, run_s=run_s, workers=workers, jitter=0.1)
    frame_s = 4 * run_s / workers
    assert all(run.measured[player] == run.reported for player in run.players)
    assert run.rate(run.players[0]) > 0.8 / frame_s
    assert max(run.delays) < 4 * frame_s
    assert max(map(run.longest_gap, run.others)) < STARVED_S + 3 * frame_s


def test_a_players_second_try_is_on_the_same_frame_and_holds_it():
    scheduler, player, first = Scheduler(), Task(Priority.PLAYER, 0.0), Frame(0.0)
    scheduler.tasks.append(player)
    scheduler.add(first)
    scheduler.start()
    scheduler.add(Frame(0.03))
    scheduler.repeat(player)
    assert scheduler.collect() is None
    assert scheduler.start() == (player, first)
