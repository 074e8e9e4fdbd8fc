"""Units as counters on the board, and as lines in the board's text map."""

from collections.abc import Collection
from functools import lru_cache

from rules.boards.hexes.grid import COMPASS
from rules.colonials.battle.field import Battlefield
from rules.colonials.battle.state import BOTH, SIDE_NAMES
from rules.colonials.battle.unit import Unit
from rules.colonials.screen.terrain import centre
from rules.common.screen.drawing import layer
from rules.engine import Drawing, Panel

CODES = {
    "hand-grenade": "GRN",
    "gauss-pistol": "PST",
    "monomol-sword": "SWD",
    "shock-glove": "GLV",
    "shield": "SHD",
    "gauss-rifle": "RIFLE",
    "gauss-smg": "SMG",
    "grenade-launcher": "GL",
    "laser-rifle": "LASER",
    "flame-thrower": "FLAME",
    "over-under": "O/U",
    "autogun": "AUTO",
    "rpg": "RPG",
    "scatterpack": "SCAT",
    "gauss-cannon": "GAUSS",
    "laser-cannon": "L-CAN",
    "missile-launcher": "MSL",
}
EMBLEMS = ("trooper", "gunner", "ranger", "seal", "paratroop")
FAN_OUT = 12
"""How far apart counters that share a hex are drawn."""


def states_of(unit: Unit) -> tuple[str, ...]:
    states = {
        "lost": unit.lost,
        "waiting to drop": unit.aloft,
        "a passenger": bool(unit.carrier),
        "wounded": unit.wounded and not unit.lost,
        "shaken": unit.shaken and not unit.wounded and not unit.lost,
        "speed halved": 1 in unit.damage and 2 not in unit.damage and not unit.lost,
        "immobile, main weapon out": 2 in unit.damage and not unit.lost,
    }
    return tuple(state for state, holds in states.items() if holds)


def counters(field: Battlefield, selected: str, waiting: Collection[str], followed: str) -> Drawing:
    riders = [unit.carrier for unit in field.units.values() if unit.carrier]
    drawn = []
    for unit in field.units.values():
        if unit.hex:
            crowd = [each.id for each in field.at(unit.hex)]
            shift = FAN_OUT * (2 * crowd.index(unit.id) - len(crowd) + 1) // 2
            marks = (unit.id == selected, unit.id in waiting, unit.id == followed)
            drawn.append(_counter(unit, shift, riders.count(unit.id), *marks))
    return layer("counters", drawn)


@lru_cache(maxsize=4_096)
def _counter(
    unit: Unit, shift: int, riders: int, selected: bool, waiting: bool, followed: bool
) -> Drawing:
    x, y = centre(unit.at)
    damage = str(max(unit.damage)) if unit.damage else ""
    return Drawing(
        "colonials/board/counter.html",
        f"unit-{unit.id}",
        unit=unit.id,
        side=unit.side,
        title=", ".join((unit.name, *states_of(unit))),
        tag=unit.tag,
        emblem=unit.type if unit.team else "",
        is_vehicle=unit.is_vehicle,
        weapon=CODES[unit.weapons[0]] if unit.weapons else "",
        at=f"{x + shift} {y + shift}",
        angle=60 * unit.facing,
        wounded=unit.wounded,
        pin="W" if unit.wounded else "!" if unit.shaken else damage,
        shaken=unit.shaken and not unit.wounded,
        riders=riders,
        selected=selected,
        waiting=waiting,
        followed=followed,
    )


def text_map(field: Battlefield) -> Panel:
    objectives = tuple(
        (hex, SIDE_NAMES.get(field.battle.holder_of(hex) or "", "nobody"))
        for hex in field.ground.board.objectives
    )
    forces = tuple(
        Panel(
            "colonials/board/text_map_force.html",
            f"force-{side}",
            name=SIDE_NAMES[side],
            units=tuple(
                _line(unit, field.ground[unit.hex].name if unit.hex else "")
                for unit in field.of(side)
            ),
        )
        for side in BOTH
    )
    board = field.ground.board
    return Panel(
        "colonials/board/text_map.html",
        "text-map",
        size=(board.columns, board.rows),
        objectives=objectives,
        forces=forces,
    )


@lru_cache(maxsize=4_096)
def _line(unit: Unit, terrain: str) -> Panel:
    place = (f"{unit.hex} {terrain.lower()}", f"facing {COMPASS[unit.facing]}") if unit.hex else ()
    return Panel(
        "colonials/board/text_map_unit.html",
        f"text-map-{unit.id}",
        unit=unit.id,
        side=unit.side,
        name=unit.name,
        where=", ".join((*place, *states_of(unit))),
    )
