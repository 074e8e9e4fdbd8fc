"""A bridge may collapse under a Tiger IV."""

from itertools import pairwise

from rules.boards.hexes.grid import Hex
from rules.boards.hexes.paths import Route
from rules.colonials.battle.field import field_of
from rules.colonials.battle.orders import chance_of, read_against, tell_card
from rules.colonials.battle.unit import Unit, report
from rules.colonials.board.ground import Ground
from rules.colonials.combat.casualties import lose
from rules.colonials.movement.routes import risks_a_bridge
from rules.common.wording import counted, listed
from rules.dice.cup import Die
from rules.engine import Chance, Play, Preview, Verdict

BRIDGE_HOLDS_ON = 3


def bridges_on(ground: Ground, unit: Unit, route: Route) -> list[Hex]:
    """The hexes on this route where a Tiger IV drives onto a bridge."""
    steps = pairwise(route.hexes)
    return [there for here, there in steps if risks_a_bridge(ground, unit, here, there)]


def chance_to_cross(bridges: int) -> float:
    return chance_of(BRIDGE_HOLDS_ON) ** bridges


def crossing_preview(ground: Ground, unit: Unit, route: Route) -> Preview:
    count = len(bridges_on(ground, unit, route))
    if not count:
        return Preview()
    way = f"The way to {route.hexes[-1]} crosses {counted(count, 'bridge')}"
    return Preview(
        odds=(Chance(of="collapse", chance=1 - chance_to_cross(count)),),
        dice=f"One die for {'the' if count == 1 else 'each'} bridge: {BRIDGE_HOLDS_ON}+ to hold.",
        warning=f"{way}. A bridge collapses under a Tiger on 1–2.",
    )


def cross_bridges(play: Play, unit: Unit, route: Route) -> bool:
    """Roll for each bridge on the route, and return whether they all hold."""
    bridges = bridges_on(field_of(play.world).ground, unit, route)
    entered = play.dice.set_aside(len(bridges), label="bridge")
    for index, hex in enumerate(bridges):
        (die,) = entered[index : index + 1] or play.dice.follow_up(1, label="bridge")
        if not _bridge_holds(play, unit, hex, die):
            return False
    return True


def _bridge_holds(play: Play, tiger: Unit, hex: Hex, die: Die) -> bool:
    holds = die.face >= BRIDGE_HOLDS_ON
    field = field_of(play.world)
    on_it = [] if holds else [tiger, *field.at(hex)]
    fallen = [*on_it, *(rider for each in on_it for rider in field.passengers(each))]
    note = f"Needs {BRIDGE_HOLDS_ON}+."
    if fallen:
        note += f" Lost: {listed([each.name for each in fallen])}."
        report(play, tiger, f"{tiger.name} goes down with the bridge at {hex}.")
        play.change(field.ground.board, terrain=field.ground.board.painted([hex], "river"))
    for each in fallen:
        lose(play, each)
    verdict = Verdict(
        text="It holds" if holds else "It collapses", tone="good" if holds else "harm"
    )
    dice = [read_against(die, BRIDGE_HOLDS_ON)]
    tell_card(play, tiger, f"the bridge at {hex}", dice, verdict, note=note)
    return holds
