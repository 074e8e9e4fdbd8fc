"""The hub: this process's rooms by campaign, and everything that must reach one."""

from collections.abc import Callable
from functools import partial

from django.dispatch import receiver

from campaigns.live import peers, presence
from campaigns.live.room import Room
from campaigns.play import store
from campaigns.play.news import News
from campaigns.play.state import Table
from rules.engine import View

_rooms: dict[str, Room] = {}


def room_for(table: Table) -> Room:
    if table.id not in _rooms:
        _rooms[table.id] = Room(table, on_empty=partial(_rooms.pop, table.id))
    return _rooms[table.id]


def flash(campaign: str, message_for: Callable[[View], str | None]) -> None:
    if room := _rooms.get(campaign):
        room.flash(message_for)


@receiver(store.committed)
def _announce(news: News, **_: object) -> None:
    if room := _rooms.get(news.table.id):
        room.hear(news)
    peers.tell("written", campaign=news.table.id)


@peers.hears("written")
def _catch_up_with(campaign: str) -> None:
    if room := _rooms.get(campaign):
        room.look_again()


@peers.hears(peers.OUT_OF_TOUCH)
def _catch_up_with_all() -> None:
    for room in _rooms.copy().values():
        room.look_again()


@receiver(presence.changed)
def _show_presence(campaign: str, **_: object) -> None:
    if room := _rooms.get(campaign):
        room.knock()
