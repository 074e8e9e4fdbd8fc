"""Names for the spaces of a made-up floor plan. Each name also tells its kind of room."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, cycle, islice
from typing import Literal, TypeVar

from rules.boards.zones.geometry import area_of, bearing, centre_of
from rules.boards.zones.layouts.spaces import Role, Space
from rules.dice.cup import Source

T = TypeVar("T")
HullKind = Literal["ship", "station", "site"]

NEEDED: Mapping[HullKind, tuple[str, ...]] = {
    "ship": ("Airlock", "Berths", "Cargo hold", "Galley", "Med bay", "Life support", "Cryo bay"),
    "station": ("Airlock", "Berths", "Reactor", "Galley", "Med bay", "Life support", "Hangar"),
    "site": ("Operations", "Bunkhouse", "Generators", "Canteen", "Infirmary", "Garage", "Stores"),
}
"""What a place has before anything else, in this order."""
ANYWHERE = (
    *("Armory", "Brig", "Comms", "Computer core", "Cold store", "Hydroponics", "Laboratory"),
    *("Lounge", "Office", "Pump room", "Showers", "Water tanks", "Workshop"),
)
USUAL: Mapping[HullKind, tuple[str, ...]] = {
    "ship": (*ANYWHERE, "Escape pods", "Shuttle bay", "Captain's cabin", "Battery room", "Stores"),
    "station": (*ANYWHERE, "Escape pods", "Cargo hold", "Briefing room", "Security", "Observatory"),
    "site": (*ANYWHERE, "Warehouse", "Assay lab", "Air filters", "Suit room", "Fuel tanks"),
}
_MANY_ANYWHERE = ("Cabin", "Stores", "Cabin", "Washroom", "Office", "Workshop", "Laboratory")
MANY: Mapping[HullKind, tuple[str, ...]] = {
    "ship": (*_MANY_ANYWHERE, "Berths", "Cargo hold", "Cryo bay", "Fuel tanks", "Airlock"),
    "station": (*_MANY_ANYWHERE, "Berths", "Cargo hold", "Hydroponics", "Lounge", "Airlock"),
    "site": (*_MANY_ANYWHERE, "Bunkhouse", "Warehouse", "Greenhouse", "Pump room"),
}
"""The only rooms of which a place may have several."""
GROUNDS = ("Yard", "Flats", "Motor pool", "Scree")
BY_ROLE: Mapping[Role, str] = {
    "reactor": "Reactor",
    "track": "Track",
    "pad": "Landing pad",
    "mine": "Mine",
    "cave": "Cavern",
}

ON_THE_HULL = ("Airlock", "Escape pods", "Hangar", "Shuttle bay", "Observatory")
LARGE = ("Hangar", "Shuttle bay", "Cargo hold", "Warehouse", "Garage", "Reactor", "Hydroponics")
SMALL = ("Airlock", "Washroom", "Showers", "Cabin")


def names_for(hull: HullKind, spaces: Sequence[Space], roll: Source) -> list[str]:
    """A name for each space. Several may have the same, until they are `numbered`."""
    rooms, grounds = _room_names(hull, spaces, roll), cycle(GROUNDS)
    bow = max(x for space in spaces for x, _ in space.outline)
    return [
        next(grounds) if space.role == "ground" else rooms.get(space) or _name_of(hull, space, bow)
        for space in spaces
    ]


def numbered(names: Sequence[str]) -> Iterator[str]:
    totals, seen = Counter(names), Counter[str]()
    for name in names:
        seen[name] += 1
        yield f"{name} {seen[name]}" if totals[name] > 1 else name


def _room_names(hull: HullKind, spaces: Sequence[Space], roll: Source) -> Mapping[Space, str]:
    """The rooms that need a certain size or an outer wall choose first."""
    free = _shuffled((space for space in spaces if space.is_room), roll)
    sizes = {space: round(area_of(space.outline).area / 10) for space in free}
    pool = chain(NEEDED[hull], _shuffled(USUAL[hull], roll), cycle(MANY[hull]))
    wanted = list(islice(pool, len(free)))
    wanted.sort(key=lambda name: (name not in ON_THE_HULL, name not in LARGE + SMALL))
    named = {}
    for name in wanted:
        outer = [space for space in free if space.role == "outer room" and name in ON_THE_HULL]
        liking = (name in LARGE) - (name in SMALL)
        space = max(outer or free, key=lambda space: liking * sizes[space])
        named[space] = name
        free.remove(space)
    return named


def _name_of(hull: HullKind, space: Space, bow: float) -> str:
    x, y = centre_of(space.outline)
    if space.role in BY_ROLE:
        return BY_ROLE[space.role]
    if space.role == "command":
        return "Bridge" if hull == "ship" else "Operations"
    if hull == "site":
        return "Corridor"
    if hull == "station":
        noun = "spoke" if space.role == "crossing" else "ring"
        return f"{bearing((0, 0), (x, y)).capitalize()} {noun}"
    side = "Port" if y < 0 else "Starboard" if y > 0 else ""
    if space.role == "engine":
        return f"{side} engine" if side else "Engines"
    if space.role == "crossing":
        return "Cross passage"
    return f"{side or ('Aft', 'Mid', 'Fore', 'Fore')[int(3.5 * x / bow)]} passage"


def _shuffled(things: Iterable[T], roll: Source) -> list[T]:
    return sorted(things, key=lambda _: roll(10_000))
