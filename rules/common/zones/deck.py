"""Builds a whole zone map from a written plan, for starter campaigns and tests."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import combinations

from rules.boards.zones.geometry import Outline, centre_of, shared_edges, stretch_of
from rules.boards.zones.plan import Border, BorderType, Map, Zone
from rules.engine.play import Play

WIDTHS = {"door": 1.8, "hatch": 1.4, "window": 2.4}


@dataclass(frozen=True)
class Room:
    name: str
    outline: Outline
    text: str = ""
    notes: str = ""
    arrival: bool = False


@dataclass(frozen=True)
class Opening:
    between: tuple[str, str]
    type: BorderType
    at: float = 0.5
    """How far along the shared wall, from its western or northern end."""
    locked: bool = False


def box(left: float, top: float, right: float, bottom: float) -> Outline:
    return ((left, top), (right, top), (right, bottom), (left, bottom))


def build_deck(
    play: Play, name: str, rooms: Iterable[Room], openings: Iterable[Opening]
) -> Mapping[str, Zone]:
    """Create a map. Rooms that touch get a wall, unless they are given openings."""
    map = play.create(Map, name=name)
    zones = {
        room.name: play.create(Zone, map=map.id, centre=centre_of(room.outline), **vars(room))
        for room in rooms
    }
    openings = list(openings)
    for one, other in combinations(zones.values(), 2):
        wanted = [each for each in openings if set(each.between) == {one.name, other.name}]
        for edge in shared_edges(one.outline, other.outline):
            edge = min(edge, edge[::-1])
            for opening in wanted or [Opening((one.name, other.name), "wall")]:
                width = WIDTHS.get(opening.type)
                play.create(
                    Border,
                    zones=(one.id, other.id),
                    line=stretch_of(edge, opening.at, width) if width else edge,
                    type=opening.type,
                    locked=opening.locked,
                )
    return zones
