"""The hub: this process's rooms by campaign, and everything that must reach one."""

from collections.abc import Callable
from functools import partial

from django.dispatch import receiver

from campaigns.live import peers, presence
from campaigns.live.room import Room
from campaigns.play import store
from campaigns.play.news import News
from campaigns.play.state import CampaignState
from rules.engine import View

_rooms: dict[str, Room] = {}


def room_for(state: CampaignState) -> Room:
    if state.id not in _rooms:
        _rooms[state.id] = Room(state, on_empty=partial(_rooms.pop, state.id))
    return _rooms[state.id]


def broadcast(campaign: str, message_for: Callable[[View], str | None]) -> None:
    if room := _rooms.get(campaign):
        room.broadcast(message_for)


@receiver(store.committed)
def _announce(news: News, **_: object) -> None:
    if room := _rooms.get(news.state.id):
        room.enqueue(news)
    peers.publish("written", campaign=news.state.id)


@peers.subscriber("written")
def _catch_up_with(campaign: str) -> None:
    if room := _rooms.get(campaign):
        room.recheck_database()


@peers.subscriber(peers.DISCONNECTED)
def _catch_up_with_all() -> None:
    for room in _rooms.copy().values():
        room.recheck_database()


@receiver(presence.changed)
def _show_presence(campaign: str, **_: object) -> None:
    if room := _rooms.get(campaign):
        room.wake()
