"""What `cabinet doctor` says about phones."""

from cabinet.phones.network import listen, own_address
from cabinet.phones.settings import PhoneSettings


def check_network(settings: PhoneSettings, running: bool) -> str:
    """Says what works, or raises `CabinetError`. A running cabinet holds the port, so it is not tried."""
    if not settings.enabled:
        return "phones are turned off"
    address = own_address(settings.host)
    if not running:
        listen(settings.host, settings.port).close()
    return f"phones join at {address}, " + (f"port {settings.port}" if settings.port else "on any free port")
