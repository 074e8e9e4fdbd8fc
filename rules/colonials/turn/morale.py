"""Morale and separation, checked at the end of a side's turn."""

from rules.boards.hexes.grid import distance
from rules.colonials.army.lists import HEROES
from rules.colonials.battle.field import Battlefield, field_of
from rules.colonials.battle.orders import tell_card
from rules.colonials.battle.unit import Unit, report
from rules.colonials.tables.soldiers import PARATROOPS, RANGERS, SEALS
from rules.engine import Play, Reckoning, Verdict

STEADY_ON = 7
COMPANY = 2
"""How near a teammate or a leader must be for a man not to be alone."""


def check_morale(play: Play, side: str) -> None:
    field = field_of(play.world)
    for unit in field.of(side):
        if unit.is_vehicle or unit.wounded or unit.aloft:
            continue
        checks = []
        if unit.rattled or unit.shaken:
            checks.append(("morale", morale_of(field, unit)))
        if is_separated(field, unit):
            checks.append(("separation", separation_of(field, unit)))
        if checks:
            steady = all(_passes(play, unit, name, bonus) for name, bonus in checks)
            play.change(unit, shaken=not steady, rattled=False)
            if steady == unit.shaken:
                report(play, unit, f"{unit.name} {'rallies' if steady else 'is shaken'}.")


def morale_of(field: Battlefield, unit: Unit) -> Reckoning:
    experience = field.stats.experience[unit.experience]
    rows = field.stats.soldiers
    leadership = (
        rows[each.type].leadership
        for each, apart in _friends(field, unit)
        if apart <= rows[each.type].radius
    )
    return (
        Reckoning()
        .plus(rows[unit.type].morale, "Morale")
        .plus(experience.morale, experience.name.lower())
        .plus(max(leadership, default=0), "leader")
    )


def separation_of(field: Battlefield, unit: Unit) -> Reckoning:
    return (
        morale_of(field, unit)
        .plus(0 if unit.type in SEALS else -2, "alone")
        .plus(unit.type in RANGERS, "Ranger")
    )


def is_separated(field: Battlefield, unit: Unit) -> bool:
    """A hero has no team, so any friend is company for him."""
    is_hero = unit.type in HEROES
    if not (unit.team or is_hero) or unit.type in PARATROOPS or unit.hex is None:
        return False
    near = (each for each, apart in _friends(field, unit) if apart <= COMPANY)
    return not any(
        is_hero or each.team == unit.team or field.stats.soldiers[each.type].leadership
        for each in near
    )


def _friends(field: Battlefield, unit: Unit) -> list[tuple[Unit, int]]:
    """The side's other soldiers who are on their feet, and how far away each is."""
    here = field.position(unit)
    return [
        (each, distance(here, there))
        for each in field.of(unit.side)
        if each.id != unit.id and not each.is_vehicle and not each.wounded
        if here and (there := field.position(each))
    ]


def _passes(play: Play, unit: Unit, name: str, bonus: Reckoning) -> bool:
    dice = play.dice.follow_up(2, label=name)
    total = sum(die.face for die in dice) + bonus.total
    steady = total >= STEADY_ON
    verdict = (
        Verdict(text="Steady", tone="good") if steady else Verdict(text="Shaken", tone="stress")
    )
    note = f"{total} in all, and he needs {STEADY_ON}."
    sound = None if steady else "panic"
    tell_card(play, unit, f"{name} check", dice, verdict, reckoning=bonus, note=note, sound=sound)
    return steady
