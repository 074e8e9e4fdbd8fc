"""Furnishes a made-up floor plan with names, markers and doors."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import cycle
from typing import Literal

from rules.boards.zones import layouts
from rules.boards.zones.geometry import bearing, centre_of, shared_edges
from rules.boards.zones.layouts import Space
from rules.boards.zones.plan import BorderType, Marker
from rules.boards.zones.shapes import near_pairs
from rules.common.zones.deck import Opening, Room
from rules.dice.cup import Source

Hull = Literal["ship", "station"]

NEEDED = ("Airlock", "Quarters", "Galley", "Med bay", "Cargo hold", "Life support")
OTHERS = (
    *("Armory", "Brig", "Comms", "Computer core", "Cold store", "Cryo bay", "Escape pods"),
    *("Gym", "Hydroponics", "Laboratory", "Laundry", "Lounge", "Machine shop", "Office"),
    *("Pump room", "Quarantine", "Recycling", "Sensor bay", "Showers", "Stores", "Suit lockers"),
    *("Water tanks", "Workshop", "Battery room", "Bunks", "Shuttle bay"),
)
MARKERS = {
    name: (Marker.model_validate({"symbol": symbol}),)
    for symbol, names in {
        "terminal": ("Bridge", "Operations", "Engines", "Comms", "Computer core", "Laboratory"),
        "intercom": ("Airlock", "Galley", "Med bay", "Shuttle bay"),
        "locker": ("Armory", "Quarters", "Suit lockers", "Workshop"),
    }.items()
    for name in names
}
CLUTTERED = ("Cargo hold", "Stores", "Recycling")
SEALED = ("Airlock", "Engines", "Escape pods", "Cold store", "Quarantine", "Shuttle bay")
NARROWEST_WALL = 2.4


def generate(hull: Hull, size: int, roll: Source) -> tuple[list[Room], list[Opening]]:
    spaces = (layouts.ship if hull == "ship" else layouts.station)(size, roll)
    rooms, used = [], Counter[str]()
    for space, stem in zip(spaces, _names(hull, spaces, roll), strict=True):
        used[stem] += 1
        name = f"{stem} {used[stem]}" if used[stem] > 1 else stem
        markers = MARKERS.get(stem, ())
        rooms.append(Room(name, space.outline, cluttered=stem in CLUTTERED, markers=markers))
    return rooms, list(_openings(spaces, rooms, roll))


def _names(hull: Hull, spaces: Sequence[Space], roll: Source) -> Iterator[str]:
    count = sum(space.role == "room" for space in spaces)
    pool = cycle([*NEEDED, *_shuffled(OTHERS, roll)])
    rooms = iter(_shuffled([next(pool) for _ in range(count)], roll))
    length = max(x for space in spaces for x, _ in space.outline)
    for space in spaces:
        x, y = centre_of(space.outline)
        if space.role == "room":
            yield next(rooms)
        elif space.role == "engine":
            yield "Engines"
        elif space.role == "command":
            yield "Bridge" if hull == "ship" else "Operations"
        elif hull == "ship":
            yield f"{('Aft', 'Mid', 'Fore', 'Fore')[int(3.5 * x / length)]} passage"
        else:
            yield f"{bearing((0, 0), (x, y)).capitalize()} passage"


def _openings(spaces: Sequence[Space], rooms: Sequence[Room], roll: Source) -> Iterator[Opening]:
    """Passages run into each other. Then doors join whatever is still apart, to passages first."""
    pairs = [
        (first, second)
        for first, second in near_pairs([space.outline for space in spaces])
        for edge in shared_edges(spaces[first].outline, spaces[second].outline)[:1]
        if math.dist(edge[0], edge[-1]) >= NARROWEST_WALL
    ]

    def passages(pair: tuple[int, int]) -> int:
        return sum(spaces[index].role == "passage" for index in pair)

    part = list(range(len(spaces)))
    for pair in sorted(pairs, key=passages, reverse=True):
        names = (rooms[pair[0]].name, rooms[pair[1]].name)
        one, other = (part[index] for index in pair)
        is_thoroughfare = all(spaces[index].role != "room" for index in pair)
        type: BorderType = "hatch" if any(name.startswith(SEALED) for name in names) else "door"
        if passages(pair) == 2:
            yield Opening(names, "hatch" if roll(4) == 1 else "open")
        elif one != other or is_thoroughfare:
            yield Opening(names, type, at=0.2 + 0.15 * roll(3))
        elif roll(5) == 1:
            yield Opening(names, "window" if roll(3) == 1 else type)
        part = [one if each == other else each for each in part]


def _shuffled(names: Sequence[str], roll: Source) -> list[str]:
    return sorted(names, key=lambda _: roll(10_000))
