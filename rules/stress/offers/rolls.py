"""Offers to roll, and to do something about a roll."""

from collections.abc import Iterator
from typing import get_args

from rules.common.needs import MODIFIER, among, choices_of, number, several
from rules.common.wording import spaced, title_of
from rules.engine import Choice, Need, Offer, View
from rules.stress.dice.open_roll import OpenRoll
from rules.stress.gear.carrying import gear_for, why_useless
from rules.stress.outcomes.blows import SpendStunt, Stunt
from rules.stress.rolls.plain_rolls import RollAttribute
from rules.stress.rolls.second_chances import CloseRoll, OverruleRoll, PushRoll, SpendStoryPoint
from rules.stress.rolls.sheet_rolls import RollSkill, RollSupply
from rules.stress.scene.contacts import Contact
from rules.stress.sheet import Sheet
from rules.stress.stats.gear import SUPPLIES, Gear, Supply
from rules.stress.stats.skills import ATTRIBUTE_OF, SKILLS_OF, Attribute, Skill

HELP = number("help", "Helpers", 0, 3)
SKILL_CHOICES = tuple(Choice(value=skill, label=title_of(skill)) for skill in ATTRIBUTE_OF)
SKILL = among("skill", "Skill", SKILL_CHOICES)
SECRET = Need(field="secret", label="In secret: only you see it", type="flag")
OPPOSING = SKILL.but(field="opposing", label="Their skill, if not the same", optional=True)


def sheet_rolls(view: View, sheet: Sheet) -> Iterator[Offer]:
    yield from (skill_roll(view, sheet, skill) for skill in ATTRIBUTE_OF)
    yield from (attribute_roll(sheet, attribute) for attribute in SKILLS_OF)
    yield from (supply_roll(sheet, supply) for supply in SUPPLIES)
    yield from (power_roll(sheet, item) for item in sheet.gear if item.uses_power)


def skill_roll(view: View, sheet: Sheet, skill: Skill) -> Offer:
    usable = [item for item in sheet.gear if item.bonus and not why_useless(view, sheet, item)]
    needs = [MODIFIER, HELP]
    if usable:
        choices = (Choice(value=item.id, label=f"{item.name} +{item.bonus}") for item in usable)
        in_hand = (item.id for item in gear_for(view, sheet, skill))
        needs.append(several("gear", "Gear", choices, usual=in_hand))
    needs += view.recall(_opposition, sheet.id)
    return Offer(title_of(skill), RollSkill(character=sheet.id, skill=skill), tuple(needs))


def attribute_roll(sheet: Sheet, attribute: Attribute) -> Offer:
    roll = RollAttribute(character=sheet.id, attribute=attribute)
    return Offer(title_of(attribute), roll, (MODIFIER,))


def supply_roll(sheet: Sheet, supply: Supply) -> Offer:
    return Offer(f"Roll {supply}", RollSupply(character=sheet.id, supply=supply))


def power_roll(sheet: Sheet, item: Gear) -> Offer:
    return Offer(f"Use {item.name}", RollSupply(character=sheet.id, supply="power", item=item.id))


def second_chances(view: View, roll: OpenRoll) -> Iterator[Offer]:
    yield from (push(view, roll), story_point(roll), *stunts(roll), close(roll), overrule(roll))


def push(view: View, roll: OpenRoll) -> Offer:
    stress = view.get(Sheet, roll.character).stress
    return Offer(f"Push · stress {stress + 1}", PushRoll(roll=roll.id))


def story_point(roll: OpenRoll) -> Offer:
    return Offer("Story point", SpendStoryPoint(roll=roll.id))


def stunts(roll: OpenRoll) -> Iterator[Offer]:
    for stunt in get_args(Stunt) if roll.stunts else ():
        label = "+1 damage" if stunt == "damage" else spaced(stunt).capitalize()
        yield Offer(label, SpendStunt(roll=roll.id, on=stunt))


def close(roll: OpenRoll) -> Offer:
    label = f"All on damage: +{roll.stunts}" if roll.stunts > 1 else "Let it stand"
    return Offer(label, CloseRoll(roll=roll.id))


def overrule(roll: OpenRoll) -> Offer:
    ruling = OverruleRoll(roll=roll.id, successes=roll.successes)
    return Offer("Overrule…", ruling, (number("successes", "Successes", 0, 20),), asks=True)


def _opposition(view: View, character: str) -> tuple[Need, ...]:
    others = (each for each in view.all(Contact) if each.character != character and not each.dead)
    choices = choices_of(sorted(others, key=lambda each: each.name))
    opposed = (among("against", "Opposed by", choices, optional=True), OPPOSING) if choices else ()
    return (*opposed, SECRET) if view.seat.is_gm else opposed
