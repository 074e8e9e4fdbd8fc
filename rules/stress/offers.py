"""What a seat can do in Stress Dice."""

from collections.abc import Iterable, Iterator

from rules.common.wording import title_of
from rules.engine.entity import Entity
from rules.engine.offers import Choice, Need, Offer
from rules.engine.view import View
from rules.stress import panic, strain
from rules.stress.gear import AddGear, EditGear, RemoveGear, gear_for, why_useless
from rules.stress.plain_rolls import RollArmor, RollAttribute
from rules.stress.rolls import CloseRoll, OpenRoll, PushRoll, RollSkill, SpendStoryPoint
from rules.stress.sheet import (
    ATTRIBUTE_OF,
    SKILLS_OF,
    SUPPLIES,
    Attribute,
    Gear,
    Sheet,
    Skill,
    Supply,
)
from rules.stress.supplies import GroupSupplies, RollSupply, SetGroupSupply

MODIFIER = Need(field="modifier", label="Modifier", type="number", minimum=-20, maximum=20)
HELP = Need(field="help", label="Helpers", type="number", minimum=0, maximum=3)
RATING = Need(field="rating", label="Rating", type="number", minimum=0, maximum=99)
SKILL_CHOICES = tuple(Choice(value=skill, label=title_of(skill)) for skill in ATTRIBUTE_OF)
NEW_GEAR = (
    Need(field="name", label="Name", type="text"),
    Need(field="skill", label="Helps with", type="choice", choices=SKILL_CHOICES, optional=True),
    Need(field="bonus", label="Bonus dice", type="number", minimum=0, maximum=5),
    RATING.but(field="power", label="Own power, if any", optional=True),
)


def stress_offers(view: View, subject: Entity | None) -> Iterator[Offer]:
    for roll in view.all(OpenRoll):
        if subject is None or subject.id in (roll.id, roll.character):
            yield from (push(view, roll), story_point(roll), close(roll))
    if isinstance(subject, Sheet):
        yield from _sheet_offers(view, subject)
    elif isinstance(subject, GroupSupplies):
        for supply in SUPPLIES:
            share = SetGroupSupply(supply=supply, rating=subject.ratings.of(supply) or 6)
            yield Offer(f"Set the group's {supply}", share, (RATING.but(optional=True),), True)


def _sheet_offers(view: View, sheet: Sheet) -> Iterator[Offer]:
    yield from (skill_roll(view, sheet, skill) for skill in ATTRIBUTE_OF)
    yield from (attribute_roll(sheet, attribute) for attribute in SKILLS_OF)
    yield from (supply_roll(sheet, supply) for supply in SUPPLIES)
    yield from pressures(sheet)
    yield from (damage(sheet), heal(sheet), stress(sheet), calm(sheet), add_gear(sheet))
    if sheet.panic:
        yield end_panic(sheet)
    for item in sheet.gear:
        yield from (handle(sheet, item), discard(sheet, item))
        if item.uses_power:
            yield power_roll(sheet, item)


def skill_roll(view: View, sheet: Sheet, skill: Skill) -> Offer:
    usable = [item for item in sheet.gear if item.bonus and not why_useless(view, sheet, item)]
    needs = [MODIFIER, HELP]
    if usable:
        choices = tuple(
            Choice(value=item.id, label=f"{item.name} +{item.bonus}") for item in usable
        )
        in_hand = tuple(item.id for item in gear_for(view, sheet, skill, None))
        needs.append(
            Need(field="gear", label="Gear", type="choices", choices=choices, usual=in_hand)
        )
    return Offer(title_of(skill), RollSkill(character=sheet.id, skill=skill), tuple(needs))


def attribute_roll(sheet: Sheet, attribute: Attribute) -> Offer:
    roll = RollAttribute(character=sheet.id, attribute=attribute)
    return Offer(title_of(attribute), roll, (MODIFIER,))


def supply_roll(sheet: Sheet, supply: Supply) -> Offer:
    return Offer(f"Roll {supply}", RollSupply(character=sheet.id, supply=supply))


def power_roll(sheet: Sheet, item: Gear) -> Offer:
    return Offer(f"Use {item.name}", RollSupply(character=sheet.id, supply="power", item=item.id))


def push(view: View, roll: OpenRoll) -> Offer:
    stress = view.get(Sheet, roll.character).stress
    return Offer(f"Push · stress {stress + 1}", PushRoll(roll=roll.id))


def story_point(roll: OpenRoll) -> Offer:
    return Offer("Story point", SpendStoryPoint(roll=roll.id))


def close(roll: OpenRoll) -> Offer:
    return Offer("Let it stand", CloseRoll(roll=roll.id))


def pressures(sheet: Sheet) -> Iterator[Offer]:
    """Rolls that something else forces on a character."""
    yield Offer("Roll panic", panic.RollPanic(character=sheet.id), (_cause(panic.CAUSES),))
    if sheet.armor:
        yield Offer(f"Roll armor {sheet.armor}", RollArmor(character=sheet.id), (MODIFIER,))


def damage(sheet: Sheet) -> Offer:
    amount = Need(field="amount", label="Damage", type="number", minimum=1, maximum=99)
    return Offer("Take damage", strain.TakeDamage(character=sheet.id), (amount,))


def stress(sheet: Sheet) -> Offer:
    return Offer("Gain stress", strain.GainStress(character=sheet.id), (_cause(strain.CAUSES),))


def heal(sheet: Sheet) -> Offer:
    return Offer("Heal", strain.Heal(character=sheet.id))


def calm(sheet: Sheet) -> Offer:
    return Offer("Relieve stress", strain.RelieveStress(character=sheet.id))


def end_panic(sheet: Sheet) -> Offer:
    return Offer("End panic", panic.EndPanic(character=sheet.id))


def add_gear(sheet: Sheet) -> Offer:
    return Offer("Add gear", AddGear(character=sheet.id, name="Tool"), NEW_GEAR, asks=True)


def handle(sheet: Sheet, item: Gear) -> Offer:
    """The usual next thing to do with a piece of gear."""
    label = "Pick up" if item.dropped else "Stow" if item.in_hand else "Ready"
    in_hand = item.dropped or not item.in_hand
    edit = EditGear(
        character=sheet.id, item=item.id, changes={"in_hand": in_hand, "dropped": False}
    )
    return Offer(f"{label} {item.name}", edit)


def discard(sheet: Sheet, item: Gear) -> Offer:
    return Offer(f"Remove {item.name}", RemoveGear(character=sheet.id, item=item.id))


def _cause(causes: Iterable[str]) -> Need:
    choices = tuple(Choice(value=cause, label=cause.capitalize()) for cause in causes)
    return Need(field="cause", label="Cause", type="choice", choices=choices, optional=True)
