"""Gives a made-up floor plan its names, markers and doors."""

import math
from collections.abc import Iterator, Mapping, Sequence

from rules.boards.zones.geometry import shared_edges
from rules.boards.zones.layouts.ship import ship
from rules.boards.zones.layouts.site import site
from rules.boards.zones.layouts.spaces import Space
from rules.boards.zones.layouts.station import station
from rules.boards.zones.plan import BorderType, Marker, Symbol
from rules.boards.zones.rooms import RoomKind, guess_room
from rules.boards.zones.shapes import near_pairs
from rules.common.zones.deck import Opening, Room
from rules.common.zones.editor.naming import HullKind, names_for, numbered
from rules.dice.cup import Source

LAYOUTS = {"ship": ship, "station": station, "site": site}
MARKERS: Mapping[Symbol, tuple[RoomKind, ...]] = {
    "terminal": ("bridge", "control_room", "reactor", "comms", "computer_core", "laboratory"),
    "intercom": ("airlock", "engine_room", "galley", "med_bay", "hangar"),
    "locker": ("armory", "berths", "workshop"),
}
CLUTTERED: tuple[RoomKind, ...] = ("cargo_hold", "stores")
SEALED: tuple[RoomKind, ...] = (
    *("airlock", "engine_room", "reactor", "escape_pods", "cold_store", "hangar"),
)
NARROWEST_WALL = 2.4


def generate(hull: HullKind, size: int, roll: Source) -> tuple[list[Room], list[Opening]]:
    spaces = LAYOUTS[hull](size, roll)
    rooms = list(map(_room, spaces, numbered(names_for(hull, spaces, roll))))
    return rooms, list(_openings(spaces, rooms, roll))


def _room(space: Space, name: str) -> Room:
    kind = guess_room(name)
    markers = tuple(Marker(symbol=symbol) for symbol, kinds in MARKERS.items() if kind in kinds)
    return Room(name, space.outline, cluttered=kind in CLUTTERED, markers=markers)


def _openings(spaces: Sequence[Space], rooms: Sequence[Room], roll: Source) -> Iterator[Opening]:
    """Passages run into each other. Then doors join whatever is still apart, to passages first."""
    pairs = [
        (first, second)
        for first, second in near_pairs([space.outline for space in spaces])
        for edge in shared_edges(spaces[first].outline, spaces[second].outline)[:1]
        if math.dist(edge[0], edge[-1]) >= NARROWEST_WALL
    ]
    part = list(range(len(spaces)))
    for first, second in sorted(pairs, key=lambda pair: -sum(_traffic(spaces[n]) for n in pair)):
        names, sides = (rooms[first].name, rooms[second].name), (spaces[first], spaces[second])
        one, other = part[first], part[second]
        if opening := _opening(names, sides, one != other, roll):
            yield opening
        part = [one if each == other else each for each in part]


def _traffic(space: Space) -> int:
    return 0 if space.is_room else 2 if space.is_passage else 1


def _opening(
    names: tuple[str, str], sides: tuple[Space, Space], is_needed: bool, roll: Source
) -> Opening | None:
    roles = {side.role for side in sides}
    if all(side.is_outdoors or side.role in ("mine", "cave") for side in sides):
        return Opening(names, "open")
    if all(side.is_passage for side in sides):
        return Opening(names, "hatch" if roll(4) == 1 else "open")
    if roles == {"engine", "reactor"}:
        # At the fore end, which leaves the stern to the engine.
        return Opening(names, "hatch", at=0.75)
    is_outer = any(side.is_outdoors for side in sides)
    is_sealed = is_outer or any(guess_room(name) in SEALED for name in names)
    type: BorderType = "hatch" if is_sealed else "door"
    if not any(side.is_room for side in sides):
        return Opening(names, type)
    if is_needed:
        return Opening(names, type, at=0.2 + 0.15 * roll(3))
    if is_outer:
        return Opening(names, "window") if roll(2) == 1 else None
    if "command" in roles or roll(5) > 1:
        return None
    return Opening(names, "window" if roll(3) == 1 else type)
