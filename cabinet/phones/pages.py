"""The routes. Nothing else is served, and nothing here can reach the operator's controls."""

import html
import json
import time
from contextlib import suppress
from http import HTTPStatus
from importlib.resources import files
from pathlib import Path
from string import Template

import font_fredoka_one
from aiohttp import web
from aiohttp.typedefs import Handler

from cabinet.phones.connection import Connection
from cabinet.phones.hub import Hub
from cabinet.phones.look import logo_png, style_sheet
from cabinet.phones.protocol import Close, RefusedError
from cabinet.phones.web_guard import own_origin_only

_FOLDER = files("cabinet.assets").joinpath("phone")
_LOGO = "/static/logo.png"
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".ttf": "font/ttf"}


class Pages:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        own = {file.name: file.read_bytes() for file in _FOLDER.iterdir()}
        self._templates = {
            name: Template(own.pop(f"{name}.html").decode()) for name in ("pad", "gif", "notice")
        }
        self._static = own | {"font.ttf": Path(font_fredoka_one.FredokaOne).read_bytes()}

    def application(self) -> web.Application:
        application = web.Application(middlewares=[own_origin_only, self._answer])
        application.add_routes(
            [
                web.get("/static/look.css", self._look),
                web.get(_LOGO, self._logo),
                web.get("/static/{name}", self._file),
                web.get("/gif/{key}", self._gif_page),
                web.get("/gif/{key}/facecade.{kind:gif|mp4}", self._gif),
                web.get("/{room}", self._pad),
                web.get("/{room}/", self._pad),
                web.get("/{room}/ws", self._socket, allow_head=False),
            ]
        )
        return application

    @web.middleware
    async def _answer(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        try:
            return await handler(request)
        except web.HTTPNotFound:
            phrase = "gif_gone" if request.path.startswith("/gif/") else "scan_again"
            response = self._page("notice", notice=self._hub.options.words[phrase])
            response.set_status(HTTPStatus.NOT_FOUND)
            return response
        except web.HTTPException as refusal:
            return web.Response(status=refusal.status)

    async def _file(self, request: web.Request) -> web.Response:
        name = request.match_info["name"]
        if name not in self._static:
            raise web.HTTPNotFound
        return web.Response(body=self._static[name], content_type=_TYPES.get(Path(name).suffix))

    async def _look(self, request: web.Request) -> web.Response:
        return web.Response(
            body=self._static["look.css"] + style_sheet(self._hub.look), content_type="text/css"
        )

    async def _logo(self, request: web.Request) -> web.Response:
        if not self._hub.look.logo:
            raise web.HTTPNotFound
        return web.Response(body=logo_png(self._hub.look), content_type="image/png")

    async def _pad(self, request: web.Request) -> web.Response:
        if not self._hub.sessions.knows(_room(request), time.monotonic()):
            raise web.HTTPNotFound
        return self._page(
            "pad", logo=_LOGO if self._hub.look.logo else "", words=json.dumps(dict(self._hub.options.words))
        )

    async def _gif_page(self, request: web.Request) -> web.Response:
        key = request.match_info["key"]
        if key not in self._hub.gifs:
            raise web.HTTPNotFound
        return self._page("gif", source=f"/gif/{key}/facecade")

    async def _gif(self, request: web.Request) -> web.Response:
        made = self._hub.gifs.get(request.match_info["key"])
        if made is None:
            raise web.HTTPNotFound
        if request.match_info["kind"] == "mp4":
            return web.Response(body=made.mp4, content_type="video/mp4")
        return web.Response(body=made.gif, content_type="image/gif")

    async def _socket(self, request: web.Request) -> web.WebSocketResponse:
        connection, room = Connection(), _room(request)
        try:
            await connection.open(request)
        except ConnectionError:
            raise web.HTTPBadRequest from None
        with suppress(ConnectionError, TimeoutError):
            try:
                # A page cannot read the status of a failed handshake, so a close code gives the reason.
                if not self._hub.sessions.knows(room, time.monotonic()):
                    raise RefusedError(Close.ENDED)
                await self._hub.serve_phone(connection, room, request.remote or "")
            except RefusedError as refusal:
                await connection.socket.close(code=refusal.code, message=refusal.reason)
        return connection.socket

    def _page(self, name: str, **values: str) -> web.Response:
        options = self._hub.options
        blanks = {**options.words, **values, "language": options.language}
        text = self._templates[name].substitute({key: html.escape(value) for key, value in blanks.items()})
        return web.Response(text=text, content_type="text/html")


def _room(request: web.Request) -> str:
    return request.match_info["room"].strip().lower()
