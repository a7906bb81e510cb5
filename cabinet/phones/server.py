"""The phone process: listens, watches the network, and passes on what the game says."""

import asyncio
import logging
from collections.abc import Callable

from aiohttp import web
from aiohttp.http import HttpProcessingError

from cabinet.core.errors import CabinetError
from cabinet.core.link import Link
from cabinet.phones.gate import Gate
from cabinet.phones.hub import Hub
from cabinet.phones.messages import Reach, SavedState
from cabinet.phones.network import listen, own_address
from cabinet.phones.pages import Pages

NETWORK_CHECK_S = 2.0


def serve(link: Link, saved_state: SavedState | None) -> None:
    logging.getLogger("aiohttp.server").addFilter(_is_our_fault)
    logging.getLogger("aiohttp.websocket").setLevel(logging.ERROR)
    asyncio.run(_serve(link, Hub(link.receive_one(), saved_state, link.send)))


def _is_our_fault(record: logging.LogRecord) -> bool:
    """A stranger's bad requests must not fill the journal."""
    return not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError | ConnectionError))


async def _serve(link: Link, hub: Hub) -> None:
    # No route takes a body, so none is unpacked or waited for.
    runner = web.AppRunner(Pages(hub).application(), access_log=None, auto_decompress=False, lingering_time=0)
    await runner.setup()
    assert runner.server is not None
    gate = Gate(runner.server, lambda: hub.options.settings)
    await asyncio.gather(_follow_game(link, hub), hub.sweep_for_ever(), stay_reachable(link.send, hub, gate))


async def _follow_game(link: Link, hub: Hub) -> None:
    readable = asyncio.Event()
    asyncio.get_running_loop().add_reader(link, readable.set)
    while True:
        readable.clear()
        for message in link.receive():
            hub.hear_game(message)
        await readable.wait()


async def stay_reachable(tell_game: Callable[[Reach], object], hub: Hub, gate: Gate) -> None:
    """The game starts a new process when the host or the port is changed, so this listens only once."""
    settings = hub.options.settings
    port = None
    while True:
        try:
            address = await asyncio.to_thread(own_address, settings.host)
            if port is None:
                listener = listen(settings.host, settings.port)
                port = listener.getsockname()[1]
                await asyncio.get_running_loop().create_server(gate, sock=listener)
            tell_game(Reach(f"http://{address}:{port}"))
        except CabinetError as error:
            tell_game(Reach(fault=str(error)))
        await asyncio.sleep(NETWORK_CHECK_S)
