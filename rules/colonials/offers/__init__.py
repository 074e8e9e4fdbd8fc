"""What a seat can do in a battle: in general, or with one unit."""

from collections.abc import Iterator

from rules.colonials.battle.field import field_of
from rules.colonials.battle.state import FIGHTING
from rules.colonials.battle.unit import Unit
from rules.colonials.board.ground import Board
from rules.colonials.offers import combat, general, movement
from rules.colonials.turn.phases import Hold
from rules.colonials.turn.support import HealSoldier, jobs_for
from rules.common.sides.side import in_command
from rules.engine import Entity, Offer, View


def battle_offers(view: View, subject: Entity | None) -> Iterator[Offer]:
    if subject is None:
        yield from general.general_offers(view)
    elif isinstance(subject, Board):
        yield from general.board_offers(view, subject)
    elif isinstance(subject, Unit):
        yield from unit_offers(view, subject)


def unit_offers(view: View, unit: Unit, *, attacks: bool = True) -> Iterator[Offer]:
    field = field_of(view)
    phase = field.battle.phase
    if unit.lost or unit.wounded or phase == "over" or not in_command(view.seat, unit.side):
        return
    if unit.aloft:
        yield from movement.drop_offers(view, unit)
    if phase == "deployment":
        yield from movement.deployment_offers(field, unit)
    if phase not in FIGHTING or unit.aloft or field.battle.side != unit.side:
        return
    if phase == "movement":
        yield from movement.movement_offers(field, unit)
    elif phase == "combat" and attacks:
        yield from combat.combat_offers(field, unit)
    elif phase == "support":
        for job in jobs_for(field, unit):
            verb = "Heal" if isinstance(job, HealSoldier) else f"Level-{job.level} repair to"
            yield Offer(f"{verb} {field.units[job.target].name}", job)
    yield Offer("Hold", Hold(unit=unit.id))
    if unit.team:
        yield Offer("Hold team", Hold(unit=unit.id, with_team=True))
