"""The program that every worker process runs. See `supervisor`."""

import logging
import os
import pkgutil
import select
import signal
import socket
import sys
import threading
import time

from cabinet.core.errors import CabinetError
from cabinet.core.link import Link, LinkClosedError
from cabinet.core.log import start_logging
from cabinet.core.worker import Failure

_TIDY_UP_S = 0.8


def _exit_with_the_game(link: Link) -> None:
    """Ends this process even if its main thread hangs in a driver."""
    hang_up = select.poll()
    hang_up.register(link, select.POLLRDHUP)
    hang_up.poll()
    time.sleep(_TIDY_UP_S)
    os._exit(0)


def main(descriptor: int, name: str) -> None:
    # Ctrl-C and systemd signal every process of the cabinet, but only the game should decide to end.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    start_logging()
    link = Link(socket.socket(fileno=descriptor))
    threading.Thread(target=_exit_with_the_game, args=(link,), daemon=True).start()
    try:
        start = link.receive_one()
        pkgutil.resolve_name(start.entry)(link, start.argument)
    except LinkClosedError:
        pass
    except CabinetError as error:
        link.send(Failure(str(error)))
    except Exception as error:
        logging.getLogger(name).exception("The %s process crashed", name)
        link.send(Failure(f"the {name} process crashed: {error!r}"))


if __name__ == "__main__":
    main(int(sys.argv[1]), sys.argv[2])
