"""Characters in any game: who plays them, who sees their sheets, and editing them."""

from rules.common.characters.character import Character, shown_characters
from rules.common.characters.claiming import CharacterRequest, record_who_plays_whom
from rules.common.characters.commands import (
    AssignCharacter,
    ClaimCharacter,
    CreateCharacter,
    DeleteCharacter,
    EditCharacter,
)
from rules.common.characters.limits import CHARACTER_LIMIT, QUESTION_LIMIT
from rules.common.characters.offers import character_offers
from rules.common.records import SeatRecord
from rules.engine import Part


def characters(kind: type[Character]) -> Part:
    """The part that gives a game characters with its own kind of sheet."""
    return Part(
        kinds=(kind, CharacterRequest, SeatRecord),
        commands=(CreateCharacter, EditCharacter, DeleteCharacter, ClaimCharacter, AssignCharacter),
        lenses={kind: shown_characters},
        offers=(character_offers,),
        upkeep=(CHARACTER_LIMIT, QUESTION_LIMIT, record_who_plays_whom),
    )
