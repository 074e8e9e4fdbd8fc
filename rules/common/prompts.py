"""Questions for a character's player."""

from typing import Annotated

from rules.common.characters.character import Character
from rules.engine import Id, Prompt, Ref, World


class CharacterPrompt(Prompt):
    """Put to whoever plays the character, and to the GM if nobody does."""

    character: Annotated[Id, Ref("character")]

    def answerer(self, world: World) -> str | None:
        return world.get(Character, self.character).seat
