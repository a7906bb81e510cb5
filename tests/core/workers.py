"""Workers for the supervisor's tests."""

import time

from cabinet.core.errors import CabinetError


def echo(link, greeting):
    link.send(greeting)
    while True:
        link.send(link.receive_one())


def refuse(link, cause):
    raise CabinetError(cause)


def hang(link, _):
    link.send("up")
    time.sleep(600)
