"""The hub: this process's rooms by campaign, and everything that must reach one."""

from functools import partial

from campaigns.live import peers
from campaigns.live.feeds import message
from campaigns.live.room import Room
from campaigns.play.news import News
from campaigns.play.state import CampaignState
from rules.boards.map import Map
from rules.boards.zones.geometry import contains
from rules.boards.zones.plan import zones_on
from rules.engine import View

_rooms: dict[str, Room] = {}


def room_for(state: CampaignState) -> Room:
    if state.id not in _rooms:
        _rooms[state.id] = Room(state, on_empty=partial(_rooms.pop, state.id))
    return _rooms[state.id]


def on_commit(news: News, **_: object) -> None:
    if room := _rooms.get(news.state.id):
        room.enqueue(news)
    peers.publish("written", campaign=news.state.id)


def catch_up(campaign: str, **_: object) -> None:
    if room := _rooms.get(campaign):
        room.recheck_database()


def catch_up_all(**_: object) -> None:
    for room in _rooms.copy().values():
        room.recheck_database()


def show_presence(campaign: str, **_: object) -> None:
    if room := _rooms.get(campaign):
        room.wake()


def show_ping(campaign: str, map: str, pointer: str, x: float, y: float, **_: object) -> None:
    def ping(view: View) -> str | None:
        known = view.find(Map, map)
        if known is None:
            return None
        zones = (zone for zone in zones_on(view, map) if contains(zone.outline, (x, y)))
        place = next((zone.name for zone in zones), f"a spot on {known.name}")
        return message("ping", map=map, x=x, y=y, text=f"{pointer} points at {place}.")

    if room := _rooms.get(campaign):
        room.broadcast(ping)
