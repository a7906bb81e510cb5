"""The phone process: listens, watches the network, and passes on what the game says."""

import asyncio
from collections.abc import Callable

from cabinet.core.errors import CabinetError
from cabinet.core.link import Link
from cabinet.phones.connection_limits import ConnectionLimiter
from cabinet.phones.hub import Hub
from cabinet.phones.messages import SavedState, ServerAddress
from cabinet.phones.network import listen, own_address
from cabinet.phones.pages import Pages
from cabinet.phones.web_guard import quiet_server

NETWORK_CHECK_S = 2.0


def serve(link: Link, saved_state: SavedState | None) -> None:
    asyncio.run(_serve(link, Hub(link.receive_one(), saved_state, link.send)))


async def _serve(link: Link, hub: Hub) -> None:
    limiter = ConnectionLimiter(await quiet_server(Pages(hub).application()), lambda: hub.options.settings)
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
