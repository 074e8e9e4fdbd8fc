"""What each character remembers of the map. It follows the character from seat to seat."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Annotated

from rules.boards.zones.geometry import EPSILON, Line
from rules.boards.zones.plan import Border, BorderType, Link, SightRule, Zone, borders_of
from rules.boards.zones.redrawing import facing
from rules.boards.zones.spans import length_along, length_of, line_at, spans_of
from rules.common.characters.character import Character
from rules.common.zones.token import Token, can_see, sight_of
from rules.engine import SHARED, Entities, Entity, Id, Play, Ref, Value, World, recalled, shared


class Glimpse(Value):
    """A border as it was last seen. A secret door is seen as wall."""

    border: Id
    type: BorderType
    line: Line
    edge: Line
    propped: bool = False
    locked: bool = False
    revision: int = -1

    @classmethod
    def of(cls, border: Border, *, on_a_plan: bool = False) -> "Glimpse":
        """A plan shows where a door is, but not whether it is propped or locked."""
        state = {} if on_a_plan else border.model_dump(include={"propped", "locked", "revision"})
        type = "wall" if border.secret else border.type
        return cls(border=border.id, type=type, line=border.line, edge=border.edge, **state)

    def line_in(self, edge: Line) -> Line | None:
        """Where it is remembered in its border's wall, as that wall now runs."""
        return self.line if edge == self.edge else _redrawn(self.line, edge)


@lru_cache(maxsize=8192)
def _redrawn(line: Line, edge: Line) -> Line | None:
    """What is left of a remembered opening in a wall that the GM has since redrawn.

    It is worked out from the wall alone, since what now stands in that wall may be unseen.
    """
    line = facing(line, [edge])
    if length_along(line, [edge]) > length_of(line) - EPSILON:
        return line
    spans = spans_of(line, edge)
    return line_at(edge, max(spans, key=lambda span: span.length)) if spans else None


class Memory(Entity):
    """One character's memory of one zone. No view holds it: the fog is drawn from it."""

    kind = "memory"
    bookkeeping = True

    character: Annotated[Id, Ref("character")]
    zone: Annotated[Id, Ref("zone")]
    borders: tuple[Annotated[Glimpse, SHARED], ...]
    from_plan: bool = False


@recalled
def memories_of(world: World, character: str) -> tuple[Memory, ...]:
    return tuple(world.recall(_by_character).get(character, ()))


def memories_about(world: World, zone: str) -> list[Memory]:
    known = (world.find(Memory, character + zone) for character in world.recall(party))
    return [memory for memory in known if memory]


def party(entities: Entities) -> tuple[str, ...]:
    return tuple(character.id for character in entities.all(Character) if not character.npc)


def remember(play: Play) -> None:
    """Bring everyone's memory up to date with what they see now."""
    if not play.has_changed(Token, Character, Memory, Zone, Border, Link, SightRule):
        return
    members = play.world.recall(party)
    for token in [each for each in play.world.all(Token) if each.character in members]:
        character = token.character
        if (zone := play.get(Zone, token.zone)).veiled and can_see(play.world, token):
            play.change(zone, veiled=False)
        for memory in play.world.recall(_unremembered, character, sight_of(play.world, token)):
            play.put(memory)


def memory_of(world: World, character: str, zone: str, from_plan: bool = False) -> Memory:
    """The memory that a character would have from looking at a zone now, or at a plan of it."""
    return Memory(
        id=character + zone,
        character=character,
        zone=zone,
        borders=world.recall(_glimpses, zone, from_plan),
        from_plan=from_plan,
    )


def _unremembered(world: World, character: str, zones: frozenset[str]) -> tuple[Memory, ...]:
    fresh = (world.recall(memory_of, character, zone) for zone in sorted(zones))
    return tuple(memory for memory in fresh if world.find(Memory, memory.id) != memory)


def _glimpses(world: World, zone: str, from_plan: bool) -> tuple[Glimpse, ...]:
    return tuple(
        shared(Glimpse.of(border, on_a_plan=from_plan)) for border in borders_of(world, zone)
    )


def _by_character(world: World) -> Mapping[str, list[Memory]]:
    found: dict[str, list[Memory]] = {}
    for memory in world.all(Memory):
        found.setdefault(memory.character, []).append(memory)
    return found
