"""The text inside the QR codes, and the secrets that it carries."""

import re
import secrets
from typing import NamedTuple

# Someone may type the address, so letters that look alike are left out.
_ROOM_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"
_ROOM_LENGTH = 8


class JoinCodes(NamedTuple):
    url: str
    wifi: str | None


def new_room() -> str:
    return "".join(secrets.choice(_ROOM_LETTERS) for _ in range(_ROOM_LENGTH))


def new_secret() -> str:
    return secrets.token_urlsafe(16)


def wifi_code(name: str, password: str) -> str | None:
    if not name:
        return None
    if not password:
        return f"WIFI:T:nopass;S:{_escaped(name)};;"
    return f"WIFI:T:WPA;S:{_escaped(name)};P:{_escaped(password)};;"


def _escaped(text: str) -> str:
    return re.sub(r'[\\;,:"]', r"\\\g<0>", text)
