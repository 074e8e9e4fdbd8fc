"""Panic: the roll, its effect, and how it runs through a crew."""

from collections import deque
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Annotated, Literal

from rules.boards.zones.plan import neighbours_of
from rules.common.characters.character import controlled
from rules.common.needs import choices_of
from rules.common.zones.token import Token, sees
from rules.dice.cup import Die
from rules.engine import (
    Chance,
    Command,
    Entities,
    Id,
    Line,
    Play,
    Preview,
    Prompt,
    Reckoning,
    Ref,
    Refusal,
    RollingCommand,
    Verdict,
    View,
    World,
    open_prompts,
)
from rules.stress.dice.cards import tell_roll
from rules.stress.nerves.stress_level import gain_stress, require_nerves, shift_stress
from rules.stress.scene.budget import owe_cover, stall
from rules.stress.scene.party import PartyCommand, in_play, set_stance
from rules.stress.sheet import Sheet
from rules.stress.stats.states import Panic
from rules.stress.tables.panic import PanicRow, PanicTable, Reach
from rules.stress.tables.talents import talents_of

CAUSES = (
    "a horror",
    "a friend's panic",
    "being pinned by fire",
    "a critical injury",
    "an unknown creature's attack",
)
QUESTIONS = {
    "zone": "Who is in the same zone as {}?",
    "hear": "Who hears {}?",
    "see": "Who sees {}?",
}


@dataclass(frozen=True)
class PanicRoll:
    """A panic roll that has been made and has yet to take effect."""

    character: str
    die: Die
    reckoning: Reckoning
    row: PanicRow
    cause: str = ""


def roll(play: Play, character: str, cause: str = "", die: Die | None = None) -> PanicRoll:
    die = die or play.dice.follow_up(1, label="panic")[0]
    reckoning = _reckon(play.world, play.get(Sheet, character), die.face)
    return PanicRoll(
        character, die, reckoning, play.world.the(PanicTable).row_for(reckoning.total), cause
    )


def spread(play: Play, first: PanicRoll) -> None:
    """Let a panic take effect, and then each one that it sets off."""
    cascade = Cascade(play, rolled={first.character})
    cascade.suffer(first)
    cascade.run()


def call_for_rolls(play: Play, sheets: Iterable[Sheet], cause: str) -> None:
    """Have several roll for one cause. They are one cascade, so nobody rolls twice."""
    ids = [sheet.id for sheet in sheets if sheet.has_nerves and not sheet.dead]
    cascade = Cascade(play, rolled=set(ids))
    cascade.due.extend((id, cause) for id in ids)
    cascade.run()


def end(play: Play, sheet: Sheet) -> None:
    owe_cover(play, play.change(sheet, panic=None), owed=False)
    play.tell(f"{sheet.name}'s panic ends.", tone="good")


def onlookers(world: Entities, sheet: Sheet) -> list[Sheet]:
    """The friends who see a character. With no map, the party is taken to be together."""
    token = Token.of(world, sheet.id)
    return _within(world, token, "see") if token else _friends(world, sheet.id)


class Cascade:
    """One run of panic through the party, in which nobody rolls twice."""

    def __init__(self, play: Play, rolled: set[str]) -> None:
        self.play = play
        self.rolled = rolled
        self.due: deque[tuple[str, str]] = deque()
        self.unplaced: list[tuple[Sheet, Reach]] = []

    def run(self) -> None:
        while self.due:
            self.suffer(roll(self.play, *self.due.popleft()))
        for victim, reach in self.unplaced:
            self._ask_who(victim, reach)

    def suffer(self, panic_roll: PanicRoll) -> None:
        play, row, total = self.play, panic_roll.row, panic_roll.reckoning.total
        sheet = set_stance(play, play.get(Sheet, panic_roll.character), resting=False)
        sheet = shift_stress(play, sheet, row.own_stress)
        lasting = Panic(total=total, **row.model_dump(include=set(Panic.model_fields)))
        lasts = row.lasts != "instant" and not sheet.is_broken
        sheet = play.change(sheet, panic=lasting if lasts else None)
        span = f"Lasts {row.lasts}." if lasts else "Being Broken stops it at once."
        tell_roll(
            play,
            sheet,
            f"Panic, at {panic_roll.cause}" if panic_roll.cause else "Panic",
            (panic_roll.die,),
            panic_roll.reckoning,
            Verdict(text=f"{total}: {row.name}", tone="plain" if row.is_calm else "harm"),
            total=total,
            note=row.effect if row.lasts == "instant" else f"{row.effect} {span}",
            sound=None if row.is_calm else "panic",
            spreads=True,
        )
        owe_cover(play, sheet, owed=lasts and row.lasts == "a Round" and row.cannot_attack)
        if row.loses_action and not sheet.is_broken:
            stall(play, sheet)
        if row.drops_item:
            _ask_what_drops(play, sheet)
        if row.spreads is None:
            return
        if token := Token.of(play.world, sheet.id):
            self.reach(sheet, row.spreads, _within(play.world, token, row.spreads))
        else:
            self.unplaced.append((sheet, row.spreads))

    def reach(self, victim: Sheet, reach: Reach, friends: Iterable[Sheet]) -> None:
        for friend in friends:
            if reach == "zone":
                gain_stress(self.play, friend)
            elif friend.id not in self.rolled:
                self.rolled.add(friend.id)
                self.due.append((friend.id, f"{victim.name}'s panic"))

    def _ask_who(self, victim: Sheet, reach: Reach) -> None:
        """With no map to say who is near, the GM does."""
        friends = _friends(self.play.world, victim.id)
        choices = choices_of(f for f in friends if reach == "zone" or f.id not in self.rolled)
        if choices:
            self.play.create(
                WhoPrompt,
                question=QUESTIONS[reach].format(victim.name),
                choices=choices,
                many=True,
                character=victim.id,
                reach=reach,
                rolled=sorted(self.rolled),
            )


