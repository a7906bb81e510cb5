import os
import socket

import pytest

from cabinet.runtime.systemd import Notifier


@pytest.mark.parametrize("prefix", ["", "@"])
def test_readiness_and_the_watchdog(tmp_path, monkeypatch, prefix):
    monkeypatch.chdir(tmp_path)
    name = f"facecade-test-{os.getpid()}"
    monkeypatch.setenv("NOTIFY_SOCKET", prefix + name)
    monkeypatch.setenv("WATCHDOG_USEC", "8000000")
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(prefix.replace("@", "\0") + name)
        notifier = Notifier()
        notifier.ready()
        for frame in range(8 * 60):
            notifier.feed(frame / 60)
        notifier.close()
        heard = [systemd.recv(99, socket.MSG_DONTWAIT) for _ in range(6)]
        for second in range(8, 4000):  # Nobody reads these, and the queue fills.
            notifier.feed(second)
    assert heard == [b"READY=1", *[b"WATCHDOG=1"] * 4, b"STOPPING=1"]
    assert notifier.supervised
    assert "NOTIFY_SOCKET" not in os.environ


def test_a_run_by_hand_is_not_supervised():
    notifier = Notifier()
    notifier.ready()
    notifier.feed(0)
    assert not notifier.supervised
