"""The limits on characters, and on the questions that their actions leave open."""

from rules.common.characters.character import Character
from rules.common.limits import Limit
from rules.engine import Play, Prompt


def _characters_of(play: Play) -> int:
    """Unclaimed characters count too, or a seat could make and release any number of them."""
    seen = play.view(play.seat).all(Character)
    return sum(each.seat in (play.seat.id, None) for each in seen)


def _questions_of(play: Play) -> int:
    own = {each.id for each in play.world.all(Character) if each.seat == play.seat.id}
    return sum(any(id in own for _, id in each.references()) for each in play.world.all(Prompt))


CHARACTER_LIMIT = Limit(Character, "characters", 2_000, 100, _characters_of)
QUESTION_LIMIT = Limit(Prompt, "open questions", 1_000, 50, _questions_of)
