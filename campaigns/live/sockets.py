"""A campaign's websocket: commands come up, and the hub's pushes go down."""

import logging
from collections.abc import Mapping
from functools import partial
from typing import Any

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.http import QueryDict, parse_cookie

from campaigns.core.access import COOKIE, Access, NotSignedIn, Visitor, identify
from campaigns.core.display_access import display_access
from campaigns.live import hub
from campaigns.live.crowding import Crowded
from campaigns.live.feeds import HtmlFeed, JsonFeed, html_feed, message
from campaigns.live.room import CROWDED, FAULT, SHUT_OUT, Listener, Room
from campaigns.live.watching import Watching
from campaigns.live.workers import in_worker
from campaigns.play import computer, store
from campaigns.play.perform import perform
from campaigns.play.state import CampaignState
from campaigns.storage.database import Unavailable
from campaigns.web.errors import ServerFault, describe
from campaigns.web.parsing import read_json
from rules.engine import Malformed, NotAllowed, Refusal, UnreadableData

logger = logging.getLogger(__name__)


class CampaignSocket(AsyncWebsocketConsumer):
    room: Room | None = None
    listener: Listener

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            if self.room:
                self.room.leave(self.listener)

    async def dispatch(self, message: Any) -> None:
        # Channels would first queue on its one shared thread, to tidy connections we do not use.
        await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        try:
            access, watching, state = await in_worker(self._authenticate)
        except (Refusal, UnreadableData):
            await self.close()
            return
        await self.accept()
        feed = JsonFeed() if watching.format == "json" else html_feed(access, watching.focus)
        self.listener = Listener(access, feed, self.send, self.close, watching.viewing_as)
        room = hub.room_for(state)
        try:
            room.count_socket(self.listener)
        except Crowded as refusal:
            await self.send(message("refused", key=None, **describe(refusal)))
            await self.close(CROWDED)
            return
        self.room = room
        try:
            await self.room.enter(self.listener, watching.after)
        except Unavailable:
            await self.close(FAULT)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.room is None or self.listener not in self.room.listeners:
            return
        key = None
        try:
            sent = read_json(bytes_data or (text_data or "").encode())
            if not isinstance(sent, dict):
                raise Malformed("A message is an object with a “key” and a “command”.")
            key = sent.get("key")
            if "focus" in sent and isinstance(self.listener.feed, HtmlFeed):
                query = QueryDict(str(sent["focus"]))
                self.listener.feed.focus = Watching.by(self.listener.access, query).focus
                self.room.recheck_database()
            elif self.listener.access.display and "speaker" in sent:
                self.room.set_speaker(self.listener, sent["speaker"] is True)
            elif self.listener.access.display:
                raise NotAllowed("A display only watches.")
            else:
                await self._run_command(
                    self.room, sent.get("command"), key, sent.get("careful") is True
                )
        except Unavailable:
            # The command may or may not be saved. Its sender reconnects, and sends it again.
            self.room.drop(self.listener)
            await self.close(FAULT)
        except NotSignedIn:
            self.room.drop(self.listener)
            await self.close(SHUT_OUT)
        except Refusal as refusal:
            await self.send(message("refused", key=key, **describe(refusal)))

    async def _run_command(self, room: Room, command: object, key: object, careful: bool) -> None:
        if not isinstance(key, str | None):
            raise Malformed("A key must be text.")
        try:
            work = partial(perform, self.listener.access, command, key or "", careful=careful)
            # The push goes first, so that whoever is acknowledged already sees the result.
            entry = await room.run_command(work)
        except Refusal:
            raise
        except Exception as error:
            logger.exception("A command failed")
            raise ServerFault from error
        if self.listener in room.listeners:
            seat = room.state.seat(self.listener.access.seat)
            about = next((event.about for event in entry.events_for(seat) if event.about), None)
            await self.send(message("ack", key=key, seq=entry.seq, about=about))

    def _authenticate(self) -> tuple[Access, Watching, CampaignState]:
        headers = {name.decode(): value.decode("latin-1") for name, value in self.scope["headers"]}
        scope: Any = self.scope
        cookies = parse_cookie(headers.get("cookie", ""))
        visitor = identify(headers.get("authorization", ""), cookies.get(COOKIE, ""))
        if not visitor.by_token and not _is_own_origin(headers):
            raise NotAllowed("A browser opens a socket only from this site's own pages.")
        access = self.access_of(visitor, cookies, scope["url_route"]["kwargs"]["campaign"])
        watching = Watching.by(access, QueryDict(scope["query_string"]))
        state = store.current(access.campaign)
        watching.seat_at(state, access)
        computer.wake(state)
        return access, watching, state

    def access_of(self, visitor: Visitor, cookies: Mapping[str, str], campaign: str) -> Access:
        return visitor.access_to(campaign)


class DisplaySocket(CampaignSocket):
    def access_of(self, visitor: Visitor, cookies: Mapping[str, str], campaign: str) -> Access:
        return display_access(visitor, cookies, campaign)


class NoSocket(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        await self.close()


def _is_own_origin(headers: dict[str, str]) -> bool:
    host = headers.get("host")
    own = (f"http://{host}", f"https://{host}", *settings.CSRF_TRUSTED_ORIGINS)
    return headers.get("origin") in own
