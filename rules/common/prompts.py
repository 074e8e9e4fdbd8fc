"""Questions for a character's player, and finding the questions that are open."""

from typing import Annotated, TypeVar

from rules.common.characters.character import Character
from rules.engine import Entities, Id, Prompt, Ref, World

P = TypeVar("P", bound=Prompt)


class CharacterPrompt(Prompt):
    """Put to whoever plays the character, and to the GM if nobody does."""

    character: Annotated[Id, Ref("character")]

    def answerer(self, world: World) -> str | None:
        return world.get(Character, self.character).seat


def open_prompts(entities: Entities, kind: type[P], **fields: object) -> list[P]:
    """The open questions of one kind, or those of them whose fields have these values."""
    prompts = (each for each in entities.all(Prompt) if isinstance(each, kind))
    return [each for each in prompts if all(getattr(each, k) == v for k, v in fields.items())]
