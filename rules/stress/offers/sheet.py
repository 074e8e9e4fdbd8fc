"""Offers about one character's body, mind and belongings."""

from collections.abc import Iterator
from typing import get_args

from rules.common.needs import MODIFIER, NAME, among, number, one_of
from rules.engine import Need, Offer, View
from rules.stress.characters import growth
from rules.stress.characters.reserve import SetReserve
from rules.stress.fight.actions import Reload, Try
from rules.stress.gear import carrying
from rules.stress.harm import wounds
from rules.stress.harm.conditions import SetCondition
from rules.stress.hunt.tracker import UseTracker
from rules.stress.nerves import panic, stress_level
from rules.stress.offers.rolls import HELP, SKILL, SKILL_CHOICES
from rules.stress.rolls.plain_rolls import RollArmor
from rules.stress.sheet import Sheet
from rules.stress.stats.gear import Gear
from rules.stress.stats.states import Condition, Hardship, Injury
from rules.stress.story.agendas import WriteAgenda
from rules.stress.story.allegiance import JoinParty, RevealAndroid, TurnTraitor
from rules.stress.tables.gear import GearTable
from rules.stress.tables.injuries import InjuryTable
from rules.stress.tables.talents import TalentTable
from rules.stress.time import rest

NEW_GEAR = (
    NAME,
    SKILL.but(label="Helps with", optional=True),
    number("bonus", "Bonus dice", 0, 5),
    number("damage", "Damage, if a weapon", 0, 20),
    number("power", "Own power, if any", 0, 99, optional=True),
)


def everything(view: View, sheet: Sheet) -> Iterator[Offer]:
    yield from (*gauges(sheet), signature(sheet), *solo_actions(sheet))
    yield from (*new_gear(view, sheet), take_kit(sheet), *learning(view, sheet))
    yield from rulings(view, sheet)
    if sheet.panic:
        yield end_panic(sheet)
    for item in sheet.gear:
        yield from (handle(sheet, item), discard(sheet, item), *uses(sheet, item))
    yield from (cure(sheet, each) for each in sheet.conditions)
    yield from (cure(sheet, each) for each in sheet.injuries)
    if view.seat.is_gm and not sheet.npc:
        text = Need(field="text", label="Agenda", type="text")
        agenda = WriteAgenda(character=sheet.id, act=1, text="Get out alive.")
        yield Offer("Write an agenda", agenda, (number("act", "Act", 1, 3), text), asks=True)


def solo_actions(sheet: Sheet) -> Iterator[Offer]:
    """What a character does, or has forced on them, that involves nobody else."""
    for label, to in (("Break free", "break_free"), ("Sneak", "sneak"), ("Analysis", "analyse")):
        yield Offer(label, Try.model_validate({"character": sheet.id, "to": to}), (MODIFIER, HELP))
    resting = sheet.stance.resting
    yield Offer("Get up" if resting else "Rest", rest.Rest(character=sheet.id, resting=not resting))
    cause = one_of("cause", "Cause", panic.CAUSES, optional=True)
    yield Offer("Roll panic", panic.RollPanic(character=sheet.id), (cause,))
    if sheet.protection:
        yield Offer(f"Roll armor {sheet.protection}", RollArmor(character=sheet.id), (MODIFIER,))
    yield Offer("Stop passing as human", RevealAndroid(character=sheet.id))


def rulings(view: View, sheet: Sheet) -> Iterator[Offer]:
    if not view.seat.is_gm:
        return
    if free := [each for each in get_args(Hardship) if not sheet.suffers(each)]:
        every = one_of("every", "If freezing, a roll each", ("turn", "shift", "day"), optional=True)
        condition = SetCondition(character=sheet.id, condition=free[0])
        yield Offer("Condition…", condition, (one_of("condition", "Condition", free), every), True)
    which = among("injury", "Injury, or none to roll", view.the(InjuryTable).choices, optional=True)
    yield Offer("Critical injury…", wounds.Injure(character=sheet.id), (which,), asks=True)
    reserve = SetReserve(characters=(sheet.id,), reserve=not sheet.in_reserve)
    yield Offer("Put in reserve" if reserve.reserve else "Bring into play", reserve)
    yield Offer("Turn traitor", TurnTraitor(character=sheet.id))
    yield Offer("Offer to the players", JoinParty(character=sheet.id))


