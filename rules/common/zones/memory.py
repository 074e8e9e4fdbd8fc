"""What each character remembers of the map. It follows the character from seat to seat."""

from collections.abc import Mapping
from typing import Annotated

from rules.boards.zones.plan import Border, BorderType, borders_of
from rules.common.characters.character import Character
from rules.common.zones.token import sight_of, token_of
from rules.engine.entity import Entity, Ref
from rules.engine.play import Play
from rules.engine.values import Id, Value
from rules.engine.world import World


class Glimpse(Value):
    """A border as it was last seen."""

    border: Id
    type: BorderType
    propped: bool
    locked: bool
    revision: int

    @classmethod
    def of(cls, border: Border) -> "Glimpse":
        return cls(
            border=border.id,
            type=border.type,
            propped=border.propped,
            locked=border.locked,
            revision=border.revision,
        )


class Memory(Entity):
    """One character's memory of one zone. No view holds it: the fog is drawn from it."""

    kind = "memory"
    bookkeeping = True

    character: Annotated[Id, Ref("character")]
    zone: Annotated[Id, Ref("zone")]
    borders: tuple[Glimpse, ...]


def memories_of(world: World, character: str) -> tuple[Memory, ...]:
    return world.recall(_memories_of, character)


def remember(play: Play) -> None:
    """Bring everyone's memory up to date with what they see now."""
    for character in play.world.recall(_crew):
        for memory in play.world.recall(_unremembered, character):
            play.put(memory)


def memory_of(world: World, character: str, zone: str) -> Memory:
    """The memory that a character would have from looking at a zone now."""
    glimpses = world.recall(_glimpses, zone)
    return Memory(id=character + zone, character=character, zone=zone, borders=glimpses)


def _crew(world: World) -> tuple[str, ...]:
    return tuple(character.id for character in world.all(Character) if not character.npc)


def _unremembered(world: World, character: str) -> tuple[Memory, ...]:
    token = token_of(world, character)
    zones = sorted(sight_of(world, token)) if token else ()
    fresh = (world.recall(memory_of, character, zone) for zone in zones)
    return tuple(memory for memory in fresh if world.find(Memory, memory.id) != memory)


def _glimpses(world: World, zone: str) -> tuple[Glimpse, ...]:
    return tuple(map(Glimpse.of, borders_of(world, zone)))


def _memories_of(world: World, character: str) -> tuple[Memory, ...]:
    return tuple(world.recall(_by_character).get(character, ()))


def _by_character(world: World) -> Mapping[str, list[Memory]]:
    found: dict[str, list[Memory]] = {}
    for memory in world.all(Memory):
        found.setdefault(memory.character, []).append(memory)
    return found
