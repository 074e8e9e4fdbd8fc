"""The cards under the board: the selected unit, and what it is aimed at."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from rules.boards.hexes.grid import COMPASS, Hex, distance
from rules.colonials.battle.field import Battlefield, field_of
from rules.colonials.battle.orders import objection
from rules.colonials.battle.unit import Unit
from rules.colonials.combat.aiming import blow_of, declare
from rules.colonials.combat.attacks import Attack, FireTeam, is_spared, salvos_of, volley
from rules.colonials.combat.camouflage import concealment, must_be_hit_twice
from rules.colonials.combat.guns import Gun, guns_of, ready_guns, require_ready
from rules.colonials.combat.illumination import Illuminate
from rules.colonials.combat.scatterpack import Bombard, aim_burst
from rules.colonials.movement.moves import MoveTeam, MoveUnit, TurnUnit
from rules.colonials.movement.paradrops import PlanDrop, plan_for, stick_name
from rules.colonials.offers import unit_offers
from rules.colonials.screen.counters import states_of
from rules.colonials.tables.weapons import LASERS
from rules.colonials.turn.phases import Hold
from rules.dice.odds import percent
from rules.engine import (
    Command,
    Offer,
    Panel,
    Preview,
    Refusal,
    View,
    checked_offers,
    open_offers,
)

MOST_CHIPS = 4


@dataclass(frozen=True)
class AttackOption:
    """One way to attack the target: its odds or the objection, and an offer if it is open now."""

    label: str
    preview: Preview
    objection: str = ""
    offer: Offer | None = None
    splits: bool = False


def chances_of(field: Battlefield, unit: Unit) -> Mapping[Unit, float]:
    """Each fair target that a unit could shoot from here, with its best chance to harm."""
    best: dict[Unit, float] = {}
    for gun in ready_guns(field, unit):
        for target, chance in _chances_with(field, unit, gun):
            best[target] = max(best.get(target, 0), chance)
    return dict(sorted(best.items(), key=lambda pair: -pair[1]))


def _chances_with(field: Battlefield, unit: Unit, gun: Gun) -> Iterator[tuple[Unit, float]]:
    enemies = [each for each in field.enemies_of(unit.side) if not is_spared(field, each)]
    for salvo in salvos_of(field, unit, gun, enemies):
        yield salvo.targets[0], salvo.chance_to_harm(field)
    for target in enemies if gun.is_area else ():
        if not objection(aim_burst, field, unit, gun, target.at):
            # Even a burst that misses moves only one hex, and so still hits the target.
            blow = blow_of(field, gun, distance(unit.at, target.at), target)
            yield target, blow.chance(parried=blow.parries > 0)


def unit_card(
    view: View, unit: Unit, chances: Mapping[Unit, float], *, as_team: bool, is_due: bool
) -> Panel:
    field = field_of(view)
    offers = checked_offers(view, unit_offers(view, unit, attacks=False))
    offers = tuple(each for each in offers if is_due or not isinstance(each.command, Hold))
    can_lead = any(isinstance(offer.command, MoveTeam) and not offer.refusal for offer in offers)
    together = as_team and can_lead
    likeliest = list(chances)[:MOST_CHIPS]
    return Panel(
        "colonials/board/unit_card.html",
        "picked",
        unit=unit.id,
        side=unit.side,
        name=stick_name(unit) if unit.aloft else unit.name,
        facts=facts_about(field, unit),
        can_lead=can_lead,
        as_team=together,
        turns=checked_offers(view, _turns(view, unit)),
        offers=tuple(offer for offer in offers if _is_shown(offer.command, together, can_lead)),
        riders=tuple((each.id, each.name) for each in field.passengers(unit)),
        targets=tuple((each.id, each.name, percent(chances[each])) for each in likeliest),
        aloft=unit.aloft,
    )


def _is_shown(command: Command, together: bool, can_lead: bool) -> bool:
    """Show the team's form of an order or the single unit's, not both. Turns are shown apart."""
    match command:
        case MoveUnit() | MoveTeam():
            return isinstance(command, MoveTeam) == together
        case Hold(with_team=with_team) if can_lead:
            return with_team == together
    return not isinstance(command, TurnUnit)


def target_card(view: View, unit: Unit, hex: Hex, target: Unit | None) -> Panel:
    field = field_of(view)
    return Panel(
        "colonials/board/target_card.html",
        "picked",
        unit=unit.id,
        side=unit.side,
        name=unit.name,
        target=target.name if target else hex,
        range=distance(unit.at, hex),
        facts=facts_about(field, target) if target else _ground_facts(field, unit, hex),
        fires_once=not unit.is_vehicle,
        options=tuple(_attack_options(view, unit, hex, target)),
    )


def hex_card(field: Battlefield, hex: Hex) -> Panel:
    terrain = field.ground[hex]
    title = f"{hex} {terrain.name}"
    return Panel("colonials/board/hex_card.html", "picked", title=title, text=terrain.summary)


def facts_about(field: Battlefield, unit: Unit) -> str:
    stats = field.stats
    terrain = field.ground[unit.hex] if unit.hex else None
    weapons = [
        stats.weapons[each].name
        for each in unit.weapons
        if each != "hand-grenade" or not unit.threw_grenade
    ]
    facts = (
        ", ".join(states_of(unit)).capitalize(),
        "" if unit.experience == "regular" else unit.experience.capitalize(),
        ", ".join(dict.fromkeys(weapons)) or "Unarmed",
        f"Speed {unit.speed(stats)}, armor {unit.armor(stats)}, toughness {unit.toughness(stats)}",
        f"{unit.hex} {terrain.name.lower()}, facing {COMPASS[unit.facing]}" if terrain else "",
        _camouflage(field, unit),
    )
    return " · ".join(filter(None, facts))


def _camouflage(field: Battlefield, unit: Unit) -> str:
    if how := concealment(field, unit):
        return f"Camouflaged, {how}"
    return "Must be hit twice" if must_be_hit_twice(field, unit) else ""


def _ground_facts(field: Battlefield, unit: Unit, hex: Hex) -> str:
    sight = "In sight" if field.ground.sees(unit.at, hex) else "Out of sight"
    return f"{sight} · {field.ground[hex].name} · {field.ground[hex].summary}"


def _turns(view: View, unit: Unit) -> Iterator[Offer]:
    plan = plan_for(view, unit) if unit.aloft else None
    for label, way in (("Turn left", -1), ("Turn right", +1)):
        if plan:
            yield Offer(
                label, PlanDrop(unit=unit.id, hex=plan.hex, direction=(plan.direction + way) % 6)
            )
        elif (
            unit.is_vehicle
            and unit.hex
            and field_of(view).battle.phase in ("deployment", "movement")
        ):
            yield Offer(label, TurnUnit(unit=unit.id, facing=(unit.facing + way) % 6))


def _attack_options(
    view: View, unit: Unit, hex: Hex, target: Unit | None
) -> Iterator[AttackOption]:
    field = field_of(view)
    spared = bool(target and is_spared(field, target))
    if target and unit.team and _is_more_than_one_shot(field, unit, target):
        together = FireTeam(unit=unit.id, target=target.id, against_doctrine=spared)
        yield from _if_open(view, f"Team {unit.team} fires", together)
    for gun in guns_of(field.stats, unit):
        if gun.is_area:
            yield _with_odds(view, unit, gun, Bombard(unit=unit.id, gun=gun.key, hex=hex))
        elif target:
            shot = Attack(unit=unit.id, gun=gun.key, targets=(target.id,), against_doctrine=spared)
            yield _with_odds(view, unit, gun, shot)
        if target and gun.weapon.id in LASERS:
            beam = Illuminate(unit=unit.id, gun=gun.key, target=target.id)
            yield from _if_open(view, f"Illuminate with {gun.name}", beam)


def _is_more_than_one_shot(field: Battlefield, unit: Unit, target: Unit) -> bool:
    return any(salvo.shooter.id != unit.id for salvo in volley(field, unit, target))


def _with_odds(view: View, unit: Unit, gun: Gun, command: Attack | Bombard) -> AttackOption:
    """The odds are shown in any phase, and for either side's units, so that a player can plan."""
    field = field_of(view)
    try:
        require_ready(field, unit, gun)
        if isinstance(command, Bombard):
            preview = command.preview(view)
        else:
            preview = declare(field, unit, gun, [field.units[command.targets[0]]]).preview(field)
    except Refusal as refusal:
        return AttackOption(gun.name, Preview(), objection=str(refusal))
    due = next(_if_open(view, gun.name, command), None)
    splits = gun.weapon.shots > 1 and not gun.mount.twin
    return replace(due, splits=splits) if due else AttackOption(gun.name, preview)


def _if_open(view: View, label: str, command: Command) -> Iterator[AttackOption]:
    for offer in open_offers(view, [Offer(label, command)]):
        yield AttackOption(label, offer.preview, offer=offer)