def gauges(sheet: Sheet) -> Iterator[Offer]:
    """Health down and up, and then stress up and down."""
    amount = number("amount", "Damage", 1, 99)
    yield Offer("Take damage", wounds.TakeDamage(character=sheet.id), (amount,))
    yield Offer("Heal", wounds.Heal(character=sheet.id))
    cause = one_of("cause", "Cause", stress_level.CAUSES, optional=True)
    yield Offer("Gain stress", stress_level.GainStress(character=sheet.id), (cause,))
    yield Offer("Relieve stress", stress_level.RelieveStress(character=sheet.id))


def signature(sheet: Sheet) -> Offer:
    return Offer("Take a moment", stress_level.UseSignatureItem(character=sheet.id))


def end_panic(sheet: Sheet) -> Offer:
    return Offer("End panic", panic.EndPanic(character=sheet.id))


def cure(sheet: Sheet, trouble: Condition | Injury) -> Offer:
    if isinstance(trouble, Injury):
        return Offer(
            f"Remove {trouble.name}", wounds.RemoveInjury(character=sheet.id, injury=trouble.id)
        )
    ending = SetCondition(character=sheet.id, condition=trouble.name, on=False)
    return Offer(f"End {trouble.name}", ending)


def new_gear(view: View, sheet: Sheet) -> Iterator[Offer]:
    catalogue = view.the(GearTable)
    lightest = min(catalogue.rows, key=lambda row: row.weight)
    choices = sorted(catalogue.choices, key=lambda choice: choice.label)
    take = carrying.TakeGear(character=sheet.id, article=lightest.id)
    yield Offer("Add gear", take, (among("article", "From the catalogue", choices),), asks=True)
    yield Offer(
        "Make up gear", carrying.AddGear(character=sheet.id, name="Tool"), NEW_GEAR, asks=True
    )


def take_kit(sheet: Sheet) -> Offer:
    return Offer("Take the career's kit", growth.TakeKit(character=sheet.id))


def learning(view: View, sheet: Sheet) -> Iterator[Offer]:
    if sheet.experience < growth.COST_OF_A_STEP:
        return
    spend, levels = growth.SpendExperience(character=sheet.id), dict(sheet.skills)
    if skills := [choice for choice in SKILL_CHOICES if levels[choice.value] < 5]:
        step = spend.but(skill=skills[0].value)
        yield Offer("Raise a skill…", step, (among("skill", "Skill", skills),), asks=True)
    if talents := [c for c in view.the(TalentTable).choices if c.value not in sheet.talents]:
        step = spend.but(talent=talents[0].value)
        yield Offer("Learn a talent…", step, (among("talent", "Talent", talents),), asks=True)


def handle(sheet: Sheet, item: Gear) -> Offer:
    """The usual next thing to do with a piece of gear."""
    label = "Pick up" if item.dropped else "Stow" if item.in_hand else "Ready"
    changes = {"in_hand": item.dropped or not item.in_hand, "dropped": False}
    edit = carrying.EditGear(character=sheet.id, item=item.id, changes={**changes})
    return Offer(f"{label} {item.name}", edit)


def uses(sheet: Sheet, item: Gear) -> Iterator[Offer]:
    if item.tracker:
        yield Offer("Sweep", UseTracker(character=sheet.id, item=item.id))
    if item.calms:
        yield Offer("Use", carrying.UseDrug(character=sheet.id, item=item.id))
    if item.empty:
        yield Offer("Reload", Reload(character=sheet.id, item=item.id))


def discard(sheet: Sheet, item: Gear) -> Offer:
    return Offer(f"Remove {item.name}", carrying.RemoveGear(character=sheet.id, item=item.id))
