from collections import Counter

import pytest

from cabinet.runtime.periodic_tasks import PeriodicTasks


@pytest.fixture
def done():
    return []


@pytest.fixture
def tasks(done):
    return PeriodicTasks(0.25, [lambda now, name=name: done.append((name, now)) for name in "abcdefghij"])


def test_the_first_poll_and_one_after_a_stall_do_every_chore_once(tasks, done):
    for now in (5.0, 500.0):
        tasks.poll(now)
    assert done == [(name, now) for now in (5.0, 500.0) for name in "abcdefghij"]


@pytest.mark.parametrize(("rate", "most_in_a_frame"), [(60, 1), (30, 2), (10, 5)])
def test_chores_keep_their_pace_and_share_out_the_frames(tasks, done, rate, most_in_a_frame):
    tasks.poll(0)
    done.clear()
    for frame in range(1, 10 * rate + 1):
        tasks.poll(frame / rate)
    assert Counter(name for name, _ in done) == dict.fromkeys("abcdefghij", 40)
    assert max(Counter(now for _, now in done).values()) <= most_in_a_frame
