"""The staff page's real routes on loopback, with a fake clock and no game behind them."""

import asyncio
import http.client
import json
import threading
from urllib.parse import quote

from cabinet.admin.staff.actions import Actions
from cabinet.admin.staff.pairing import Pairing
from cabinet.admin.staff.routes import Routes
from cabinet.core.paths import find_home
from cabinet.phones.web_guard import quiet_server

SECRET = "the-secret-of-the-link"
KEY = "k" * 64


def ask(port, path, body=None, key=KEY, source="127.0.0.1", **headers):
    """The status, and the answer."""
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60, source_address=(source, 0))
    data = json.dumps(body) if isinstance(body, dict) else body
    connection.request(
        "GET" if body is None else "POST", path, data, {"Authorization": f"Bearer {key}", **headers}
    )
    response = connection.getresponse()
    text = response.read().decode()
    connection.close()
    return response.status, json.loads(text) if "json" in response.getheader("Content-Type", "") else text


class Served:
    def __init__(self, needs_press=False):
        self.now, self.home, self.signals = 0.0, find_home(), []
        self.pairing = Pairing(SECRET, needs_press, lambda: self.now)
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever)
        self._thread.start()
        self._server = asyncio.run_coroutine_threadsafe(self._listen(), self._loop).result()
        self.port = self._server.sockets[0].getsockname()[1]

    async def _listen(self):
        application = Routes(self.pairing, Actions(self.home, self.signals.append)).application()
        return await self._loop.create_server(await quiet_server(application), "127.0.0.1", 0)

    def ask(self, *what, **how):
        return ask(self.port, *what, **how)

    def pair(self, secret=SECRET, **how):
        return self.ask("/pair", {"secret": secret}, **how)[0]

    def act(self, action, **body):
        return self.ask(f"/api/{action}", body)

    def set(self, values):
        return self.act("change_settings", values=values)

    def upload(self, slot, name, data):
        return self.ask(f"/api/upload/{slot}?name={quote(name)}", data)

    def close(self):
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._server.close()
        self._loop.close()
