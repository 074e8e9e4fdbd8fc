"""Which zones go on a plan that is handed out.

Secret doors and links divide a map into parts, and its shape does not say which is secret. So a
part that has a secret way is on a plan only if it can be walked to from a known public place.
"""

from collections.abc import Iterable

from rules.boards.zones.plan import Zone, borders_of, ways_of, zones_on
from rules.common.zones.memory import memories_of, party
from rules.common.zones.token import Token
from rules.engine import World

Part = frozenset[str]
"""Zones, on any map, that are joined by ways which are not secret."""


def on_the_plan(world: World, map: str, character: str, start: str | None) -> list[Zone]:
    parts = world.recall(_parts_with_secret_ways, map)
    public = _holding(parts, [start]) if start else _public_for(world, parts, character)
    zones = zones_on(world, map)
    left_off = {zone.id for zone in zones if zone.veiled}.union(*(parts - public))
    left_off |= {zone.id for zone in zones if _is_seen_only_from(world, zone.id, left_off)}
    return [zone for zone in zones if zone.id not in left_off]


def lacks_a_start(world: World, map: str, character: str) -> bool:
    """Whether secret ways divide a map, and nothing says which part is public for a character."""
    parts = world.recall(_parts_with_secret_ways, map)
    return bool(parts) and not _public_for(world, parts, character)


def _public_for(world: World, parts: frozenset[Part], character: str) -> frozenset[Part]:
    """The part where new characters start, or else where the party or this character stands."""
    if arrival := _holding(parts, (zone.id for zone in world.all(Zone) if zone.arrival)):
        return arrival
    tokens = (Token.of(world, member) for member in world.recall(party))
    occupied = _holding(parts, (token.zone for token in tokens if token))
    if len(occupied) <= 1:
        return occupied
    # Someone who has been on both sides of a secret way may be standing on either.
    explored = (memory.zone for memory in memories_of(world, character) if not memory.from_plan)
    visited = _holding(occupied, explored)
    return visited if len(visited) == 1 and Token.of(world, character) else frozenset()


def _is_seen_only_from(world: World, zone: str, others: set[str]) -> bool:
    """Whether a zone has no way in, and can be looked into only from these others."""
    seen_from = {each.beyond(zone) for each in borders_of(world, zone) if each.type == "window"}
    return not ways_of(world, zone) and bool(seen_from) and seen_from <= others


def _holding(parts: frozenset[Part], zones: Iterable[str]) -> frozenset[Part]:
    wanted = set(zones)
    return frozenset(part for part in parts if part & wanted)


def _parts_with_secret_ways(world: World, map: str) -> frozenset[Part]:
    """The parts of a map that a secret way leads into or out of, if it has more than one part."""
    parts: list[Part] = []
    unplaced = {zone.id for zone in zones_on(world, map)}
    while unplaced:
        parts.append(_part_around(world, unplaced.pop()))
        unplaced -= parts[-1]
    return frozenset(part for part in parts if len(parts) > 1 and _has_secret_way(world, part))


def _part_around(world: World, start: str) -> Part:
    part, frontier = set(), [start]
    while frontier:
        if (zone := frontier.pop()) not in part:
            part.add(zone)
            frontier += [way.beyond(zone) for way in ways_of(world, zone) if not way.secret]
    return frozenset(part)


def _has_secret_way(world: World, part: Part) -> bool:
    return any(way.beyond(zone) not in part for zone in part for way in ways_of(world, zone))
