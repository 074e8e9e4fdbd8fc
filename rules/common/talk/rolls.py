"""Rolling dice that no rule asked for."""

import re
from collections.abc import Mapping
from typing import Literal

from pydantic import Field

from rules.common.seats import gm_of
from rules.common.talk.voices import SpeakerCommand, private_to
from rules.common.talk.whispers import Names
from rules.dice.notation import Notation, read
from rules.dice.terms import Throw
from rules.engine import (
    EVERYONE,
    Audience,
    Malformed,
    Need,
    Play,
    Preview,
    Roll,
    Text,
    View,
)

Privacy = Literal["open", "gm", "blind", "self"]

PREFIX = re.compile(r"\s*[/!](?:(g|gm|b|blind|s|self)?r(?:oll)?)(?![a-z])", re.IGNORECASE)
PRIVACIES: Mapping[str, Privacy] = {"": "open", "g": "gm", "b": "blind", "s": "self"}
DICE = Need(field="notation", label="Dice", type="text")


class RollDice(SpeakerCommand):
    """Roll dice, such as `2d6+1 to open the hatch`."""

    type: Literal["roll_dice"] = "roll_dice"
    notation: Text
    privacy: Privacy | None = Field(
        default=None, description="Shared with the `gm`, `blind` for the GM alone, or for `self`."
    )

    def check(self, view: View) -> None:
        first, *others = self._typed.splitlines() or [""]
        names = Names(view)
        looks_private = names.looks_private(first, from_its_start=False)
        if looks_private or any(map(names.looks_private, others)):
            raise Malformed("All who see a roll read its comment. Whisper on a line of a post.")
        if self.privacy and privacy_of(self.notation) not in ("open", self.privacy):
            raise Malformed("Its prefix and its privacy disagree about who is to see this roll.")
        self.read(view)

    def preview(self, view: View) -> Preview:
        return Preview(dice=str(self.read(view).expression))

    def run(self, play: Play) -> None:
        self.roll(play, EVERYONE)

    def roll(self, play: Play, listeners: Audience, voice: tuple[str, str] = ("", "")) -> int:
        """Roll for these listeners, unless it is private. `voice` is a name and a colour."""
        earlier = sum(len(event.roll.dice) for event in play.events if event.roll)
        typed, throw = self.read(play.view(play.seat)), Throw(play.dice, thrown=earlier)
        total = typed.expression.total(throw)
        roll = Roll(
            title=str(typed.expression),
            dice=tuple(throw.dice),
            total=total,
            roller=voice[0],
            colour=voice[1],
            read_as=" ".join(dict.fromkeys(throw.notes)),
            note=typed.comment,
        )
        me, gm = play.seat.id, gm_of(play.world)
        privacy = self.privacy or privacy_of(self.notation)
        to = {
            "open": listeners,
            "gm": private_to((me, gm)),
            "blind": private_to((gm,)),
            "self": private_to((me,)),
        }[privacy]
        why = f" ({typed.comment})" if typed.comment else ""
        play.tell(play.actor, f" rolls {roll.title}{why}: {total}.", to=to, roll=roll)
        if privacy == "blind" and me != gm:
            play.tell(
                play.actor, f" rolls {roll.title}{why} for the GM's eyes.", to=private_to((me,))
            )
        return total

    def read(self, view: View) -> Notation:
        return read(self._typed, self.stats(view))

    @property
    def _typed(self) -> str:
        prefix = PREFIX.match(self.notation)
        return self.notation[prefix.end() if prefix else 0 :]


def privacy_of(notation: str) -> Privacy:
    prefix = PREFIX.match(notation)
    return PRIVACIES[(prefix[1] or "")[:1].lower() if prefix else ""]
