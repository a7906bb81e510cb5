"""The phone process: listens, watches the network, and passes on what the game says."""

import asyncio
import logging
from collections.abc import Callable

from aiohttp import web
from aiohttp.http import HttpProcessingError

from cabinet.core.errors import CabinetError
from cabinet.core.link import Link
from cabinet.phones.connection_limits import ConnectionLimiter
from cabinet.phones.hub import Hub
from cabinet.phones.messages import SavedState, ServerAddress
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
    limiter = ConnectionLimiter(runner.server, lambda: hub.options.settings)
    await asyncio.gather(
        _follow_game(link, hub), hub.sweep_for_ever(), stay_reachable(link.send, hub, limiter)
    )


async def _follow_game(link: Link, hub: Hub) -> None:
    readable = asyncio.Event()
    asyncio.get_running_loop().add_reader(link, readable.set)
    while True:
        readable.clear()
        for message in link.receive():
            hub.handle_game_message(message)
        await readable.wait()


async def stay_reachable(
    send_to_game: Callable[[ServerAddress], object], hub: Hub, limiter: ConnectionLimiter
) -> None:
    """The game starts a new process when the host or the port is changed, so this listens only once."""
    settings = hub.options.settings
    port = None
    while True:
        try:
            address = await asyncio.to_thread(own_address, settings.host)
            if port is None:
                listener = listen(settings.host, settings.port)
                port = listener.getsockname()[1]
                await asyncio.get_running_loop().create_server(limiter, sock=listener)
            send_to_game(ServerAddress(f"http://{address}:{port}"))
        except CabinetError as error:
            send_to_game(ServerAddress(fault=str(error)))
        await asyncio.sleep(NETWORK_CHECK_S)
