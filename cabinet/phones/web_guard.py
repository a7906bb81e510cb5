"""What every web server of the cabinet refuses, and the headers that it sends."""

import logging
import re
from http import HTTPStatus

from aiohttp import web
from aiohttp.http import HttpProcessingError
from aiohttp.typedefs import Handler

# Any other name may be a foreign site's, pointed at our address.
_OWN_HOST = re.compile(r"(localhost|[0-9]{1,3}(\.[0-9]{1,3}){3})(:[0-9]{1,5})?")
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; font-src 'self'; "
    "connect-src {socket} 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "Cache-Control": "no-store",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Server": "Facecade",
}


@web.middleware
async def own_origin_only(request: web.Request, handler: Handler) -> web.StreamResponse:
    host = request.headers.get("Host", "")
    response: web.StreamResponse
    if _OWN_HOST.fullmatch(host) and request.headers.get("Origin") in (None, f"http://{host}"):
        response = await handler(request)
        if response.prepared:
            return response
        response.headers["Content-Security-Policy"] = _POLICY.format(socket=f"ws://{host}")
    else:
        response = web.Response(status=HTTPStatus.FORBIDDEN)
    response.headers.update(_HEADERS)
    # The limit on new connections then also limits requests.
    response.force_close()
    return response


async def quiet_server(application: web.Application) -> web.Server:
    """It logs no request, unpacks no body, and waits for none that a route has left unread."""
    logging.getLogger("aiohttp.server").addFilter(_is_our_fault)
    logging.getLogger("aiohttp.websocket").setLevel(logging.ERROR)
    runner = web.AppRunner(application, access_log=None, auto_decompress=False, lingering_time=0)
    await runner.setup()
    assert runner.server is not None
    return runner.server


def _is_our_fault(record: logging.LogRecord) -> bool:
    """A stranger's bad requests must not fill the journal."""
    return not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError | ConnectionError))
