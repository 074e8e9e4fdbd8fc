"""Websockets into the real ASGI application, for tests that are written without `await`."""

import asyncio
import json
import queue
import threading

from campaigns.live import hub

TIMEOUT = 30


class Closed(Exception):
    pass


class SocketClient:
    """Opens sockets, and serves them from an event loop on a thread of its own."""

    def __enter__(self):
        self.loop = asyncio.new_event_loop()
        self.sockets = []
        self.thread = threading.Thread(target=self.loop.run_forever)
        self.thread.start()
        return self

    def __exit__(self, *error):
        try:
            self.close_all()
        finally:
            self.loop.call_soon_threadsafe(self.loop.stop)
            self.thread.join()
            self.loop.close()

    def close_all(self):
        while self.sockets:
            self.sockets.pop().close()

    def start(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self.loop)

    def open(self, caller, query="format=json", route="", **headers):
        """Connect, and read up to `ready`. What came before it is kept as `catch_up`."""
        if caller.token:
            headers["authorization"] = f"Bearer {caller.token}"
        socket = Socket(self, caller.campaign, query, {"host": "testserver", **headers}, route)
        self.sockets.append(socket)
        socket.catch_up = socket.until("ready")[:-1]
        return socket

    def open_display(self, caller, query=""):
        """With a seat's token, or as a browser with the cookies that it holds."""
        cookie = "; ".join(f"{name}={each.value}" for name, each in caller.client.cookies.items())
        return self.open(caller, query, "display/", cookie=cookie, origin="http://testserver")

    def send_heartbeat(self, campaign):
        """Send it now, rather than when it is due."""
        self.start(hub._rooms[campaign].deliver(heartbeat=True)).result(TIMEOUT)


class Socket:
    def __init__(self, socket_client, campaign, query, headers, route=""):
        from tabletop.asgi import application

        self.socket_client = socket_client
        self.campaign = campaign
        self.up, self.down = asyncio.Queue(), queue.Queue()
        scope = {
            "type": "websocket",
            "path": f"/ws/campaigns/{campaign}/{route}",
            "query_string": query.encode(),
            "headers": [(name.encode(), value.encode()) for name, value in headers.items()],
        }
        self.task = socket_client.start(application(scope, self.up.get, self._deliver))
        self._post(type="websocket.connect")

    def send(self, message):
        text = message if isinstance(message, str) else json.dumps(message)
        self._post(type="websocket.receive", text=text)

    def receive(self):
        """The next message: a dict, or HTML as text."""
        message = self.down.get(timeout=TIMEOUT)
        if message["type"] == "websocket.close":
            raise Closed(message.get("code"))
        text = message["text"]
        return text if text.startswith("<") else json.loads(text)

    def until(self, *types):
        messages = [self.receive()]
        while isinstance(messages[-1], str) or messages[-1]["type"] not in types:
            messages.append(self.receive())
        return messages

    def drain(self):
        """All that the server has to say for now, heartbeats aside."""
        self.socket_client.send_heartbeat(self.campaign)
        messages = [self.receive() for _ in range(self.down.qsize())]
        return [each for each in messages if isinstance(each, str) or each["type"] != "heartbeat"]

    def close(self):
        self._post(type="websocket.disconnect", code=1000)
        self.task.result(TIMEOUT)

    def _post(self, **message):
        self.socket_client.loop.call_soon_threadsafe(self.up.put_nowait, message)

    async def _deliver(self, message):
        if message["type"] != "websocket.accept":
            self.down.put(message)
