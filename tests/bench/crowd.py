"""Many sockets at one table, and how long a message takes to reach them."""

import asyncio
import json
import time
from contextlib import asynccontextmanager
from uuid import uuid4

from websockets.asyncio.client import connect

SETTLE = 0.01


class Crowd:
    def __init__(self, sockets):
        self.sockets = sockets
        self.heard = {}
        self.news = asyncio.Event()

    async def time(self, sender, message, *, listeners=None, settle=SETTLE):
        """Milliseconds until the last of these sockets has a push. By default, the last of all."""
        awaited = set(range(len(self.sockets)) if listeners is None else listeners)
        await asyncio.sleep(settle)
        self.heard.clear()
        start = time.perf_counter()
        await self.sockets[sender].send(message)
        async with asyncio.timeout(30):
            while not awaited <= self.heard.keys():
                await self.news.wait()
                self.news.clear()
        return 1000 * (max(self.heard[index] for index in awaited) - start)

    async def command(self, sender, command, **options):
        message = json.dumps({"key": uuid4().hex, "command": command})
        return await self.time(sender, message, **options)

    async def listen(self, index):
        async for text in self.sockets[index]:
            if text.startswith("<"):
                self.heard.setdefault(index, time.perf_counter())
                self.news.set()
            elif json.loads(text)["type"] == "refused":
                raise RuntimeError(text)


@asynccontextmanager
async def crowd(addresses, settle=1):
    """Takes a URL and a token for each socket."""
    sockets = [
        await connect(
            url.replace("http", "ws"),
            additional_headers={"Authorization": f"Bearer {token}"},
            proxy=None,
        )
        for url, token in addresses
    ]
    gathered = Crowd(sockets)
    async with asyncio.TaskGroup() as listening:
        for index in range(len(sockets)):
            listening.create_task(gathered.listen(index))
        await asyncio.sleep(settle)
        yield gathered
        for socket in sockets:
            await socket.close()


def seated(server, callers, **options):
    addresses = [(f"{server.url}/ws/campaigns/{each.campaign}/", each.token) for each in callers]
    return crowd(addresses, **options)
