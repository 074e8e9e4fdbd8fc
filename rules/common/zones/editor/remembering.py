"""Updating memories when zones are redrawn, so that nobody forgets or learns anything by it."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from rules.boards.zones.plan import Border, Zone, borders_of
from rules.boards.zones.redrawing import facing
from rules.boards.zones.spans import SLACK, length_along, length_of, line_at, spans_of, united
from rules.common.zones.memory import Glimpse, Memory, memories_about
from rules.engine import Play, World

Heirs = Mapping[str, Sequence[Border]]
"""The borders that each old one has become."""


def outdated_openings(world: World, borders: Collection[Border]) -> Iterator[Glimpse]:
    """Openings that someone remembers where these borders no longer have them."""
    standing = {border.id: border for border in borders}
    zones = {zone for border in borders for zone in border.zones}
    memories = (memory for zone in zones for memory in memories_about(world, zone))
    for glimpse in {each for memory in memories for each in memory.borders if each.type != "wall"}:
        if (border := standing.get(glimpse.border)) and (line := glimpse.line_in(border.edge)):
            is_covered = length_along(line, [border.line]) > length_of(line) - SLACK
            if border.type == "wall" or not is_covered:
                yield glimpse.but(line=line)


def pass_on_memories(play: Play, old: Sequence[Zone], new: Sequence[Zone], heirs: Heirs) -> None:
    """Whoever knew any of the old zones knows the new, with its doors as they last saw them."""
    own = {zone.id for zone in new}
    around = {id for each in heirs.values() for heir in each for id in heir.zones}
    is_same_zone = len(old) == len(new)
    for zone in sorted(around if is_same_zone else around - own):
        for memory in memories_about(play.before, zone):
            play.put(memory.but(borders=_updated_glimpses(memory.borders, heirs, zone)))
    if is_same_zone:
        return
    by_character: dict[str, list[Memory]] = {}
    for memory in (each for zone in old for each in memories_about(play.before, zone.id)):
        by_character.setdefault(memory.character, []).append(memory)
    for memories in by_character.values():
        for part in new:
            play.put(_memory_of_part(play, memories, part.id, own, heirs))


def _memory_of_part(
    play: Play, memories: list[Memory], zone: str, parts: set[str], heirs: Heirs
) -> Memory:
    """A memory of a new zone, made from those of the old. Only the borders of a split are new."""
    character, from_plan = memories[0].character, all(each.from_plan for each in memories)
    seen = [glimpse for each in memories for glimpse in each.borders if glimpse.border in heirs]
    cuts = (
        Glimpse.of(border, on_a_plan=from_plan)
        for border in borders_of(play.world, zone)
        if parts.issuperset(border.zones)
    )
    return Memory(
        id=character + zone,
        character=character,
        zone=zone,
        borders=(*_updated_glimpses(seen, heirs, zone), *cuts),
        from_plan=from_plan,
    )


def _updated_glimpses(
    glimpses: Collection[Glimpse], heirs: Heirs, zone: str
) -> tuple[Glimpse, ...]:
    """A glimpse of a border that has gone is kept, since the border may come back."""
    handed = {each.border: each for each in glimpses if each.border not in heirs}
    shares: dict[Border, list[Glimpse]] = {}
    for glimpse in glimpses:
        for heir in _heirs_of(glimpse, heirs):
            if zone in heir.zones:
                shares.setdefault(heir, []).append(glimpse)
    handed |= {heir.id: _combined(share, heir) for heir, share in shares.items()}
    return tuple(handed[id] for id in sorted(handed))


def _heirs_of(glimpse: Glimpse, heirs: Heirs) -> Sequence[Border]:
    """The new borders in the wall where it was seen or, if there are none, the one with its id."""
    borders = heirs.get(glimpse.border, ())
    return [each for each in borders if spans_of(glimpse.line, each.edge)] or borders[:1]


def _combined(glimpses: list[Glimpse], heir: Border) -> Glimpse:
    """One glimpse for a new border. It moves with its wall, and halves that a merge joins unite."""
    latest = max(glimpses, key=lambda each: (each.type != "wall", each.revision))
    alike = [each for each in glimpses if each.type == latest.type != "wall"]
    spans = united(span for each in alike for span in spans_of(each.line, heir.edge))
    if (moved := facing(latest.line, [heir.edge])) != latest.line:
        return latest.but(border=heir.id, line=moved, edge=heir.edge)
    if len(alike) < 2 or not spans:
        return latest.but(border=heir.id)
    line = line_at(heir.edge, max(spans, key=lambda span: span.length))
    return latest.but(border=heir.id, line=line, edge=heir.edge)
