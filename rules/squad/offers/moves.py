"""A soldier's moves as offers, each aimed at one contact or at none."""

from collections.abc import Iterator

from rules.common.needs import MODIFIER, among
from rules.engine import Choice, Need, Offer, View
from rules.squad.characters.training import moves_of
from rules.squad.contacts import Contact, contacts_of
from rules.squad.moves.cheat_death import CheatDeath
from rules.squad.moves.civilians import PersuadeCivilians
from rules.squad.moves.close_quarters import CloseQuarters
from rules.squad.moves.custom import CustomMove
from rules.squad.moves.entrench import Entrench
from rules.squad.moves.improvise import APPROACHES, Improvise
from rules.squad.moves.overwatch import GoIntoOverwatch
from rules.squad.moves.recon import Recon
from rules.squad.moves.rolled_move import RolledMove
from rules.squad.moves.shoot_to_kill import ShootToKill
from rules.squad.sheet import Sheet
from rules.squad.tables.playbook import Move, Rule

LEVERAGE = Need(field="leverage", label="Leverage: what do they need or want?", type="text")
PLAN = Need(field="plan", label="How, unless you say it aloud", type="text", optional=True)
CAUSE = Need(field="cause", label="What brings the soldier down?", type="text", optional=True)

AIMED: dict[Rule, type[RolledMove]] = {
    "shoot_to_kill": ShootToKill,
    "close_quarters": CloseQuarters,
    "recon": Recon,
    "civilian_interaction": PersuadeCivilians,
    "custom": CustomMove,
}


def move_offers(view: View, soldier: Sheet) -> Iterator[Offer]:
    contacts = contacts_of(view, soldier)
    for move in moves_of(view, soldier):
        for target in (*contacts, None):
            if can_aim(move, target):
                yield from offers_for(soldier, move, target)


def can_aim(move: Move, target: Contact | None) -> bool:
    if target is None:
        return True
    return target.civilian if move.rule == "civilian_interaction" else move.rule in AIMED


def offers_for(soldier: Sheet, move: Move, target: Contact | None) -> Iterator[Offer]:
    who = {"character": soldier.id, "move": move.id}
    if move.rule in AIMED:
        command = AIMED[move.rule].model_validate({**who, "target": target and target.id})
        label = f"{move.name}: {target.name}" if target else move.name
        if isinstance(command, PersuadeCivilians):
            yield Offer(label, command.but(leverage="A way out"), (LEVERAGE, MODIFIER), asks=True)
        else:
            yield Offer(label, command, (*_weapon_need(soldier, move), MODIFIER))
    elif move.rule == "improvise":
        for approach, way in APPROACHES.items():
            improvise = Improvise.model_validate({**who, "approach": approach})
            yield Offer(f"{move.name} {way.label.lower()}", improvise, (PLAN, MODIFIER))
    elif move.rule == "entrench":
        yield Offer(move.name, Entrench.model_validate(who), (MODIFIER,))
    elif move.rule == "overwatch":
        yield Offer(move.name, GoIntoOverwatch.model_validate(who))
    else:
        yield Offer(move.name, CheatDeath(character=soldier.id), (CAUSE,), asks=True)


def _weapon_need(soldier: Sheet, move: Move) -> Iterator[Need]:
    if move.rule in ("shoot_to_kill", "close_quarters"):
        choices = tuple(
            Choice(value=weapon.id, label=f"{weapon.name} ({weapon.damage})")
            for weapon in soldier.weapons
            if weapon.melee == (move.rule == "close_quarters") and weapon.ammo != 0
        )
        if len(choices) > 1:
            yield among("weapon", "Weapon", choices)
