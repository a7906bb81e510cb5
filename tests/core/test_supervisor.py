import socket
from contextlib import closing
from pathlib import Path

import psutil
import pytest

from cabinet.core.backoff import HEALTHY_S, LONGEST_WAIT_S, Backoff
from cabinet.core.link import BACKLOG_LIMIT, Link, LinkClosedError
from cabinet.core.supervisor import STUCK_S, Supervisor
from tests.operating import eventually


@pytest.fixture
def supervise(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parent))
    made = []

    def make(function, argument=None, **options):
        made.append(Supervisor("test", f"workers:{function}", argument, **options))
        return made[-1]

    yield make
    for each in made:
        each.close()


def test_a_killed_worker_is_replaced_after_a_wait(supervise):
    worker = supervise("echo", "hello")
    assert eventually(lambda: worker.poll(0)) == ["hello"]

    psutil.Process(worker.pid).kill()
    eventually(lambda: not worker.poll(0) and worker.fault)
    assert (worker.poll(0.4), worker.pid, worker.fault) == ([], None, "the test process ended unexpectedly")

    assert eventually(lambda: worker.poll(0.6)) == ["hello"]


def test_a_workers_own_error_is_the_fault(supervise):
    worker = supervise("refuse", "the lens cap is on")

    assert eventually(lambda: not worker.poll(0) and worker.fault) == "the lens cap is on"


def test_a_worker_that_outlives_its_killing_is_never_waited_for(supervise, monkeypatch):
    worker = supervise("hang", silence_s=3)
    eventually(lambda: worker.poll(0))
    with monkeypatch.context() as kernel:
        kernel.setattr("subprocess.Popen.kill", lambda process: None)
        worker.poll(4)
        assert worker.fault == "the test process stopped answering"

        worker.poll(4.1 + STUCK_S)

    assert "stuck in the kernel" in worker.fault
    assert worker.starts == 1


def test_a_link_keeps_order_and_refuses_rather_than_waits():
    ours, theirs = map(Link, socket.socketpair())
    megabyte = bytes(1 << 20)
    with closing(theirs):
        sent = [number for number in range(40) if ours.send((number, megabyte))]
        assert BACKLOG_LIMIT >> 20 <= len(sent) < 20

        received = []
        while len(received) < len(sent):
            ours.receive()
            received += theirs.receive()
        assert received == [(number, megabyte) for number in sent]

        ours.close()
        with pytest.raises(LinkClosedError):
            theirs.receive()


def test_the_wait_doubles_to_a_limit_and_starts_over_after_a_healthy_spell():
    backoff, now, waits = Backoff(), 0.0, []
    for healthy_s in [0] * 8 + [HEALTHY_S + 1]:
        now += healthy_s
        backoff.failed(now)
        waits.append(next(step / 2 for step in range(99) if backoff.due(now + step / 2)))
        now += waits[-1]

    assert waits == [0.5, 1, 2, 4, 8, 16, LONGEST_WAIT_S, LONGEST_WAIT_S, 0.5]
