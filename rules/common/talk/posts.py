"""A post: words in or out of character, with any whispers and rolls inside it."""

import re
from collections.abc import Iterator
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from rules.common.characters.character import Character
from rules.common.talk import rolls
from rules.common.talk.over_to_you import answer_summons
from rules.common.talk.rolls import RollDice
from rules.common.talk.voices import SHAPE_OF_A_WHISPER, Voiced, addressee, between
from rules.common.zones.aliases import known_as
from rules.engine.entity import Entity
from rules.engine.events import ALL_SEEING, EVERYONE, Audience, Post
from rules.engine.offers import Need, Offer
from rules.engine.play import Play
from rules.engine.refusals import Malformed, Refusal
from rules.engine.seat import Seat
from rules.engine.values import Name, Text
from rules.engine.view import View

MOST_ROLLS = 20
MOST_WHISPERS = 20

INLINE_ROLL = re.compile(r"\[\[((?:[^][\n]|\[[^][\n]*\])+)\]\]")
CODE_OR_ROLL = re.compile(rf"`[^`]*`|{INLINE_ROLL.pattern}")
SLASH = re.compile(r"\s*/([a-z]+)(?:\s|$)", re.IGNORECASE)
WHISPERS = ("w", "whisper")


class Passage(NamedTuple):
    text: str
    whispered_to: tuple[str, ...]


class Say(Voiced):
    """Post in Markdown. `[[2d6]]` rolls, and a line that starts with `/w NAME` is whispered.

    Text that starts with `/r`, `/gr`, `/br` or `/sr` is rolled instead, and `/ooc` drops the voice.
    """

    type: Literal["say"] = "say"
    text: Text
    alias: Name | None = Field(default=None, description="Any name to speak under (GM).")
    to: Annotated[tuple[str, ...], Field(min_length=1, max_length=50)] | None = Field(
        default=None, description="The seats to whisper all of it to."
    )
    nearby: bool | None = Field(default=None, description="Only those near the speaker hear.")

    def check(self, view: View) -> None:
        self.character(view)
        if self.alias:
            view.require_gm("speak as someone without a sheet")
        for seat in self.to or ():
            view.get(Seat, seat)
        if self.nearby and (self.to or not self.speaker or view.system.earshot is None):
            raise Malformed("To be heard only by those present, speak as a character on the map.")
        if rolls.PREFIX.match(self.text):
            self._dice(self.text).check(view)
            return
        inner = [dice for each in self._passages(view) for dice in self._rolls_in(each.text)]
        if len(inner) > MOST_ROLLS:
            raise Malformed(f"A post can hold at most {MOST_ROLLS} rolls.")
        for dice in inner:
            dice.check(view)
            if dice.is_private:
                raise Malformed("A roll in a post goes to whoever reads it. Put it in a /w line.")

    def run(self, play: Play) -> None:
        voice = self._voice(play)
        if rolls.PREFIX.match(self.text):
            self._dice(self.text).roll(play, self._listeners(play, self.to or ()), voice)
            return
        for passage in self._passages(play.view(play.seat)):
            place, to = len(play.events), self._listeners(play, passage.whispered_to)
            inner = self._rolls_in(passage.text)
            results = tuple((dice.notation, dice.roll(play, to, voice)) for dice in inner)
            nearby = bool(self.nearby and not passage.whispered_to)
            post = Post(speaker=voice[0], colour=voice[1], nearby=nearby, results=results)
            play.tell(passage.text, to=to, kind="say", post=post)
            play.events.insert(place, play.events.pop())
            if not passage.whispered_to:
                answer_summons(play)

    def _passages(self, view: View) -> list[Passage]:
        """What all its listeners read, then each whisper, so that no gap marks where one was."""
        text = self.text.strip()
        first = command_of(text)
        if first in WHISPERS:
            return [_whisper(view, text)]
        if first == "ooc":
            text = text[len("/ooc") :]
        aloud, whispers = [], []
        for line in text.split("\n"):
            if (command := command_of(line)) in WHISPERS:
                whispers.append(_whisper(view, line))
            elif command or rolls.PREFIX.match(line):
                # Said aloud, a mistyped whisper would give its secret to the whole table.
                raise Malformed(
                    f"There is no {line.split()[0][:20]} command here. Use /w to whisper, and roll "
                    "with /r alone or with [[2d6]] in a post."
                )
            else:
                aloud.append(line)
        if len(whispers) > MOST_WHISPERS:
            raise Malformed(f"A post can hold at most {MOST_WHISPERS} whispered lines.")
        if words := "\n".join(aloud).strip():
            return [Passage(words, self.to or ()), *whispers]
        if not whispers:
            raise Malformed("Type something to say.")
        return whispers

    def _rolls_in(self, text: str) -> list[RollDice]:
        return [self._dice(match[1]) for match in CODE_OR_ROLL.finditer(text) if match[1]]

    def _dice(self, notation: str) -> RollDice:
        return RollDice(notation=notation, speaker=self.speaker)

    def _voice(self, play: Play) -> tuple[str, str]:
        if command_of(self.text) == "ooc":
            return "", ""
        if character := play.world.find(Character, self.speaker):
            name = known_as(play.world, character) if character.npc else character.name
            return self.alias or name, character.colour
        return self.alias or "", ""

    def _listeners(self, play: Play, whispered_to: tuple[str, ...]) -> Audience:
        if whispered_to:
            return between((play.seat.id, *whispered_to))
        if not (self.nearby and self.speaker and play.system.earshot):
            return EVERYONE
        present = [play.get(Character, id) for id in play.system.earshot(play.world, self.speaker)]
        if not present:
            raise Refusal(f"{play.get(Character, self.speaker).name} is not on the map.")
        seats = {play.seat.id, *(each.seat for each in present if each.seat)}
        return ALL_SEEING | Audience(seats=tuple(seats))


def command_of(text: str) -> str:
    match = SLASH.match(text)
    return match[1].lower() if match else ""


def _whisper(view: View, text: str) -> Passage:
    seat, words = addressee(view, "".join(text.split(maxsplit=1)[1:]))
    if not words:
        raise Malformed(SHAPE_OF_A_WHISPER)
    return Passage(words, (seat,))


def post_offers(view: View, subject: Entity | None) -> Iterator[Offer]:
    if subject is None:
        text = Need(field="text", label="What to say", type="text")
        yield Offer("Say something", Say(text="Hello."), (text,), asks=True)
