"""Who is speaking, and who is meant to hear."""

from collections.abc import Iterable, Mapping
from typing import ClassVar

from pydantic import Field

from rules.common.characters.character import Character, controlled
from rules.engine import Audience, RollingCommand, View


class SpeakerCommand(RollingCommand):
    is_talk: ClassVar[bool] = True
    is_post: ClassVar[bool] = True

    speaker: str | None = Field(default=None, description="A character of yours to speak as.")

    def character(self, view: View) -> Character | None:
        return controlled(view, Character, self.speaker) if self.speaker else None

    def stats(self, view: View) -> Mapping[str, int]:
        """The numbers that a roll can name: the speaker's, or the sender's only character's."""
        own = [each for each in view.all(Character) if each.seat == view.seat.id]
        character = self.character(view) or (own[0] if len(own) == 1 else None)
        return character.stats if character else {}


def private_to(seats: Iterable[str]) -> Audience:
    return Audience(seats=tuple(sorted(set(seats))), in_confidence=True)
