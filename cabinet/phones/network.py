"""Finds this computer's own address by asking the kernel. Nothing is sent."""

import errno
import os
import socket
from contextlib import suppress
from ipaddress import IPv4Address
from pathlib import Path

import psutil

from cabinet.core.errors import CabinetError

ROUTES = Path("/proc/net/route")
_OUT_OF_A_PHONES_REACH = ("docker", "br-", "veth", "virbr", "lxcbr", "tun", "tap", "wg", "tailscale", "zt")


def own_address(host: str) -> str:
    """The address for the codes: `host` if its network is up, or with no `host` the main network's."""
    if host and IPv4Address(host).is_loopback:
        return host
    addresses = _live_addresses()
    if host:
        if host not in addresses:
            raise CabinetError(
                f"no network that is up has the address {host}: start it, or change phones.host"
            )
        return host
    usable = [
        address
        for address, interface in addresses.items()
        if not (IPv4Address(address).is_loopback or IPv4Address(address).is_link_local)
        and not interface.startswith(_OUT_OF_A_PHONES_REACH)
    ]
    if not usable:
        raise CabinetError("there is no network for phones: plug in a cable, or join a Wi-Fi")
    metrics = _default_route_metrics()
    return min(usable, key=lambda address: metrics.get(addresses[address], float("inf")))


def listen(host: str, port: int, table: str = "phones") -> socket.socket:
    """`table` is that of the settings which holds the port."""
    try:
        return socket.create_server((host, port))
    except OSError as error:
        reason = (
            "another program uses it" if error.errno == errno.EADDRINUSE else os.strerror(error.errno or 0)
        )
        raise CabinetError(f"cannot serve {table} on port {port} ({reason}): change {table}.port") from error


def _live_addresses() -> dict[str, str]:
    """Each with the name of its interface."""
    down = {name for name, stats in psutil.net_if_stats().items() if not stats.isup}
    return {
        entry.address: name
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if entry.family == socket.AF_INET and name not in down
    }


def _default_route_metrics() -> dict[str, int]:
    # Some sandboxes hide the routes. The first interface then serves.
    with suppress(OSError):
        rows = [line.split() for line in ROUTES.read_text().splitlines()[1:]]
        return {row[0]: int(row[6]) for row in reversed(rows) if row[1] == row[7] == "00000000"}
    return {}
