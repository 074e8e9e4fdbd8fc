"""Objectives, and the end of the battle."""

from typing import Literal

from rules.boards.hexes.grid import within
from rules.colonials.battle.field import Battlefield, field_of
from rules.colonials.battle.state import (
    BOTH,
    FIGHTING,
    SIDE_NAMES,
    Battle,
    Holding,
    SideKey,
    enemy_of,
    under_way,
)
from rules.common.moments import title_card
from rules.common.sides.side import require_command
from rules.engine import Command, Play, Preview, Refusal, View


class Concede(Command):
    """Give up the battle."""

    type: Literal["concede"] = "concede"
    side: SideKey

    def check(self, view: View) -> None:
        require_command(view, self.side)
        if not under_way(view):
            raise Refusal("No battle is under way.")

    def preview(self, view: View) -> Preview:
        return Preview(warning=f"This ends the battle, and {SIDE_NAMES[enemy_of(self.side)]} wins.")

    def run(self, play: Play) -> None:
        _finish(play, enemy_of(self.side), f"{SIDE_NAMES[self.side]} concedes")


def take_objectives(play: Play) -> None:
    """An objective goes to the only side with someone active in or beside it, until retaken."""
    field = field_of(play.world)
    held = []
    for objective in field.ground.board.objectives:
        near = {
            unit.side for hex in within(objective, 1) for unit in field.at(hex) if unit.is_active
        }
        before = field.battle.holder_of(objective)
        if holder := near.pop() if len(near) == 1 else before:
            held.append(Holding(hex=objective, side=holder))
            if holder != before:
                play.tell(f"{SIDE_NAMES[holder]} takes the objective at {objective}.", tone="good")
    play.change(field.battle, held=held)


def surviving_points(field: Battlefield, side: str) -> int:
    """The wounded do not count, and nor do paratroops who never jumped."""
    return sum(unit.points for unit in field.of(side) if not unit.wounded and not unit.aloft)


def end_on_time(play: Play) -> None:
    field = field_of(play.world)
    measures = {
        "objectives held": {side: field.battle.objectives_of(side) for side in BOTH},
        "surviving points": {side: surviving_points(field, side) for side in BOTH},
    }
    for measure, scores in measures.items():
        loser, winner = sorted(BOTH, key=lambda side: scores[side])
        if scores[winner] > scores[loser]:
            _finish(play, winner, f"{scores[winner]} to {scores[loser]} on {measure}")
            return
    _finish(play, None, "the sides are level on objectives and on points")


def end_if_wiped_out(play: Play) -> None:
    if play.world.the(Battle).phase not in FIGHTING:
        return
    standing = {unit.side for unit in field_of(play.world).units.values() if unit.is_active}
    if not standing:
        _finish(play, None, "nobody is left standing")
    elif len(standing) == 1:
        (winner,) = standing
        _finish(play, winner, f"{SIDE_NAMES[enemy_of(winner)]} has nobody left standing")


def _finish(play: Play, winner: SideKey | None, reason: str) -> None:
    verdict = f"{SIDE_NAMES[winner]} wins: {reason}." if winner else f"A draw: {reason}."
    play.change(play.world.the(Battle), phase="over", waiting=False, winner=winner, verdict=verdict)
    result = f"{SIDE_NAMES[winner]} wins" if winner else "A draw"
    card = title_card("The battle is over", result, f"{reason[0].upper()}{reason[1:]}.")
    play.tell(verdict, moment=card, tone="good")
    play.note("battle_ends", verdict)
