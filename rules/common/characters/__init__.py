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
from rules.common.characters.offers import character_offers
from rules.common.limits import Limit
from rules.common.records import SeatRecord
from rules.engine import Part, Play, Prompt


def characters(kind: type[Character]) -> Part:
    """The part that gives a game characters with its own kind of sheet."""
    return Part(
        kinds=(kind, CharacterRequest, SeatRecord),
        commands=(CreateCharacter, EditCharacter, DeleteCharacter, ClaimCharacter, AssignCharacter),
        lenses={kind: shown_characters},
        offers=(character_offers,),
        upkeep=(
            Limit(Character, "characters", 2_000, 100, _characters_of),
            Limit(Prompt, "open questions", 1_000, 50, _questions_of),
            record_who_plays_whom,
        ),
    )


def _characters_of(play: Play) -> int:
    """Unclaimed characters count too, or a seat could make and release any number of them."""
    seen = play.view(play.seat).all(Character)
    return sum(each.seat in (play.seat.id, None) for each in seen)


def _questions_of(play: Play) -> int:
    own = {each.id for each in play.world.all(Character) if each.seat == play.seat.id}
    return sum(any(id in own for _, id in each.references()) for each in play.world.all(Prompt))
