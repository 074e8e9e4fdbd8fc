"""Rolls that someone is asked to make: by the GM, by the clock, or by a cluttered floor."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from rules.boards.zones.plan import Zone
from rules.common.characters.character import controlled
from rules.common.prompts import CharacterPrompt
from rules.common.wording import title_of
from rules.engine import (
    Command,
    Entities,
    Id,
    Line,
    NotFound,
    Offer,
    Play,
    Preview,
    Prompt,
    Ref,
    Refusal,
    RollingCommand,
    Value,
    View,
    World,
    open_prompts,
)
from rules.stress.dice.open_roll import Goal
from rules.stress.dice.pools import Pool, preview_of, skill_pool
from rules.stress.dice.story_points import is_dying
from rules.stress.gear import supplies
from rules.stress.gear.carrying import gear_for
from rules.stress.gear.supplies import Stock, stock_of
from rules.stress.harm import wounds
from rules.stress.rolls.skill_rolls import Attempt
from rules.stress.scene.clock import Clock
from rules.stress.scene.party import chosen, in_play
from rules.stress.sheet import Sheet
from rules.stress.stats.gear import Supply
from rules.stress.stats.skills import Modifier, Skill, Span
from rules.stress.stats.states import Hardship


class Call(Value):
    """A supply roll, a skill roll, or with neither, a death roll."""

    title: str
    supply: Supply | None = None
    skill: Skill | None = None
    modifier: int = 0
    goal: Goal | None = None
    hardship: Hardship | None = None

    @classmethod
    def of(cls, stock: Stock) -> "Call":
        return cls(title=f"{stock.name} supply", supply=stock.supply)

    @property
    def stakes(self) -> dict[str, object]:
        return {"goal": self.goal, "hardship": self.hardship}


class AskedRoll(CharacterPrompt):
    topic = "roll"
    shown: ClassVar[tuple[str, ...]] = (*Prompt.shown, "character", "call")

    call: Call
    due: bool = False
    """Whether it is owed, and so will be rolled for its player if time passes first."""
    span: Span = "day"
    """For a death roll, how much time has passed."""
    zone: Annotated[Id | None, Ref("zone")] = None
    """For a roll to keep one's footing, where."""

    def offers(self, view: View) -> Iterator[Offer]:
        yield Offer("Roll", RollAsked(prompt=self.id))

    def resume(self, play: Play, answer: tuple[str, ...]) -> None:
        self.make(play, own_dice=False)

    def make(self, play: Play, *, own_dice: bool) -> None:
        """Roll if it is still needed: its cause may have gone since it was asked for."""
        if self.is_needed(play.world):
            answer_call(play, play.get(Sheet, self.character), self.call, own_dice=own_dice)
        else:
            self.withdraw(play)

    def is_needed(self, world: World) -> bool:
        sheet, call = world.get(Sheet, self.character), self.call
        if sheet.dead:
            return False
        if call.supply:
            return call == _supply_due(world, sheet, call.supply)
        if call.skill is None:
            return is_dying(sheet, self.span)
        if call.hardship:
            condition = sheet.suffers(call.hardship)
            sleeps = call.hardship == "exhausted" and sheet.stance.asleep
            return bool(condition and not (condition.collapsed or sleeps))
        zone = world.find(Zone, self.zone)
        return call.goal != "keep_footing" or (can_trip(sheet) and (not zone or zone.cluttered))

    def withdraw(self, play: Play) -> None:
        """Ask again if the supply has become shared or unshared, or its roller is gone."""
        if (supply := self.call.supply) is None:
            return
        is_shared = stock_of(play.world, play.get(Sheet, self.character), supply).shared
        if is_shared or self.call == Call.of(Stock(supply, None, shared=True)):
            for sheet in sorted(in_play(play.world), key=lambda each: each.seat is None):
                call = _supply_due(play.world, sheet, supply)
                if call and not _asking_for(play.world, sheet, supply):
                    ask(play, sheet, call, due=True)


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
            return stock_of(view, sheet, call.supply).preview
        return preview_of(_pool(view, sheet, call))

    def run(self, play: Play) -> None:
        asked = self._asked(play.world)
        play.remove(asked)
        asked.make(play, own_dice=True)

    def _asked(self, entities: Entities) -> AskedRoll:
        prompt = entities.get(Prompt, self.prompt)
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


def ask(play: Play, sheet: Sheet, call: Call, **cause: object) -> None:
    question = f"{sheet.name}: {call.title}"
    fields = {"character": sheet.id, "call": call, "seat": sheet.seat, **cause}
    play.create(AskedRoll, question=question, choices=(), **fields)


def ask_or_roll(play: Play, sheet: Sheet, call: Call, **cause: object) -> None:
    """Ask for a roll that the rules call for, or make it if nobody is to be asked."""
    if sheet.seat is None or play.world.the(Clock).rolls_for_players:
        answer_call(play, sheet, call)
    else:
        ask(play, sheet, call, due=True, **cause)


def can_trip(sheet: Sheet) -> bool:
    return not (sheet.why_helpless or sheet.stance.prone)


def roll_supply(play: Play, sheet: Sheet, stock: Stock, *, own_dice: bool) -> None:
    """Roll a supply, which also answers any open question about it."""
    play.remove(*_asking_for(play.world, sheet, stock.supply))
    supplies.roll(play, sheet, stock, own_dice)


def answer_call(play: Play, sheet: Sheet, call: Call, *, own_dice: bool = False) -> None:
    """Make a roll that was called for. One that is made for a player cannot be pushed."""
    sheet = play.get(Sheet, sheet.id)
    if sheet.dead:
        return
    if call.supply:
        roll_supply(play, sheet, stock_of(play.world, sheet, call.supply), own_dice=own_dice)
        return
    pool = _pool(play.world, sheet, call)
    dice = pool.roll(play.dice) if own_dice else pool.follow_up(play.dice)
    if call.skill is None:
        wounds.death_roll(play, sheet, dice)
        return
    gear = gear_for(play.world, sheet, call.skill)
    made_for_them = {} if own_dice else {"final": True, "waits": call.goal is not None}
    attempt = Attempt(sheet, call.skill, pool, call.title, gear, {**call.stakes, **made_for_them})
    attempt.make(play, dice)


def _supply_due(world: World, sheet: Sheet, supply: Supply) -> Call | None:
    stock = stock_of(world, sheet, supply)
    return Call.of(stock) if stock.rating and sheet.has_needs and not sheet.in_reserve else None


def _asking_for(world: World, sheet: Sheet, supply: Supply) -> list[AskedRoll]:
    """The questions about the stock that a character draws on."""

    def draws_on_it(character: str) -> bool:
        both = (sheet, world.get(Sheet, character))
        return character == sheet.id or all(stock_of(world, each, supply).shared for each in both)

    asked = (each for each in open_prompts(world, AskedRoll) if each.call.supply == supply)
    return [each for each in asked if draws_on_it(each.character)]


def _pool(entities: Entities, sheet: Sheet, call: Call) -> Pool:
    if call.skill is None:
        return wounds.death_pool(sheet)
    return skill_pool(
        entities, sheet, call.skill, gear_for(entities, sheet, call.skill), call.modifier
    )
