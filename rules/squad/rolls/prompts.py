"""What this game's prompts have in common: each is about one soldier."""

from typing import Annotated, ClassVar, TypeVar

from rules.common.prompts import CharacterPrompt
from rules.engine import Choice, Entities, Id, Play, Prompt, Ref, World
from rules.squad.sheet import Sheet

ALOUD = Choice(value="aloud", label="Said aloud")
"""For groups that play by voice, so that nobody has to type what everyone has just heard."""


class SoldierPrompt(Prompt):
    shown = (*Prompt.shown, "character")

    character: Annotated[Id, Ref("character")]
    mid_exchange: bool = False
    """Whether damage depends on the answer, so that an interrupted alien must wait for it."""

    def soldier(self, entities: Entities) -> Sheet:
        return entities.get(Sheet, self.character)

    def is_needed(self, world: World) -> bool:
        return not self.soldier(world).is_dead

    def label_of(self, value: str) -> str:
        return next(choice.label for choice in self.choices if choice.value == value)


class PlayerPrompt(SoldierPrompt, CharacterPrompt):
    """A question for whoever plays the soldier, or for the GM if nobody does."""

    answered_by_a_move: ClassVar[bool] = False
    """Whether making a move answers it. If not, it must be answered before any other move."""


P = TypeVar("P", bound=SoldierPrompt)


def ask(play: Play, kind: type[P], soldier: Sheet, question: str, **fields: object) -> P:
    seat = soldier.seat if issubclass(kind, PlayerPrompt) else None
    return play.create(kind, character=soldier.id, seat=seat, question=question, **fields)
