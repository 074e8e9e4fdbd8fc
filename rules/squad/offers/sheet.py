"""Offers about one character's body, weapons, forward and position."""

from collections.abc import Iterator

from rules.common.needs import CHANGES, NAME, among, choices_of, number
from rules.engine import Choice, Need, Offer, View
from rules.squad.characters import weapons
from rules.squad.characters.training import ChooseClass, class_of
from rules.squad.contacts import Contact
from rules.squad.fight.positions import Hold, LeaveCover, LeaveOverwatch, Position
from rules.squad.fight.wounds import DescribeInjury, GiveAid, RemoveInjury, SufferDamage
from rules.squad.missions.memorial import DeclareDead
from rules.squad.offers.moves import move_offers
from rules.squad.rolls.forward import ClaimForward, Forward, GrantForward, RemoveForward
from rules.squad.sheet import Sheet, Weapon
from rules.squad.tables.ladder import Ladder
from rules.squad.tables.playbook import Classes

TEXT = Need(field="text", label="Text", type="text")
AMOUNT = number("amount", "Amount", 1, 99)
USES = (Choice(value="ranged", label="At range"), Choice(value="melee", label="At close quarters"))


def soldier_offers(view: View, soldier: Sheet) -> Iterator[Offer]:
    yield from move_offers(view, soldier)
    yield from (damage(soldier), aid(soldier), *rulings(view, soldier))
    yield from (choose_class(view, soldier), issue_weapon(view, soldier))
    for weapon in soldier.weapons:
        yield from (refill(soldier, weapon), alter(soldier, weapon), discard(soldier, weapon))
    for place in range(len(soldier.injuries)):
        describe = DescribeInjury(character=soldier.id, injury=place, text="A shattered knee")
        yield Offer(f"Describe injury {place + 1}", describe, (TEXT,), asks=True)
        yield remove_injury(soldier, place)


def damage(sheet: Sheet) -> Offer:
    return Offer("Take damage", SufferDamage(character=sheet.id), (AMOUNT,))


def aid(sheet: Sheet) -> Offer:
    return Offer("Give aid", GiveAid(character=sheet.id), (AMOUNT,) if sheet.is_up else ())


def rulings(view: View, soldier: Sheet) -> Iterator[Offer]:
    """The offers about a soldier that only the GM gets."""
    if not view.seat.is_gm:
        return
    if soldier.condition == "dying":
        yield Offer("Declare dead", DeclareDead(character=soldier.id))
    foes = (each for each in view.all(Contact) if not each.dead and not each.civilian)
    against = choices_of(sorted(foes, key=lambda foe: foe.name))
    needs = (
        AMOUNT.but(minimum=-5, maximum=5),
        Need(field="source", label="From whom or what", type="text"),
        among("against", "Only against", against, optional=True),
    )
    yield Offer("Grant forward…", GrantForward(character=soldier.id), needs, asks=True)


def choose_class(view: View, soldier: Sheet) -> Offer:
    need = among("soldier_class", "Class", view.the(Classes).choices)
    command = ChooseClass(character=soldier.id, soldier_class=class_of(view, soldier).id)
    return Offer("Choose a class", command, (need,), asks=True)


def issue_weapon(view: View, soldier: Sheet) -> Offer:
    dice = view.the(Ladder).choices_with()
    needs = (
        NAME,
        among("use", "Used", USES),
        among("damage", "Damage", dice),
        AMOUNT.but(field="max_ammo", label="Ammo, if it takes any", maximum=20, optional=True),
    )
    issue = weapons.IssueWeapon(
        character=soldier.id, name="Sidearm", damage=dice[0].value, max_ammo=3
    )
    return Offer("Add a weapon", issue, needs, asks=True)


def refill(soldier: Sheet, weapon: Weapon) -> Offer:
    return Offer(
        f"Refill {weapon.name}", weapons.RefillAmmo(character=soldier.id, weapon=weapon.id)
    )


def alter(soldier: Sheet, weapon: Weapon) -> Offer:
    command = weapons.AlterWeapon(character=soldier.id, weapon=weapon.id, changes={})
    return Offer(f"Change {weapon.name}", command, (CHANGES,), asks=True)


def discard(soldier: Sheet, weapon: Weapon) -> Offer:
    command = weapons.RemoveSoldierWeapon(character=soldier.id, weapon=weapon.id)
    return Offer(f"Remove {weapon.name}", command)


def remove_injury(soldier: Sheet, place: int) -> Offer:
    return Offer(f"Remove injury {place + 1}", RemoveInjury(character=soldier.id, injury=place))


def forward_offers(forward: Forward) -> Iterator[Offer]:
    if forward.when == "on_answers":
        label = "Keep for later" if forward.claimed else "Use on the next roll"
        yield Offer(label, ClaimForward(forward=forward.id, claimed=not forward.claimed))
    yield Offer("Take away", RemoveForward(forward=forward.id))


def leave(position: Position) -> Offer:
    if isinstance(position, Hold):
        return Offer("Leave cover", LeaveCover(character=position.character))
    return Offer("Stand down", LeaveOverwatch(character=position.character))
