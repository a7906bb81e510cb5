"""A Wi-Fi network of the cabinet's own, on which phones reach the pad, the staff page and nothing else."""

import json
import re
import secrets
import sys
from dataclasses import dataclass, field
from pathlib import Path
from string import Template

from tools.host import packages
from tools.host.errors import ToolError
from tools.host.machine import Machine, say
from tools.installer import boot_partition, read_only, service

ADDRESS = "10.42.0.1"
PACKAGES = ("dnsmasq-base", "iw", "nftables", "wpasupplicant")
_DEFAULT_NAME = "Facecade"
_CONNECTION = "facecade-hotspot"
_FIREWALL = "facecade-firewall.service"
_FIREWALL_UNIT = f"/etc/systemd/system/{_FIREWALL}"
_RULES = "/etc/facecade-hotspot.nft"
_COUNTRY = "/etc/modprobe.d/facecade-hotspot.conf"
# What the hotspot was started with.
_RECORD = "/etc/facecade-hotspot.json"
# For the cabinet to show.
_OUTCOME = "/run/facecade-hotspot.json"
_SWITCH = "phones.hotspot"
_STAFF_PORT = "staff.port"
_SETTINGS = ("phones.wifi_password", "phones.wifi_name", "phones.host")


def _new_password() -> str:
    return "".join(secrets.choice("abcdefghjkmnpqrstuvwxyz") for _ in range(12))


@dataclass(frozen=True, slots=True)
class Hotspot:
    country: str
    name: str = _DEFAULT_NAME
    password: str = field(default_factory=_new_password)
    interface: str | None = None

    def __post_init__(self) -> None:
        if not re.fullmatch("[A-Z]{2}", self.country):
            raise ToolError("the radio needs --country with a two-letter code, such as GB, DE or US")
        if not (self.name.isprintable() and 1 <= len(self.name.encode()) <= 32):
            raise ToolError("a Wi-Fi name is 1 to 32 bytes of printable text")
        if not re.fullmatch("[ -~]{8,63}", self.password):
            raise ToolError("a Wi-Fi password is 8 to 63 ASCII letters, digits, signs or spaces")


def turn_on(machine: Machine, source: Path, hotspot: Hotspot, *, confirmed: bool) -> None:
    interface, connection = _find_radio(machine, hotspot.interface)
    if connection not in ("", _CONNECTION):
        _warn(interface, connection, confirmed=confirmed or machine.dry_run)
    port = _setting(machine, "phones.port")
    _prepare(machine, port)
    say(f"Starting the hotspot “{hotspot.name}” with the password {hotspot.password}")
    try:
        _start(machine, source, hotspot, interface, port)
    except ToolError as error:
        _stop(machine)
        _reset(machine, _SWITCH, *_SETTINGS)
        raise ToolError(f"{error}\nThe hotspot did not start, so it was removed again.") from error


def turn_off(machine: Machine) -> None:
    """NetworkManager then returns to whichever Wi-Fi it knew before."""
    if machine.path(_RULES).exists():
        _stop(machine)
        _reset(machine, *_SETTINGS)
    elif not machine.path(_OUTCOME).exists():
        return
    machine.attempt(*service.config_command(machine, "set", _SWITCH, "off"))


def follow_settings(machine: Machine, source: Path) -> None:
    """Starts or stops it as `phones.hotspot` says.

    That is how a laptop or a backup switches it on, and how it comes back on a read-only root.
    """
    shown = machine.ask(*service.config_command(machine, "show", "phones", "--json"))
    if not shown:
        raise ToolError("cannot read the settings. `cabinet config check` says why.")
    settings = json.loads(shown)
    country = settings[_SWITCH].upper()
    if country in ("", "OFF"):
        # With neither the setting nor a record, a hotspot is from a version that had no such setting.
        if country or machine.path(_RECORD).exists():
            _stop(machine)
            if settings["phones.host"] == ADDRESS:
                _reset(machine, *_SETTINGS)
        machine.remove(machine.path(_OUTCOME))
        return
    try:
        name, port = settings["phones.wifi_name"] or _DEFAULT_NAME, str(settings["phones.port"])
        hotspot = Hotspot(country, name, _setting(machine, "phones.wifi_password") or _new_password())
        is_up = machine.read(machine.path(_RECORD)) == _record(machine, hotspot, port)
        if not (is_up and settings["phones.host"] == ADDRESS):
            _prepare(machine, port)
            _start(machine, source, hotspot, _find_radio(machine, None)[0], port)
        outcome = {"ok": True, "message": f"The hotspot “{hotspot.name}” is on"}
    except ToolError as error:
        _stop(machine)
        # A failed command is quoted on the first line, perhaps with the password.
        cause = re.sub(r"^`(\S+) .*` failed$", r"\1 failed", str(error).splitlines()[-1])
        outcome = {"ok": False, "message": f"The hotspot did not start: {cause}"}
    say(str(outcome["message"]))
    machine.write(machine.path(_OUTCOME), json.dumps(outcome))


def _setting(machine: Machine, key: str) -> str:
    value = machine.ask(*service.config_command(machine, "get", key))
    if value is None:
        raise ToolError(f"cannot read the setting {key}. `cabinet config check` says why.")
    return value


def _reset(machine: Machine, *keys: str) -> None:
    for key in reversed(keys):
        machine.attempt(*service.config_command(machine, "reset", key))


def _record(machine: Machine, hotspot: Hotspot, port: str) -> str:
    return json.dumps([hotspot.country, hotspot.name, hotspot.password, port, _setting(machine, _STAFF_PORT)])


