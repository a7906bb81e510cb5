"""The operator's choices about phones."""

import re
from ipaddress import AddressValueError, IPv4Address

from pydantic import field_validator

from cabinet.core.section import Section, setting

_LONGEST_WIFI_NAME = 32
_WPA_PASSWORD = re.compile(r".{8,63}|[0-9a-fA-F]{64}")


class PhoneSettings(Section):
    """Phones as gamepads, and the links to GIFs."""

    enabled: bool = setting(True, "Serve the pad page and show the join codes.", local=True)
    host: str = setting(
        "",
        "The one address of this computer to serve on and to put in the codes, such as 192.168.1.20. "
        "Empty to serve on all, and show that of the main network.",
        local=True,
    )
    port: int = setting(8420, "The port to serve on. 0 takes any free one.", low=0, high=65535, local=True)
    hotspot: str = setting(
        "",
        'Makes an installed Pi a Wi-Fi hotspot: the country where it stands, such as "GB". '
        '"off" stops the hotspot. Empty leaves the Wi-Fi alone.',
        local=True,
    )
    wifi_name: str = setting(
        "", "The Wi-Fi that visitors must join first. Empty for no Wi-Fi code.", local=True
    )
    wifi_password: str = setting(
        "",
        "That Wi-Fi's password, which anyone can read from the code. Empty for an open network.",
        secret=True,
    )
    most_phones: int = setting(64, "How many phones may play or wait at once.", low=1, high=200)
    most_per_address: int = setting(
        8,
        "How many of them may come from one address. Raise it if phones reach the cabinet through NAT.",
        low=1,
        high=200,
        local=True,
    )

    @field_validator("host")
    @classmethod
    def _numeric(cls, host: str) -> str:
        try:
            address = IPv4Address(host.strip() or "0.0.0.0")
        except AddressValueError:
            raise ValueError("must be an IPv4 address such as 192.168.1.20, or empty") from None
        return "" if address.is_unspecified else str(address)

    @field_validator("hotspot", mode="before")
    @classmethod
    def _is_a_country(cls, typed: object) -> str:
        code = str(typed).strip().upper()
        if code in ("", "OFF"):
            return code.lower()
        if code == "NO" and code not in str(typed):
            raise ValueError('write "off" for no hotspot, or "NO" for Norway')
        if not re.fullmatch("[A-Z]{2}", code) or code == "ON":
            raise ValueError('give the two letters of the country where it stands, such as "GB", or "off"')
        return "GB" if code == "UK" else code

    @field_validator("wifi_name")
    @classmethod
    def _fits_a_beacon(cls, name: str) -> str:
        if len(name.encode()) > _LONGEST_WIFI_NAME:
            raise ValueError(f"a Wi-Fi name has at most {_LONGEST_WIFI_NAME} bytes")
        return name

    @field_validator("wifi_password")
    @classmethod
    def _suits_wpa(cls, password: str) -> str:
        if password and not _WPA_PASSWORD.fullmatch(password):
            raise ValueError("a Wi-Fi password has 8 to 63 characters, or is empty for an open network")
        return password
