"""Offers to attack. Each lists all its targets, and its example takes the most promising."""

from collections.abc import Iterator, Sequence
from typing import Literal

from rules.colonials.battle.field import Battlefield
from rules.colonials.battle.orders import objection
from rules.colonials.battle.unit import Unit
from rules.colonials.combat.attacks import Attack, FireTeam, is_spared, salvos_of, volley
from rules.colonials.combat.guns import Gun, ready_guns
from rules.colonials.combat.illumination import Illuminate, aim_laser
from rules.colonials.combat.scatterpack import Bombard, aim_burst, burst_worth
from rules.colonials.tables.weapons import LASERS
from rules.engine import Choice, Need, Offer


def combat_offers(field: Battlefield, unit: Unit) -> Iterator[Offer]:
    enemies = field.enemies_of(unit.side)
    unspared = [each for each in enemies if not is_spared(field, each)]
    spared = [each for each in enemies if is_spared(field, each)]
    for gun in ready_guns(field, unit):
        if gun.is_area:
            yield from _bombardment(field, unit, gun, enemies)
        else:
            yield from _attack(field, unit, gun, unspared)
            yield from _attack(field, unit, gun, spared)
        if gun.weapon.id in LASERS:
            yield from _illumination(field, unit, gun, enemies)
    if unit.team and (targets := [each for each in unspared if volley(field, unit, each)]):
        command = FireTeam(unit=unit.id, target=targets[0].id)
        yield Offer("Team fires", command, (_need("target", targets),), asks=True)


def _need(
    name: str, targets: Sequence[Unit], type: Literal["choice", "choices"] = "choice"
) -> Need:
    choices = tuple(Choice(value=each.id, label=f"{each.name} in {each.at}") for each in targets)
    return Need(field=name, label=name.capitalize(), type=type, choices=choices)


def _attack(field: Battlefield, unit: Unit, gun: Gun, enemies: Sequence[Unit]) -> Iterator[Offer]:
    salvos = sorted(
        salvos_of(field, unit, gun, enemies),
        key=lambda salvo: -salvo.chance_to_harm(field) * salvo.targets[0].points,
    )
    if targets := [salvo.targets[0] for salvo in salvos]:
        spared = is_spared(field, targets[0])
        attack = Attack(
            unit=unit.id, gun=gun.key, targets=(targets[0].id,), against_doctrine=spared
        )
        label = f"Attack with {gun.name}{', against doctrine' if spared else ''}"
        yield Offer(label, attack, (_need("targets", targets, "choices"),), asks=True)


def _bombardment(
    field: Battlefield, unit: Unit, gun: Gun, enemies: Sequence[Unit]
) -> Iterator[Offer]:
    hexes = [each.at for each in enemies if not objection(aim_burst, field, unit, gun, each.at)]
    if hexes:
        best = max(hexes, key=lambda hex: burst_worth(field, unit.side, hex))
        hex = Need(field="hex", label="Hex, such as 0907", type="text")
        yield Offer(f"Fire {gun.name}", Bombard(unit=unit.id, gun=gun.key, hex=best), (hex,), True)


def _illumination(
    field: Battlefield, unit: Unit, gun: Gun, enemies: Sequence[Unit]
) -> Iterator[Offer]:
    targets = [each for each in enemies if not objection(aim_laser, field, unit, gun, each)]
    if targets:
        best = max(targets, key=lambda each: each.points)
        command = Illuminate(unit=unit.id, gun=gun.key, target=best.id)
        yield Offer(f"Illuminate with {gun.name}", command, (_need("target", targets),), asks=True)
