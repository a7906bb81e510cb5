"""The staff page's routes. Without access there is only the empty page, its files and the pairing."""

import asyncio
import html
import json
import mimetypes
from collections.abc import Callable
from concurrent.futures import Executor, ThreadPoolExecutor
from functools import partial
from http import HTTPStatus
from importlib.resources import files
from pathlib import Path
from string import Template
from typing import Any

import font_fredoka_one
from aiohttp import web
from aiohttp.typedefs import Handler
from pydantic import TypeAdapter, ValidationError

from cabinet.admin.aim import aim
from cabinet.admin.safe_changes import PrivacyError
from cabinet.admin.staff import views
from cabinet.admin.staff.actions import Actions
from cabinet.admin.staff.messages import Phase
from cabinet.admin.staff.pairing import Pairing
from cabinet.admin.staff.uploads import MOST_UPLOADS, slots
from cabinet.core.errors import CabinetError
from cabinet.core.paths import Home
from cabinet.phones.connection_limits import LimitedConnection
from cabinet.phones.limits import CONNECTION_LIFE_S
from cabinet.phones.web_guard import own_origin_only
from cabinet.settings.live import in_force

LARGEST_REQUEST = 4096
SHORTEST_KEY = 32
_ASSETS = files("cabinet.assets")
_VIEWS = {view.__name__: view for view in (views.overview, views.health, views.event, views.scores, aim)}

_OBJECT = TypeAdapter(dict[str, Any])


class Routes:
    def __init__(self, pairing: Pairing, actions: Actions) -> None:
        self._pairing = pairing
        self._actions = actions
        self._home = actions.home
        self._one_at_a_time = ThreadPoolExecutor(1)
        self._uploading = asyncio.Lock()
        self._uploads = 0
        self._static = _static_files()
        self._empty_page = _empty_page(self._home)

    def application(self) -> web.Application:
        application = web.Application(
            middlewares=[own_origin_only, _explain, self._check_access], client_max_size=LARGEST_REQUEST
        )
        application.add_routes(
            [
                web.get("/", self._page),
                web.get("/static/{name}", self._file),
                web.post("/pair", self._pair),
                web.get("/access", self._access),
                web.post("/api/close", self._close),
                web.post("/api/upload/{slot}", self._upload),
                web.get(f"/api/{{view:{'|'.join(_VIEWS)}}}", self._view),
                web.post(f"/api/{{action:{'|'.join(self._actions.by_name)}}}", self._act),
            ]
        )
        return application

    @web.middleware
    async def _check_access(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """A route needs access unless it is named here."""
        route, address = request.match_info.handler, request.remote or ""
        if route not in (self._page, self._file, self._pair) and not request.match_info.http_exception:
            if not self._pairing.knows(_key(request), address):
                raise self._refusal(address)
            if route != self._access:
                self._need_access()
        return await handler(request)

    async def _page(self, request: web.Request) -> web.Response:
        return web.Response(text=self._empty_page, content_type="text/html")

    async def _file(self, request: web.Request) -> web.Response:
        if (name := request.match_info["name"]) not in self._static:
            raise web.HTTPNotFound
        return web.Response(body=self._static[name], content_type=mimetypes.guess_type(name)[0])

    async def _pair(self, request: web.Request) -> web.Response:
        secret, key, address = (await _body(request)).get("secret"), _key(request), request.remote or ""
        if len(key) < SHORTEST_KEY or not key.isascii():
            raise web.HTTPBadRequest
        if not self._pairing.pair(str(secret), key, address):
            raise self._refusal(address)
        return await self._access(request)

    async def _access(self, request: web.Request) -> web.Response:
        pairing = self._pairing
        return web.json_response(
            {"phase": pairing.phase, "seconds_left": pairing.seconds_left, "number": pairing.number}
        )

    async def _close(self, request: web.Request) -> web.Response:
        self._pairing.close()
        return web.json_response({})

    async def _view(self, request: web.Request) -> web.Response:
        return await _answer_with(request, partial(_VIEWS[request.match_info["view"]], self._home))

    async def _act(self, request: web.Request) -> web.Response:
        action = self._actions.by_name[request.match_info["action"]]
        return await self._change(request, partial(action, **await _body(request)))

    async def _upload(self, request: web.Request) -> web.Response:
        slot = slots().get(request.match_info["slot"])
        if slot is None:
            raise web.HTTPNotFound
        self._uploads += 1
        if self._uploads > MOST_UPLOADS:
            raise web.HTTPTooManyRequests
        if request.content_length is None:
            raise web.HTTPLengthRequired
        if request.content_length > slot.largest:
            raise web.HTTPRequestEntityTooLarge(slot.largest, request.content_length)
        async with self._uploading:
            data = bytearray()
            async for chunk in request.content.iter_any():
                data += chunk
                _prolong(request)
            return await self._change(
                request, partial(self._actions.upload, slot, request.query.get("name", ""), data)
            )

    async def _change(self, request: web.Request, action: Callable[[], object]) -> web.Response:
        def act() -> object:
            # Again, as access may have ended while the body came or the change waited for its turn.
            self._need_access()
            return action()

        return await _answer_with(request, act, self._one_at_a_time)

    def _need_access(self) -> None:
        if self._pairing.phase is not Phase.OPEN:
            raise web.HTTPForbidden

    def _refusal(self, address: str) -> web.HTTPException:
        return web.HTTPTooManyRequests() if self._pairing.is_barred(address) else web.HTTPForbidden()


@web.middleware
async def _explain(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except web.HTTPException as refusal:
        return web.Response(status=refusal.status)
    except ValidationError:
        return web.Response(status=HTTPStatus.BAD_REQUEST)
    except (CabinetError, OSError) as error:
        phrase = "privacy_refused" if isinstance(error, PrivacyError) else "failed"
        return web.json_response(
            {"phrase": phrase, "cause": str(error)}, status=HTTPStatus.UNPROCESSABLE_ENTITY
        )


def _static_files() -> dict[str, bytes]:
    own = (file for file in (_ASSETS / "staff").iterdir() if not file.name.endswith(".html"))
    found = {
        file.name: file for file in (*own, _ASSETS / "phone" / "look.css", _ASSETS / "phone" / "icon.svg")
    }
    return {
        name: file.read_bytes()
        for name, file in {**found, "font.ttf": Path(font_fredoka_one.FredokaOne)}.items()
    }


def _empty_page(home: Home) -> str:
    words = views.own_words(home, in_force(home))
    blanks = {
        "language": words.language,
        "direction": words.direction,
        "words": json.dumps(views.page_words(words)),
    }
    page = Template((_ASSETS / "staff" / "page.html").read_text(encoding="utf-8"))
    return page.substitute({name: html.escape(text) for name, text in blanks.items()})


def _key(request: web.Request) -> str:
    """Not a cookie, which a browser would also send to the phones' port."""
    return request.headers.get("Authorization", "").removeprefix("Bearer ")


async def _body(request: web.Request) -> dict[str, Any]:
    return _OBJECT.validate_json(await request.read())


async def _answer_with(
    request: web.Request, work: Callable[[], object], pool: Executor | None = None
) -> web.Response:
    """A check or a decoder may take longer than an idle connection is left open."""
    result = asyncio.get_running_loop().run_in_executor(pool, work)
    while not result.done():
        _prolong(request)
        await asyncio.wait([result], timeout=CONNECTION_LIFE_S / 2)
    return web.json_response(result.result() or {})


def _prolong(request: web.Request) -> None:
    if request.transport and isinstance(connection := request.transport.get_protocol(), LimitedConnection):
        connection.prolong()
