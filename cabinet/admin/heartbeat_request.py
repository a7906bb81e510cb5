"""The program that sends one heartbeat, which it reads as JSON from standard input. See `heartbeat`.

It prints what went wrong, if anything did, in words that never hold the address.
"""

import json
import os
import signal
import socket
import ssl
import sys
from http import HTTPStatus
from http.client import HTTPException
from urllib.error import HTTPError, URLError
from urllib.parse import urlencode, urlsplit
from urllib.request import HTTPRedirectHandler, Request, build_opener

_UPTIME_KUMA_PATH = "/api/push/"
_HEADERS = {"User-Agent": "Facecade", "Content-Type": "text/plain; charset=utf-8"}
_UNKNOWN_CHECK = "the server does not know this check, or it is paused. Copy its address again"


class _NoRedirects(HTTPRedirectHandler):
    """Only the server that the operator has named is told anything."""

    def redirect_request(self, *details: object, **more: object) -> None:
        return None


def _request(url: str, working: bool, message: str) -> Request:
    parts = urlsplit(url)._replace(fragment="")
    if _UPTIME_KUMA_PATH in parts.path:
        # The address that it shows has a query that says "up". Before version 2 it takes only GET.
        query = urlencode({"status": "up" if working else "down", "msg": message}, errors="replace")
        return Request(parts._replace(query=query).geturl(), headers=_HEADERS)
    path = parts.path.rstrip("/") + ("" if working else "/fail")
    return Request(parts._replace(path=path).geturl(), message.encode(errors="replace"), _HEADERS)


def _send(request: Request) -> str:
    try:
        with build_opener(_NoRedirects).open(request) as response:
            answer = response.read(100).strip()
    except HTTPError as error:
        if error.code == HTTPStatus.NOT_FOUND:
            return _UNKNOWN_CHECK
        if error.code < HTTPStatus.BAD_REQUEST:
            return "the server points to another address. Give that one"
        return f"the server answered with status {error.code}"
    except (OSError, HTTPException) as error:
        return _explained(error.reason if isinstance(error, URLError) else error)
    # Healthchecks gives these two with status 200, and so does a guest network its login page.
    if answer == b"OK (not found)":
        return _UNKNOWN_CHECK
    if answer == b"OK (rate limited)":
        return "the server gets too many for this check. Give each cabinet its own"
    if answer.startswith(b"<"):
        return "a web page answered, not a check. Does the network ask for a login?"
    return ""


def _explained(error: object) -> str:
    if isinstance(error, ssl.SSLCertVerificationError):
        return "the server's certificate is not trusted. Is the cabinet's clock right?"
    if isinstance(error, socket.gaierror):
        return "the server's name cannot be looked up. Is there a network?"
    if isinstance(error, OSError) and error.errno and not isinstance(error, ssl.SSLError):
        return f"the server cannot be reached: {os.strerror(error.errno)}"
    return "the server's answer cannot be understood. Check the port, and http or https"


if __name__ == "__main__":
    # A socket's timeout bounds neither a name's look-up nor an answer that comes a byte at a time.
    signal.setitimer(signal.ITIMER_REAL, float(sys.argv[1]))
    os.nice(10)
    print(_send(_request(*json.load(sys.stdin))))
