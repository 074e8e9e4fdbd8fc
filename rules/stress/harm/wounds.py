"""Damage, being Broken, critical injuries and death."""

from typing import Annotated, Literal

from pydantic import Field

from rules.common.characters.character import controlled, require_alive
from rules.common.moments import hurt_caption
from rules.common.telling import tell_of
from rules.dice.cup import Die
from rules.engine import ALL_SEEING, Command, NotFound, Play, Reckoning, Refusal, Verdict, View
from rules.stress.dice.cards import tell_open_roll, tell_roll
from rules.stress.dice.pools import Pool, sixes
from rules.stress.dice.story_points import final_roll, is_dying, keep_open
from rules.stress.harm import consequences
from rules.stress.nerves import panic
from rules.stress.nerves.stress_level import shift_stress
from rules.stress.scene.party import PartyCommand, set_stance
from rules.stress.sheet import Sheet
from rules.stress.tables.injuries import InjuryRow, InjuryTable


class TakeDamage(Command):
    """Lose health. Any damage raises stress by one, and a hit at no health gives an injury."""

    type: Literal["take_damage"] = "take_damage"
    character: str
    amount: Annotated[int, Field(ge=1, le=99)] = 1

    def check(self, view: View) -> None:
        require_alive(controlled(view, Sheet, self.character))

    def run(self, play: Play) -> None:
        hurt(play, play.get(Sheet, self.character), self.amount)


class Heal(Command):
    """Regain one health. A condition that blocks healing stops all but the GM."""

    type: Literal["heal"] = "heal"
    character: str

    def check(self, view: View) -> None:
        require_healable(controlled(view, Sheet, self.character), overruled=view.seat.is_gm)

    def run(self, play: Play) -> None:
        heal(play, play.get(Sheet, self.character), 1)


class Injure(Command):
    """Give a character one row of the injury table, or with no row, roll on it (GM)."""

    type: Literal["injure"] = "injure"
    character: str
    injury: str | None = None

    def check(self, view: View) -> None:
        view.require_gm("hand out injuries")
        require_alive(view.get(Sheet, self.character))
        if self.injury:
            view.the(InjuryTable).row(self.injury)

    def run(self, play: Play) -> None:
        row = play.world.the(InjuryTable).find(self.injury)
        injure(play, play.get(Sheet, self.character), row)


class RemoveInjury(Command):
    """Take a critical injury off a sheet (GM)."""

    type: Literal["remove_injury"] = "remove_injury"
    character: str
    injury: str

    def check(self, view: View) -> None:
        view.require_gm("take an injury away")
        if all(each.id != self.injury for each in view.get(Sheet, self.character).injuries):
            raise NotFound("There is no such injury.")

    def run(self, play: Play) -> None:
        sheet = play.get(Sheet, self.character)
        (name,) = (each.name for each in sheet.injuries if each.id == self.injury)
        play.change(sheet, injuries=[each for each in sheet.injuries if each.id != self.injury])
        play.tell(f"{sheet.name} is rid of an injury: {name}.", to=sheet.audience, tone="good")


def hurt(
    play: Play, sheet: Sheet, amount: int, *, again: bool = False, injures: bool = True
) -> None:
    """Deal damage. With `again`, it is more of a hit that has already wounded."""
    sheet = play.get(Sheet, sheet.id)
    if amount <= 0 or sheet.dead:
        return
    was_standing = sheet.health > 0
    set_stance(play, sheet, resting=False, asleep=False)
    play.change(sheet, health=max(0, sheet.health - amount))
    sheet = shift_stress(play, sheet, 0 if again else 1)
    news = f"takes {amount} {'more ' if again else ''}damage"
    if sheet.npc:
        tell_of(play, sheet, f"{news}.", tone="harm", sound="hit")
        play.tell(f"{sheet.name} has {sheet.health} health left.", to=ALL_SEEING)
    else:
        stress = f", stress {sheet.stress}" if sheet.has_nerves else ""
        tell_of(
            play,
            sheet,
            f"{news}: health {sheet.health}{stress}.",
            moment=hurt_caption(sheet.players),
            tone="harm",
            sound="hit",
        )
    consequences.follow(play)
    if sheet.health > 0 or sheet.beast or (again and not was_standing):
        return
    if injures:
        injure(play, sheet)
    elif not was_standing:
        death_roll(play, sheet)


