"""A character as the players may know it."""

from rules.common.characters.character import Character
from rules.common.zones.aliases import known_as
from rules.engine import Entities, Likeness


def likeness_of(entities: Entities, character: Character) -> Likeness:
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
