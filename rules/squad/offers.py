"""What a seat can do in Squad Moves, other than make a move or answer a question."""

from collections.abc import Iterator
from typing import get_args

from rules.common.characters.character import in_control
from rules.engine.entity import Entity
from rules.engine.offers import Choice, Need, Offer
from rules.engine.view import View
from rules.squad import weapons
from rules.squad.bestiary import AddAlien, AddCivilian, Bestiary, SetInScene
from rules.squad.civilians import Promise, SettlePromise, State
from rules.squad.contacts import Contact
from rules.squad.extraction import CARRIED, EndMission
from rules.squad.forward import ClaimForward, Forward, GrantForward, RemoveForward
from rules.squad.ladder import Ladder
from rules.squad.memorial import DeclareDead, Fallen, WriteEpitaph
from rules.squad.mission import BeginMission, EditMission, Mission, PlanMission
from rules.squad.move_offers import move_offers
from rules.squad.overwatch import action_offer
from rules.squad.playbook import ChooseClass, Classes, class_of
from rules.squad.positions import Hold, LeaveCover, LeaveOverwatch, Position, Watch
from rules.squad.sheet import Sheet, Weapon, soldiers
from rules.squad.wounds import DescribeInjury, GiveAid, RemoveInjury, SufferDamage

NAME = Need(field="name", label="Name", type="text")
TEXT = Need(field="text", label="Text", type="text")
AMOUNT = Need(field="amount", label="Amount", type="number", minimum=1, maximum=99)
CHANGES = Need(field="changes", label="Fields to change", type="object")
USES = (Choice(value="ranged", label="At range"), Choice(value="melee", label="At close quarters"))


def squad_offers(view: View, subject: Entity | None) -> Iterator[Offer]:
    match subject:
        case None:
            yield from reinforcements(view)
            yield plan_mission()
        case Sheet(npc=True):
            yield from (damage(subject), aid(subject), *npc_offers(view, subject))
        case Sheet() if in_control(view, subject):
            yield from _soldier_offers(view, subject)
        case Forward():
            yield from forward_offers(subject)
        case Hold() | Watch():
            yield leave(subject)
        case Mission():
            edit = EditMission(mission=subject.id, changes={"title": subject.title})
            yield Offer("Edit the mission", edit, (CHANGES,), asks=True)
            yield from mission_offers(view, subject)
        case Promise():
            yield from promise_offers(subject)
        case Fallen():
            yield epitaph(subject)


def _soldier_offers(view: View, soldier: Sheet) -> Iterator[Offer]:
    yield from move_offers(view, soldier)
    yield from (damage(soldier), aid(soldier), *rulings(view, soldier))
    yield from (choose_class(view, soldier), issue_weapon(view, soldier))
    for weapon in soldier.weapons:
        yield from (refill(soldier, weapon), alter(soldier, weapon), discard(soldier, weapon))
    for number in range(len(soldier.injuries)):
        yield from (describe_injury(soldier, number), remove_injury(soldier, number))


def damage(sheet: Sheet) -> Offer:
    return Offer("Take damage", SufferDamage(character=sheet.id), (AMOUNT,))


def aid(sheet: Sheet) -> Offer:
    return Offer("Give aid", GiveAid(character=sheet.id), (AMOUNT,) if sheet.is_up else ())


def rulings(view: View, soldier: Sheet) -> Iterator[Offer]:
    """What the GM decides about a soldier."""
    if not view.seat.is_gm:
        return
    if soldier.condition == "dying":
        yield Offer("Declare dead", DeclareDead(character=soldier.id))
    foes = (each for each in view.all(Contact) if not each.dead and not each.civilian)
    against = tuple(
        Choice(value=foe.id, label=foe.name) for foe in sorted(foes, key=lambda f: f.name)
    )
    needs = (
        AMOUNT.but(minimum=-5, maximum=5),
        Need(field="source", label="From", type="text"),
        Need(field="against", label="Only against", type="choice", choices=against, optional=True),
    )
    yield Offer("Grant forward…", GrantForward(character=soldier.id), needs, asks=True)


def npc_offers(view: View, npc: Sheet) -> Iterator[Offer]:
    if npc.is_alien and not npc.is_dead:
        yield action_offer(view, npc)
    label = "Hide from the squad" if npc.in_scene else "Show to the squad"
    yield Offer(label, SetInScene(character=npc.id, in_scene=not npc.in_scene))


def reinforcements(view: View) -> Iterator[Offer]:
    for bestiary in view.all(Bestiary):
        kind = Need(field="species", label="Kind", type="choice", choices=bestiary.choices)
        yield Offer("Add an alien…", AddAlien(species=bestiary.rows[0].id), (kind,), asks=True)
        yield Offer("Add a civilian…", AddCivilian(name="A bystander"), (NAME,), asks=True)


def choose_class(view: View, soldier: Sheet) -> Offer:
    need = Need(
        field="soldier_class", label="Class", type="choice", choices=view.the(Classes).choices
    )
    command = ChooseClass(character=soldier.id, soldier_class=class_of(view, soldier).id)
    return Offer("Choose a class", command, (need,), asks=True)


def issue_weapon(view: View, soldier: Sheet) -> Offer:
    dice = view.the(Ladder).choices_with()
    needs = (
        NAME,
        Need(field="use", label="Used", type="choice", choices=USES),
        Need(field="damage", label="Damage", type="choice", choices=dice),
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


def describe_injury(soldier: Sheet, number: int) -> Offer:
    command = DescribeInjury(character=soldier.id, injury=number, text="A shattered knee")
    return Offer(f"Describe injury {number + 1}", command, (TEXT,), asks=True)


def remove_injury(soldier: Sheet, number: int) -> Offer:
    return Offer(f"Remove injury {number + 1}", RemoveInjury(character=soldier.id, injury=number))


def forward_offers(forward: Forward) -> Iterator[Offer]:
    if forward.when == "on_answers":
        label = "Keep for later" if forward.claimed else "Use on the next roll"
        yield Offer(label, ClaimForward(forward=forward.id, claimed=not forward.claimed))
    yield Offer("Take away", RemoveForward(forward=forward.id))


def leave(position: Position) -> Offer:
    if isinstance(position, Hold):
        return Offer("Leave cover", LeaveCover(character=position.character))
    return Offer("Stand down", LeaveOverwatch(character=position.character))


def plan_mission() -> Offer:
    title = Need(field="title", label="Title", type="text")
    return Offer("Plan the next mission…", PlanMission(title="The next mission"), (title,), True)


def mission_offers(view: View, mission: Mission) -> Iterator[Offer]:
    if mission.state == "planned":
        yield Offer("Brief the squad and begin", BeginMission(mission=mission.id))
    elif mission.state == "under_way":
        down = tuple(
            Choice(value=soldier.id, label=soldier.name)
            for soldier in soldiers(view)
            if soldier.condition in CARRIED
        )
        label = "Extracted? Anyone who is down and left unticked dies."
        needs = (
            (Need(field="extracted", label=label, type="choices", choices=down),) if down else ()
        )
        end = EndMission(mission=mission.id, extracted=tuple(each.value for each in down))
        yield Offer("End the mission…", end, needs, asks=True)


def promise_offers(promise: Promise) -> Iterator[Offer]:
    for state in get_args(State):
        if state != promise.state:
            label = "Reopen" if state == "open" else state.capitalize()
            yield Offer(label, SettlePromise(promise=promise.id, state=state))


def epitaph(fallen: Fallen) -> Offer:
    command = WriteEpitaph(fallen=fallen.id, text="Not forgotten.")
    return Offer("Write an epitaph", command, (TEXT,), asks=True)