class WhoPrompt(Prompt):
    topic = "who_is_near"

    character: Annotated[Id, Ref("character")]
    reach: Reach
    rolled: tuple[Id, ...]

    def resume(self, play: Play, answer: tuple[str, ...]) -> None:
        victim = play.get(Sheet, self.character)
        friends = [friend for friend in _friends(play.world, victim.id) if friend.id in answer]
        if not friends:
            play.tell(f"{victim.name}'s panic reaches nobody else.")
        cascade = Cascade(play, set(self.rolled))
        cascade.reach(victim, self.reach, friends)
        cascade.run()
        # Other questions of this cascade must not make these friends roll a second time.
        for prompt in open_prompts(play.world, WhoPrompt):
            if self.character in prompt.rolled:
                play.change(prompt, rolled=sorted({*prompt.rolled, *cascade.rolled}))

    def obstacles(self, world: World) -> Mapping[str, str]:
        friends = {friend.id for friend in _friends(world, self.character)}
        open_to_it = friends if self.reach == "zone" else friends - set(self.rolled)
        gone = (each for each in self.choices if each.value not in open_to_it)
        return {each.value: f"This panic can no longer reach {each.label}." for each in gone}

    def is_needed(self, world: World) -> bool:
        return len(self.obstacles(world)) < len(self.choices)


class DropPrompt(Prompt):
    topic = "drop_item"

    character: Annotated[Id, Ref("character")]

    def resume(self, play: Play, answer: tuple[str, ...]) -> None:
        sheet = play.get(Sheet, self.character)
        label = next(choice.label for choice in self.choices if choice.value in answer)
        for item in sheet.gear:
            if item.id in answer:
                play.put(sheet.with_item(item.but(dropped=True, in_hand=False)))
        play.tell(f"{sheet.name} drops {label}.", tone="harm", concerns=sheet.players)

    def obstacles(self, world: World) -> Mapping[str, str]:
        sheet = world.get(Sheet, self.character)
        held = {item.id for item in sheet.gear if not item.dropped}
        gone = (each for each in self.choices if each.value not in held)
        return {each.value: f"{sheet.name} no longer has {each.label}." for each in gone}

    def is_needed(self, world: World) -> bool:
        holds_any = len(self.obstacles(world)) < len(self.choices)
        return holds_any and not world.get(Sheet, self.character).dead


class RollPanic(RollingCommand):
    """Roll a die plus stress on the panic table, for a cause other than a skill roll."""

    type: Literal["roll_panic"] = "roll_panic"
    character: str
    cause: Line = ""

    def check(self, view: View) -> None:
        require_nerves(controlled(view, Sheet, self.character))

    def preview(self, view: View) -> Preview:
        sheet, table = view.get(Sheet, self.character), view.the(PanicTable)
        calm = sum(table.row_for(_reckon(view, sheet, face).total).is_calm for face in range(1, 7))
        return Preview(odds=(Chance(of="steady", chance=calm / 6),), dice="1 die + stress")

    def run(self, play: Play) -> None:
        (die,) = play.dice.roll(1, label="panic")
        spread(play, roll(play, self.character, self.cause, die))


class EndPanic(Command):
    """End a lasting panic effect (GM)."""

    type: Literal["end_panic"] = "end_panic"
    character: str

    def check(self, view: View) -> None:
        sheet = view.get(Sheet, self.character)
        view.require_gm("end a panic effect")
        if sheet.panic is None:
            raise Refusal(f"{sheet.name} is not panicking.")

    def run(self, play: Play) -> None:
        end(play, play.get(Sheet, self.character))


def _reckon(entities: Entities, sheet: Sheet, face: int) -> Reckoning:
    """A die plus stress. While an effect lasts, a lower total becomes the old one plus one."""
    total = Reckoning().plus(face, "Die").plus(sheet.stress, "stress")
    for talent in talents_of(entities, sheet):
        total = total.plus(talent.panic, talent.name)
    total = total.plus(sheet.panic_modifier, "modifier")
    if sheet.panic and total.total < sheet.panic.total:
        return total.plus(sheet.panic.total + 1 - total.total, "already panicking")
    return total


def _friends(world: Entities, character: str) -> list[Sheet]:
    return [sheet for sheet in in_play(world) if sheet.has_nerves and sheet.id != character]


def _within(world: Entities, victim: Token, reach: Reach) -> list[Sheet]:
    def is_reached(token: Token | None) -> bool:
        if token is None:
            return False
        if reach == "see":
            return sees(world, token, victim)
        in_earshot = reach == "hear" and token.zone in neighbours_of(world, victim.zone)
        return token.zone == victim.zone or in_earshot

    friends = _friends(world, victim.character)
    return [friend for friend in friends if is_reached(Token.of(world, friend.id))]


def _ask_what_drops(play: Play, sheet: Sheet) -> None:
    if held := choices_of(item for item in sheet.gear if not item.dropped):
        question = f"What does {sheet.name} drop?"
        play.create(DropPrompt, question=question, choices=held, character=sheet.id)


class Unnerve(PartyCommand):
    """Give one stress, or call for a panic roll (GM)."""

    type: Literal["unnerve"] = "unnerve"
    by: Literal["stress", "panic"]
    cause: Line = ""

    def affected(self, entities: Entities) -> list[Sheet]:
        return [sheet for sheet in super().affected(entities) if sheet.has_nerves]

    def run(self, play: Play) -> None:
        affected = self.affected(play.world)
        if self.by == "panic":
            call_for_rolls(play, affected, self.cause or "a horror")
            return
        for sheet in affected:
            gain_stress(play, sheet, self.cause)
