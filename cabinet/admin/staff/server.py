"""The staff page's process: listens, and tells the game how far the pairing has got."""

import asyncio
import os
from contextlib import suppress
from typing import NoReturn

from cabinet.admin.staff.actions import Actions
from cabinet.admin.staff.messages import LOOPBACK, Invitation, Phase, Progress, Signal
from cabinet.admin.staff.pairing import Pairing
from cabinet.admin.staff.routes import Routes
from cabinet.admin.staff.uploads import LARGEST_UPLOAD
from cabinet.core.errors import CabinetError
from cabinet.core.link import Link
from cabinet.phones.connection_limits import ConnectionLimiter
from cabinet.phones.network import listen, own_address
from cabinet.phones.settings import PhoneSettings
from cabinet.phones.web_guard import quiet_server

_BEAT_S = 0.25


def serve(link: Link, invitation: Invitation) -> None:
    os.nice(10)  # Checks and uploads give way to the frames.
    asyncio.run(_serve(link, invitation))


async def _serve(link: Link, invitation: Invitation) -> NoReturn:
    loop = asyncio.get_running_loop()
    pairing = Pairing(invitation.secret, invitation.needs_press)
    actions = Actions(invitation.home, lambda signal: loop.call_soon_threadsafe(link.send, signal))
    server = await quiet_server(Routes(pairing, actions).application())
    limiter = ConnectionLimiter(server, PhoneSettings, bytes_per_s=2 * LARGEST_UPLOAD)
    address, port = None, invitation.port
    with suppress(CabinetError):
        address = own_address(invitation.host)
    # Where phones are kept to one network, so is this page. A tunnel arrives on loopback.
    for host in {LOOPBACK, address or LOOPBACK} if invitation.host else {""}:
        listener = listen(host, port, "staff")
        port = listener.getsockname()[1]
        await loop.create_server(limiter, sock=listener)
    while True:
        if Signal.CONFIRM in link.receive():
            pairing.confirm()
        phase = pairing.phase
        number = pairing.number if phase is Phase.CONFIRMING else None
        link.send(Progress(phase, pairing.seconds_left, number, address, port))
        await asyncio.sleep(_BEAT_S)
