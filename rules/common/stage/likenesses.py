"""A character as the players may know it."""

from rules.common.characters.character import Character
from rules.common.zones.aliases import alias_of, known_as
from rules.engine import Entities, Likeness


def likeness_of(entities: Entities, character: Character) -> Likeness:
    """Under an alias it is a stranger, as its token is, whether it is a person or a creature."""
    if character.npc and (alias := alias_of(entities, character.id)):
        return Likeness(name=alias, portrait=character.portrait, colour="sand")
    return Likeness(
        name=known_as(entities, character),
        portrait=character.portrait,
        colour=character.colour,
        creature=character.is_creature,
    )


def label_for_gm(entities: Entities, character: Character) -> str:
    """Its name, and the alias under which players would be shown it."""
    alias = known_as(entities, character)
    return alias if alias == character.name else f"{character.name}, as “{alias}”"
