"""The order of play: movement, combat, support, morale, and then the other side."""

from collections.abc import Iterator
from typing import Literal

from pydantic import Field

from rules.colonials.battle.field import Battlefield, field_of
from rules.colonials.battle.orders import Order, objection
from rules.colonials.battle.state import FIGHTING, SIDE_NAMES, Battle, SideKey, enemy_of
from rules.colonials.battle.unit import Exertion, Unit, update_turn
from rules.colonials.combat.attacks import is_spared, salvos_of
from rules.colonials.combat.guns import ready_guns
from rules.colonials.combat.scatterpack import aim_burst
from rules.colonials.movement.routes import must_unstack, require_mobile
from rules.colonials.turn import victory
from rules.colonials.turn.morale import check_morale
from rules.colonials.turn.support import jobs_for
from rules.common.sides.consent import lapse_consent
from rules.common.sides.side import require_command, side_of
from rules.engine import Command, Moment, Play, Refusal, View, Wait


class EndPhase(Command):
    """End your side's phase. A support phase with no work in it is passed over."""

    type: Literal["end_phase"] = "end_phase"
    side: SideKey
    phase: Literal["movement", "combat", "support"] = Field(
        description="The phase to end, so that a late second tap cannot end the next one too."
    )

    def check(self, view: View) -> None:
        require_command(view, self.side)
        field = field_of(view)
        field.battle.require_phase(self.side, self.phase)
        for unit in field.of(self.side) if self.phase == "movement" else ():
            if must_unstack(field, unit):
                raise Refusal(f"{unit.name} landed on another unit, and must move off {unit.at}.")

    def run(self, play: Play) -> None:
        field = field_of(play.world)
        if self.phase == "movement":
            play.change(field.battle, phase="combat")
            play.tell(f"{SIDE_NAMES[self.side]}'s combat phase.")
        elif self.phase == "combat" and any(jobs_for(field, each) for each in field.of(self.side)):
            play.change(field.battle, phase="support")
            play.tell(f"{SIDE_NAMES[self.side]}'s support phase.")
        else:
            _end_turn(play)


class Hold(Order):
    """Take a unit off the list of those yet to act in this phase. It can still be given orders."""

    type: Literal["hold"] = "hold"
    with_team: bool = False

    def check(self, view: View) -> None:
        field, unit = self.given(view, *FIGHTING)
        if unit.aloft or unit.turn.passed == field.battle.phase:
            raise Refusal(f"{unit.name} is already waiting.")

    def run(self, play: Play) -> None:
        field, unit = self.read(play.world)
        for each in (unit, *(field.teammates(unit) if self.with_team else ())):
            update_turn(play, each, passed=field.battle.phase)
        play.tell(
            f"Team {unit.team} holds." if self.with_team and unit.team else f"{unit.name} holds."
        )


def start_turn(play: Play, side: SideKey, number: int, moment: Moment | None = None) -> None:
    play.change(play.world.the(Battle), side=side, turn=number, phase="movement", drop_hexes=())
    for unit in play.world.all(Unit):
        turn = Exertion() if unit.side == side else unit.turn
        if unit.parried or unit.met_a_landing or turn != unit.turn:
            play.change(unit, parried=0, met_a_landing=False, turn=turn)
    sound = "alarm" if (number, side) == (1, play.world.the(Battle).first) else None
    play.tell(
        f"Turn {number}: {SIDE_NAMES[side]} to move.", moment=moment, tone="stress", sound=sound
    )
    if side == play.world.the(Battle).first:
        play.note("turn_begins", f"Turn {number} has begun.", number)


def whose_turn(view: View) -> Iterator[Wait]:
    battle = view.the(Battle)
    if battle.phase in FIGHTING and not battle.waiting:
        reason = f"{SIDE_NAMES[battle.side]} plays turn {battle.turn}"
        yield Wait(side_of(view, battle.side).seat, reason)
    elif battle.phase in ("muster", "deployment") and battle.ready:
        late = enemy_of(battle.ready[0])
        yield Wait(side_of(view, late).seat, f"{SIDE_NAMES[late]} has yet to finish {battle.phase}")


def yet_to_act(field: Battlefield) -> Iterator[Unit]:
    """The units that have something left to do in this phase."""
    phase = field.battle.phase
    for unit in field.of(field.battle.side) if phase in FIGHTING else ():
        if phase == "movement" and must_unstack(field, unit):
            yield unit
        elif unit.turn.passed == phase:
            continue
        elif phase == "movement":
            if unit.hex and not objection(require_mobile, field, unit):
                yield unit
        elif _has_a_target(field, unit) if phase == "combat" else jobs_for(field, unit):
            yield unit


def _has_a_target(field: Battlefield, unit: Unit) -> bool:
    guns = ready_guns(field, unit)
    enemies = field.enemies_of(unit.side) if guns else []
    unspared = [each for each in enemies if not is_spared(field, each)]
    return any(
        any(not objection(aim_burst, field, unit, gun, each.at) for each in unspared)
        if gun.is_area
        else any(salvos_of(field, unit, gun, unspared))
        for gun in guns
    )


def _end_turn(play: Play) -> None:
    battle = play.world.the(Battle)
    check_morale(play, battle.side)
    victory.take_objectives(play)
    lapse_consent(play)
    if battle.side == battle.first:
        start_turn(play, enemy_of(battle.side), battle.turn)
    elif battle.turn < battle.terms.turns:
        start_turn(play, battle.first, battle.turn + 1)
    else:
        victory.end_on_time(play)
