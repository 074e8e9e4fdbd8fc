"""Contacts: what players know of the GM's characters, whose sheets they never see."""

from collections.abc import Mapping
from functools import lru_cache
from hashlib import blake2s

from rules.common.characters.character import Character
from rules.engine import Entities, Entity, Id, Likeness, Mark


class BaseContact(Entity):
    """What a command aims at. It exists only in views: one for each character that the seat sees.

    A game subclasses this with whatever else can be told by looking, and gives it a lens.
    """

    kind = "contact"

    name: str
    dead: bool
    token: Mark[Id | None] = None
    """Its token, if this seat can see that."""
    likeness: Mark[Likeness | None] = None
    """For one of the GM's characters: how it looks in a scene."""


@lru_cache(maxsize=4_096)
def contact_id(character: str) -> str:
    """A hash, so that it is the same in every view and does not give away the sheet's id."""
    return blake2s(character.encode(), digest_size=8).hexdigest()


def character_behind(entities: Entities, contact: str | None) -> str:
    """The id of the character that a contact stands for, or "". Ask a world, or the GM's view."""
    return entities.recall(_characters_by_contact).get(contact or "", "")


def _characters_by_contact(entities: Entities) -> Mapping[str, str]:
    return {contact_id(each.id): each.id for each in entities.all(Character)}