def injure(play: Play, sheet: Sheet, row: InjuryRow | None = None) -> None:
    if row is None:
        tens, units = (play.dice.follow_up(1, label=label)[0] for label in ("tens", "units"))
        total = 10 * tens.face + units.face
        row = play.world.the(InjuryTable).row_for(total)
        verdict = Verdict(text=f"{total}: {row.name}", tone="harm")
        title, dice = "Critical injury", (tens, units)
        tell_roll(play, sheet, title, dice, Reckoning(), verdict, total=total, note=row.summary)
    else:
        tell_of(play, sheet, f"suffers a critical injury: {row.name}. {row.summary}", tone="harm")
    if row.kills:
        die(play, sheet)
        return
    injuries = (*play.get(Sheet, sheet.id).injuries, row.as_injury(play.outside.new_id()))
    panic.call_for_rolls(play, [play.change(sheet, injuries=injuries)], "a critical injury")


def death_pool(sheet: Sheet) -> Pool:
    dice = Reckoning().plus(sheet.attributes.strength, "Strength")
    return Pool(dice.plus(sheet.skills.stamina, "Stamina"))


def death_roll(play: Play, sheet: Sheet, dice: tuple[Die, ...] | None = None) -> None:
    """Stamina with no stress dice and no push. A failure kills, unless a story point saves it."""
    sheet, pool = play.get(Sheet, sheet.id), death_pool(sheet)
    dice = pool.follow_up(play.dice) if dice is None else dice
    hardship = None if is_dying(sheet) else sheet.blocks_healing or None
    stakes = {"goal": "survive", "hardship": hardship, "waits": True}
    roll = final_roll(play, sheet, "Death roll", pool, dice, **stakes)
    tell_open_roll(play, roll)
    if not (roll.successes or keep_open(play, roll)):
        die(play, sheet)


def die(play: Play, sheet: Sheet) -> None:
    play.change(sheet, dead=True)
    consequences.follow(play)


def heal(play: Play, sheet: Sheet, amount: int) -> None:
    sheet = play.get(Sheet, sheet.id)
    if sheet.health < sheet.full_health and not sheet.dead:
        sheet = play.change(sheet, health=min(sheet.full_health, sheet.health + amount))
        play.tell(f"{sheet.name} heals to {sheet.health}.", to=sheet.audience, tone="good")


def require_healable(sheet: Sheet, *, overruled: bool = False) -> None:
    require_alive(sheet)
    if sheet.health == sheet.full_health:
        raise Refusal(f"{sheet.name} is unhurt.")
    if sheet.blocks_healing and not overruled:
        raise Refusal(f"{sheet.name} is {sheet.blocks_healing}, and cannot heal.")


class Hazard(PartyCommand):
    """A blast or fire: its power in dice against each person, one damage for each six (GM)."""

    type: Literal["hazard"] = "hazard"
    power: Annotated[int, Field(ge=1, le=30)] = 6
    what: Literal["blast", "fire"] = "blast"

    def run(self, play: Play) -> None:
        pool = Pool(Reckoning().plus(self.power, "Power"))
        for sheet in self.affected(play.world):
            dice = pool.follow_up(play.dice)
            damage = sixes(dice)
            verdict = Verdict(text=f"{damage} damage", tone="harm" if damage else "plain")
            tell_roll(play, sheet, f"against the {self.what}", dice, pool.reckoning, verdict)
            hurt(play, sheet, damage)
