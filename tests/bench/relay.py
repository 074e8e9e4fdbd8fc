"""The yardstick: a bare Channels group on the in-memory layer, with no database and no rules."""

import django
from django.conf import settings

settings.configure(CHANNEL_LAYERS={"default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}})
django.setup()

from channels.generic.websocket import AsyncWebsocketConsumer  # noqa: E402
from daphne.server import Server  # noqa: E402


class Relay(AsyncWebsocketConsumer):
    groups = ("table",)

    async def receive(self, text_data):
        await self.channel_layer.group_send("table", {"type": "relay", "text": text_data})

    async def relay(self, event):
        await self.send(event["text"])


class AnnouncingServer(Server):
    def listen_success(self, port):
        print(f"http://127.0.0.1:{port.getHost().port}", flush=True)


if __name__ == "__main__":
    AnnouncingServer(Relay.as_asgi(), ["tcp:port=0:interface=127.0.0.1"], verbosity=0).run()
