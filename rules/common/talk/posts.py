"""A post: words in or out of character, with any whispers and rolls inside it."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from rules.common.characters.character import Character
from rules.common.seats import gm_of
from rules.common.talk.inline_rolls import notations_in
from rules.common.talk.parts import PostPart, is_out_of_character, read_post
from rules.common.talk.rolls import DICE, RollDice, privacy_of
from rules.common.talk.summons import answer_summons
from rules.common.talk.voices import SpeakerCommand, private_to
from rules.common.wording import listed
from rules.common.zones.aliases import known_as
from rules.dice.terms import MOST_DICE, TOO_MANY_DICE
from rules.engine import (
    ALL_SEEING,
    EVERYONE,
    Audience,
    Entity,
    Malformed,
    Name,
    Need,
    Offer,
    PartPreview,
    Play,
    Post,
    Preview,
    Refusal,
    Seat,
    System,
    Text,
    View,
)

MOST_ROLLS = 20


class Say(SpeakerCommand):
    """Post in Markdown. `[[2d6]]` rolls, and a line that starts with `/w NAME` is whispered.

    A line that starts with `/r`, `/gr`, `/br` or `/sr` is rolled, and `/ooc` drops the voice.
    The preview lists the post's parts, each with its readers.
    """

    type: Literal["say"] = "say"
    text: Text
    alias: Name | None = Field(default=None, description="Any name to speak under (GM).")
    to: Annotated[tuple[str, ...], Field(min_length=1, max_length=50)] | None = Field(
        default=None, description="The seats to whisper it to, but for lines that name their own."
    )
    nearby: bool | None = Field(default=None, description="Only those near the speaker hear.")

    def check(self, view: View) -> None:
        self.character(view)
        if self.alias:
            view.require_gm("speak as someone without a sheet")
        for seat in self.to or ():
            view.get(Seat, seat)
        if self.nearby and (self.to or not self.speaker or System.of(view).earshot is None):
            raise Malformed("To be heard only by those present, speak as a character on the map.")
        rolls = [(part, dice) for part in read_post(view, self.text) for dice in self._rolls(part)]
        if len(rolls) > MOST_ROLLS:
            raise Malformed(f"A post can hold at most {MOST_ROLLS} rolls.")
        for part, dice in rolls:
            dice.check(view)
            if part.kind != "roll" and privacy_of(dice.notation) != "open":
                raise Malformed("A roll in a post goes to whoever reads it. Put it in a /w line.")
        if sum(dice.read(view).fewest_dice for _, dice in rolls) > MOST_DICE:
            raise Refusal(TOO_MANY_DICE)

    def preview(self, view: View) -> Preview:
        parts = read_post(view, self.text)
        line = next((part.under_a_whisper for part in parts if part.under_a_whisper), "")
        warning = f"“{line[:40]}” is not whispered. Start its line with /w NAME if it should be."
        return Preview(
            parts=tuple(self._preview(view, part) for part in parts), warning=line and warning
        )

    def run(self, play: Play) -> None:
        voice = self._voice(play)
        for part in read_post(play.view(play.seat), self.text):
            seats = self._whispered_to(part)
            place, to = len(play.events), self._listeners(play, seats)
            rolls = self._rolls(part)
            results = tuple((dice.notation, dice.roll(play, to, voice)) for dice in rolls)
            if part.kind == "roll":
                continue
            nearby = bool(self.nearby and not seats)
            post = Post(speaker=voice[0], colour=voice[1], nearby=nearby, results=results)
            play.tell(part.text, to=to, kind="say", post=post)
            play.events.insert(place, play.events.pop())
            answer_summons(play, to)

    def _rolls(self, part: PostPart) -> list[RollDice]:
        typed = [part.text] if part.kind == "roll" else notations_in(part.text)
        return [RollDice(notation=notation, speaker=self.speaker) for notation in typed]

    def _whispered_to(self, part: PostPart) -> tuple[str, ...]:
        return part.whispered_to or self.to or ()

    def _preview(self, view: View, part: PostPart) -> PartPreview:
        text, privacy = part.text, "open"
        if part.kind == "roll":
            typed = self._rolls(part)[0].read(view)
            text, privacy = f"{typed.expression} {typed.comment}".strip(), privacy_of(part.text)
        seats = {"open": self._whispered_to(part), "self": ()}.get(privacy, (gm_of(view),))
        if privacy == "open" and not seats:
            readers = "Those present and the GM" if self.nearby else "Everyone"
            return PartPreview(kind=part.kind, text=text, readers=readers)
        others = tuple(sorted(set(seats) - {view.seat.id}))
        names = sorted(view.get(Seat, id).name for id in others)
        is_blind = privacy == "blind" and bool(others)
        readers = f"Only {listed(names if is_blind else ['you', *names])}"
        return PartPreview(kind=part.kind, text=text, readers=readers, seats=others)

    def _voice(self, play: Play) -> tuple[str, str]:
        if is_out_of_character(self.text):
            return "", ""
        if character := play.world.find(Character, self.speaker):
            name = known_as(play.world, character) if character.npc else character.name
            return self.alias or name, character.colour
        return self.alias or "", ""

    def _listeners(self, play: Play, whispered_to: tuple[str, ...]) -> Audience:
        if whispered_to:
            return private_to((play.seat.id, *whispered_to))
        earshot = System.of(play).earshot
        if not (self.nearby and self.speaker and earshot):
            return EVERYONE
        present = [play.get(Character, id) for id in earshot(play.world, self.speaker)]
        if not present:
            raise Refusal(f"{play.get(Character, self.speaker).name} is not on the map.")
        seats = {play.seat.id, *(each.seat for each in present if each.seat)}
        return ALL_SEEING | Audience(seats=tuple(seats))


def post_offers(view: View, subject: Entity | None) -> Iterator[Offer]:
    if subject is None:
        text = Need(field="text", label="What to say", type="text")
        yield Offer("Say something", Say(text="Hello."), (text,), asks=True)
        yield Offer("Roll dice", RollDice(notation="2d6"), (DICE,), asks=True)