def _prepare(machine: Machine, port: str) -> None:
    if not port.isdigit() or port == "0":
        raise ToolError("the firewall needs a fixed port: cabinet config reset phones.port")
    packages.install(machine, PACKAGES)


def _start(machine: Machine, source: Path, hotspot: Hotspot, interface: str, port: str) -> None:
    _raise_firewall(machine, source, interface, port)
    _set_country(machine, hotspot.country)
    _connect(machine, hotspot, interface)
    machine.write(machine.path(_RECORD), _record(machine, hotspot, port), private=True)
    values = (hotspot.password, hotspot.name, ADDRESS, hotspot.country)
    service.change_settings(machine, dict(zip((*_SETTINGS, _SWITCH), values, strict=True)))


def _stop(machine: Machine) -> None:
    if not machine.path(_RULES).exists():
        return
    say("Removing the hotspot")
    machine.attempt("nmcli", "connection", "delete", _CONNECTION)
    machine.attempt("systemctl", "disable", "--now", _FIREWALL)
    machine.attempt("nft", "delete", "table", "inet", "facecade")
    for name in (_RECORD, _FIREWALL_UNIT, _COUNTRY, _RULES):
        machine.remove(machine.path(name))


def _find_radio(machine: Machine, wanted: str | None) -> tuple[str, str]:
    """The interface, and the connection that it carries now."""
    listing = machine.ask("nmcli", "--terse", "--escape=no", "--fields=DEVICE,TYPE,CONNECTION", "device")
    if listing is None:
        raise ToolError("the hotspot needs NetworkManager to be running: sudo apt install network-manager")
    devices = (line.split(":", 2) for line in listing.splitlines())
    radios = {name: connection for name, kind, connection in devices if kind == "wifi"}
    if not radios:
        raise ToolError("this computer has no Wi-Fi adapter")
    if wanted and wanted not in radios:
        raise ToolError(f"{wanted} is not a Wi-Fi adapter. This computer has {', '.join(radios)}.")
    # The one that is the hotspot already, or else an idle one.
    chosen = wanted or min(radios, key=lambda name: (radios[name] != _CONNECTION, radios[name] != "", name))
    return chosen, radios[chosen]


def _warn(interface: str, connection: str, *, confirmed: bool) -> None:
    say(
        f"Warning: the hotspot replaces “{connection}” on {interface}. SSH over that Wi-Fi will stop, and "
        "the hotspot does not offer SSH. Afterwards you need Ethernet to get in."
    )
    if not (confirmed or (sys.stdin.isatty() and input("Go on? [y/N] ").strip().lower() in ("y", "yes"))):
        raise ToolError("nothing was changed. To go on without being asked, add --yes.")


def _set_country(machine: Machine, country: str) -> None:
    """A Pi's radio stays blocked until it has one."""
    countries = machine.read(machine.path("/usr/share/zoneinfo/iso3166.tab"))
    if countries and f"\n{country}\t" not in countries:
        raise ToolError(f"{country} is not a country's code, such as GB, DE or US")
    option = f"ieee80211_regdom={country}"
    # raspi-config rewrites cmdline.txt, which a power cut could lose, and a read-only card must bear those.
    if not packages.is_pi_os(machine) or read_only.is_in_force(machine):
        machine.write(machine.path(_COUNTRY), f"options cfg80211 {option}\n")
    elif f"cfg80211.{option}" not in machine.read(machine.path(boot_partition.CMDLINE)).split():
        machine.run("raspi-config", "nonint", "do_wifi_country", country, quiet=True)
        machine.run("sync")
    machine.run("iw", "reg", "set", country, quiet=True)
    machine.run("nmcli", "radio", "wifi", "on", quiet=True)
    # A radio that was blocked takes a moment to be ready.
    machine.run("sleep", "3")


def _raise_firewall(machine: Machine, source: Path, interface: str, port: str) -> None:
    rules = Template(machine.read(source / "systemd/hotspot.nft"))
    ports = {"port": port, "staff_port": _setting(machine, _STAFF_PORT)}
    machine.write(machine.path(_RULES), rules.substitute(ports, interface=interface, address=ADDRESS))
    machine.write(machine.path(_FIREWALL_UNIT), machine.read(source / "systemd" / _FIREWALL))
    machine.run("systemctl", "enable", _FIREWALL, quiet=True)
    machine.run("systemctl", "restart", _FIREWALL, quiet=True)


def _connect(machine: Machine, hotspot: Hotspot, interface: str) -> None:
    properties = {
        "connection.autoconnect-priority": "100",
        "connection.autoconnect-retries": "0",
        "wifi.mode": "ap",
        "wifi.band": "bg",
        "wifi.ap-isolation": "true",
        "wifi.powersave": "disable",
        # Plain WPA2, without protected management frames: a Pi's radio has failed to start with more.
        "wifi-sec.key-mgmt": "wpa-psk",
        "wifi-sec.proto": "rsn",
        "wifi-sec.pairwise": "ccmp",
        "wifi-sec.group": "ccmp",
        "wifi-sec.pmf": "disable",
        "wifi-sec.psk": hotspot.password,
        "ipv4.method": "shared",
        "ipv4.addresses": f"{ADDRESS}/24",
        "ipv6.method": "disabled",
    }
    machine.attempt("nmcli", "connection", "delete", _CONNECTION)
    machine.run(
        *("nmcli", "connection", "add", "type", "wifi", "con-name", _CONNECTION, "ifname", interface),
        *("ssid", hotspot.name, *(word for pair in properties.items() for word in pair)),
        quiet=True,
    )
    machine.run("nmcli", "connection", "up", _CONNECTION, quiet=True)
