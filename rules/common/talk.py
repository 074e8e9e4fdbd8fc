"""Saying things, and rolling dice that no rule asked for."""

import re
from collections.abc import Iterator
from typing import ClassVar, Literal

from rules.dice import notation
from rules.dice.expression import Throw
from rules.engine.command import RollingCommand
from rules.engine.entity import Entity
from rules.engine.events import Roll
from rules.engine.offers import Need, Offer
from rules.engine.play import Play
from rules.engine.reckoning import Preview
from rules.engine.refusals import Malformed
from rules.engine.system import Part
from rules.engine.values import Text
from rules.engine.view import View

ROLL_PREFIX = re.compile(r"\s*[/!](?:roll|r)(?![a-z])", re.IGNORECASE)
OTHER_PREFIX = re.compile(r"\s*(/[a-z]+)(?:\s|$)", re.IGNORECASE)


class RollDice(RollingCommand):
    """Roll dice in the open, such as `2d6+1 to open the hatch`."""

    is_talk: ClassVar[bool] = True

    type: Literal["roll_dice"] = "roll_dice"
    notation: Text

    def check(self, view: View) -> None:
        notation.read(self.notation)

    def preview(self, view: View) -> Preview:
        return Preview(dice=str(notation.read(self.notation).expression))

    def run(self, play: Play) -> None:
        read = notation.read(self.notation)
        throw = Throw(play.dice)
        total = read.expression.total(throw)
        roll = Roll(
            title=str(read.expression), dice=tuple(throw.dice), total=total, note=read.comment
        )
        why = f" ({read.comment})" if read.comment else ""
        play.tell(play.actor, f" rolls {roll.title}{why}: {total}.", roll=roll)


class Say(RollingCommand):
    """Say something to the table. Text that starts with `/r` is rolled instead."""

    is_talk: ClassVar[bool] = True

    type: Literal["say"] = "say"
    text: Text

    def check(self, view: View) -> None:
        if roll := self._roll():
            roll.check(view)
        elif not self.text.strip():
            raise Malformed("Type something to say.")
        elif unknown := OTHER_PREFIX.match(self.text):
            # Said aloud, a mistyped whisper would give its secret to the whole table.
            raise Malformed(f"There is no {unknown[1][:20]} command. Use /r to roll dice.")

    def run(self, play: Play) -> None:
        if roll := self._roll():
            roll.run(play)
        else:
            play.tell(self.text.strip(), kind="say")

    def _roll(self) -> RollDice | None:
        prefix = ROLL_PREFIX.match(self.text)
        return RollDice(notation=self.text[prefix.end() :].strip()) if prefix else None


def talk_offers(view: View, subject: Entity | None) -> Iterator[Offer]:
    if subject is None:
        text = Need(field="text", label="What to say", type="text")
        yield Offer("Say something", Say(text="Hello."), (text,), asks=True)
        dice = Need(field="notation", label="Dice", type="text")
        yield Offer("Roll dice", RollDice(notation="2d6"), (dice,), asks=True)


TALK = Part(commands=(Say, RollDice), offers=(talk_offers,))
