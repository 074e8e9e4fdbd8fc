"""Rolls that someone is asked to make: by the GM, by the clock, or by a cluttered floor."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from rules.common.characters.character import controlled
from rules.common.wording import title_of
from rules.engine.command import Command, RollingCommand
from rules.engine.entity import Ref
from rules.engine.offers import Offer
from rules.engine.play import Play
from rules.engine.prompts import Prompt
from rules.engine.reckoning import Preview
from rules.engine.refusals import NotFound, Refusal
from rules.engine.shelves import Shelves
from rules.engine.values import Id, Line, Value
from rules.engine.view import View
from rules.stress.characters.party import chosen
from rules.stress.characters.skills import Modifier, Skill
from rules.stress.characters.states import Hardship
from rules.stress.fight import harm
from rules.stress.gear import supplies
from rules.stress.gear.carrying import gear_for
from rules.stress.gear.kit import Supply
from rules.stress.rolls import stakes
from rules.stress.rolls.open_roll import Goal, OpenRoll
from rules.stress.rolls.pools import Pool, preview_of, skill_pool
from rules.stress.rolls.skill_rolls import Attempt
from rules.stress.sheet import Sheet


class Call(Value):
    """A supply roll, a skill roll, or with neither, a death roll."""

    title: str
    supply: Supply | None = None
    skill: Skill | None = None
    modifier: int = 0
    goal: Goal | None = None
    hardship: Hardship | None = None


class AskedRoll(Prompt):
    topic = "roll"
    shown: ClassVar[tuple[str, ...]] = (*Prompt.shown, "character", "call")

    character: Annotated[Id, Ref("character")]
    call: Call
    due: bool = False
    """Whether the clock asked, and so will roll it itself if time passes again first."""

    def offers(self, view: View) -> Iterator[Offer]:
        yield Offer("Roll", RollAsked(prompt=self.id))

    def resume(self, play: Play, answer: tuple[str, ...]) -> None:
        answer_call(play, play.get(Sheet, self.character), self.call)


class RollAsked(RollingCommand):
    """Make the roll that a prompt asks for."""

    type: Literal["roll_asked"] = "roll_asked"
    prompt: str

    def check(self, view: View) -> None:
        controlled(view, Sheet, self._asked(view).character)

    def preview(self, view: View) -> Preview:
        asked = self._asked(view)
        sheet, call = view.get(Sheet, asked.character), asked.call
        if call.supply:
            return supplies.stock_of(view, sheet, call.supply).preview
        return preview_of(_pool(view, sheet, call))

    def run(self, play: Play) -> None:
        asked = self._asked(play.world)
        play.remove(asked)
        answer_call(play, play.get(Sheet, asked.character), asked.call, own_dice=True)

    def _asked(self, shelves: Shelves) -> AskedRoll:
        prompt = shelves.get(Prompt, self.prompt)
        if not isinstance(prompt, AskedRoll):
            raise NotFound("That question does not ask for a roll.")
        return prompt


class AskForRoll(Command):
    """Ask some characters for a skill roll, or by default all who are in play (GM)."""

    type: Literal["ask_for_roll"] = "ask_for_roll"
    skill: Skill
    characters: Annotated[tuple[str, ...], Field(max_length=100)] | None = None
    modifier: Modifier = 0
    reason: Line = ""

    def check(self, view: View) -> None:
        view.require_gm("ask for a roll")
        if not chosen(view, self.characters):
            raise Refusal("There is nobody to ask.")

    def run(self, play: Play) -> None:
        title = title_of(self.skill) + (self.reason and f": {self.reason}")
        call = Call(title=title, skill=self.skill, modifier=self.modifier)
        for sheet in chosen(play.world, self.characters):
            play.tell(f"{sheet.name} is asked for {title}.", to=sheet.audience)
            ask(play, sheet, call)


def ask(play: Play, sheet: Sheet, call: Call, *, due: bool = False) -> None:
    question = f"{sheet.name}: {call.title}"
    fields = {"character": sheet.id, "call": call, "due": due, "seat": sheet.seat}
    play.create(AskedRoll, question=question, choices=(), **fields)


def answer_call(play: Play, sheet: Sheet, call: Call, *, own_dice: bool = False) -> None:
    """Make a roll that was called for. One that is made for a player stands at once."""
    sheet = play.get(Sheet, sheet.id)
    if sheet.dead:
        return
    if call.supply:
        supplies.roll(play, sheet, supplies.stock_of(play.world, sheet, call.supply), own_dice)
        return
    pool = _pool(play.world, sheet, call)
    dice = pool.roll(play.dice) if own_dice else pool.follow_up(play.dice)
    if call.skill is None:
        harm.death_roll(play, sheet, dice)
        return
    attempt = Attempt(sheet, call.skill, pool, call.title, gear_for(play.world, sheet, call.skill))
    id = replace(attempt, stakes={"goal": call.goal, "hardship": call.hardship}).make(play, dice)
    if not own_dice and (roll := play.world.find(OpenRoll, id)):
        stakes.close(play, roll)


def _pool(shelves: Shelves, sheet: Sheet, call: Call) -> Pool:
    if call.skill is None:
        return harm.death_pool(sheet)
    return skill_pool(
        shelves, sheet, call.skill, gear_for(shelves, sheet, call.skill), call.modifier
    )
