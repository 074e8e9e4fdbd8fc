"""A character as the players may know it."""

from rules.common.characters.character import Character
from rules.common.zones.aliases import alias_of, known_as
from rules.engine import Entities, Likeness


def is_stranger(entities: Entities, character: Character) -> bool:
    """Whether it is one of the GM's people, or a creature that passes for one under an alias."""
    return character.npc and (not character.is_creature or bool(alias_of(entities, character.id)))


def likeness_of(entities: Entities, character: Character) -> Likeness:
    name = known_as(entities, character)
    if is_stranger(entities, character):
        portrait = None if character.is_creature else character.portrait
        return Likeness(name=name, portrait=portrait, colour="sand")
    return Likeness(
        name=name,
        portrait=character.portrait,
        colour=character.colour,
        creature=character.is_creature,
    )


def label_for_gm(entities: Entities, character: Character) -> str:
    """Its name, and the alias under which players would be shown it."""
    alias = known_as(entities, character)
    return alias if alias == character.name else f"{character.name}, as “{alias}”"
