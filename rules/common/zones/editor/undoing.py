"""Refusing the undo or redo of a map edit, if later edits have left no room for it."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from rules.boards.map import Map
from rules.boards.zones.geometry import Line, shared_edges
from rules.boards.zones.plan import Border, Zone, borders_of, neighbours_of, zones_on
from rules.boards.zones.shapes import are_near, overlap
from rules.boards.zones.spans import length_along, length_of
from rules.engine import Entity, Play, Refusal, World

LEEWAY = 0.1
"""How much, in metres, a border and its wall may differ in length."""


def refuse_misfits(play: Play) -> None:
    """Undo compares only ids and fields, so it would not notice that two zones now overlap."""
    if not play.is_undo:
        return
    for pair in _pairs_to_check(play):
        if (fault := _misfit(play.world, *pair)) and not _misfit(play.before, *pair):
            raise Refusal(f"The map has been edited since, and {fault}. Undo the later edit first.")


def _misfit(world: World, *ids: str) -> str:
    zone, other = (world.find(Zone, id) for id in ids)
    if zone is None or other is None:
        return ""
    if overlap(zone.outline, other.outline):
        return f"{zone.name} would overlap {other.name}"
    if not _borders_fit(world, zone, other):
        return f"the wall between {zone.name} and {other.name} would no longer fit"
    return ""


def _pairs_to_check(play: Play) -> Iterator[tuple[str, str]]:
    moved = [each for each in play.changes if _place_of(each.before) != _place_of(each.after)]
    ids = {id for change in moved for id in _zones_of(change.entity)}
    for zone in filter(None, (play.world.find(Zone, id) for id in sorted(ids))):
        if play.before.find(Map, zone.map):  # A whole map comes back just as it went.
            neighbours = neighbours_of(play.world, zone.id)
            for other in zones_on(play.world, zone.map):
                is_beside = other.id in neighbours or are_near(zone.outline, other.outline)
                if is_beside and other.id != zone.id:
                    yield zone.id, other.id


def _place_of(entity: Entity | None) -> object:
    if isinstance(entity, Border):
        return (entity.zones, entity.edge, entity.line, entity.type)
    return entity.outline if isinstance(entity, Zone) else None


def _zones_of(entity: Entity) -> tuple[str, ...]:
    return entity.zones if isinstance(entity, Border) else (entity.id,)


def _borders_fit(world: World, zone: Zone, other: Zone) -> bool:
    borders = [each for each in borders_of(world, zone.id) if other.id in each.zones]
    edges, walls = {each.edge for each in borders}, shared_edges(zone.outline, other.outline)
    openings = [each.line for each in borders if each.type != "wall"]
    return (
        all(_lies_along(wall, list(edges)) for wall in walls)
        and all(_lies_along(edge, walls) for edge in edges)
        and all(length_along(one, [two]) < LEEWAY for one, two in combinations(openings, 2))
    )


def _lies_along(line: Line, others: Sequence[Line]) -> bool:
    return length_along(line, others) > length_of(line) - LEEWAY
