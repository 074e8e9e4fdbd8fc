"""Builds a whole zone map from a written plan, for starters, generated decks and tests."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from rules.boards.map import Map
from rules.boards.zones.geometry import Outline, centre_of, point_along, shared_edges, stretch_of
from rules.boards.zones.plan import NARROWEST_DOOR, WIDTHS, Border, BorderType, Marker, Zone
from rules.boards.zones.shapes import near_pairs
from rules.engine import Play


@dataclass(frozen=True)
class Room:
    name: str
    outline: Outline
    text: str = ""
    notes: str = ""
    arrival: bool = False
    dark: bool = False
    emergency: bool = False
    cluttered: bool = False
    cramped: bool = False
    markers: tuple[Marker, ...] = ()


@dataclass(frozen=True)
class Opening:
    between: tuple[str, str]
    type: BorderType
    at: float = 0.5
    """How far along the shared wall, from its western or northern end."""
    locked: bool = False
    secret: bool = False


def build_deck(
    play: Play, name: str, rooms: Sequence[Room], openings: Iterable[Opening]
) -> Mapping[str, Zone]:
    """Create a map. Rooms that touch get a wall, unless they are given openings."""
    map = play.create(Map, name=name)
    zones = [
        play.create(Zone, map=map.id, centre=centre_of(room.outline), **vars(room))
        for room in rooms
    ]
    wanted: dict[frozenset[str], list[Opening]] = {}
    for opening in openings:
        wanted.setdefault(frozenset(opening.between), []).append(opening)
    for first, second in near_pairs([zone.outline for zone in zones]):
        one, other = zones[first], zones[second]
        names = (one.name, other.name)
        for edge in shared_edges(one.outline, other.outline):
            for opening in wanted.get(frozenset(names), [Opening(names, "wall")]):
                width, spot = WIDTHS.get(opening.type), point_along(edge, opening.at)
                play.create(
                    Border,
                    zones=(one.id, other.id),
                    line=stretch_of(edge, spot, width, NARROWEST_DOOR) if width else edge,
                    edge=edge,
                    type=opening.type,
                    locked=opening.locked,
                    secret=opening.secret,
                )
    return {zone.name: zone for zone in zones}
