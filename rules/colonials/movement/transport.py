"""Boarding a vehicle. Leaving one is an ordinary move."""

from typing import Literal

from pydantic import Field

from rules.boards.hexes.grid import distance
from rules.colonials.battle.field import Battlefield, field_of
from rules.colonials.battle.orders import Order, objection
from rules.colonials.battle.unit import Unit, update_turn
from rules.colonials.combat.beams import shake_off_beams
from rules.colonials.movement.routes import require_mobile, require_not_advancing
from rules.common.wording import counted, listed
from rules.engine import Play, Refusal, View


class BoardVehicle(Order):
    """Board an adjacent vehicle, for the whole move. During deployment, any in the zone will do."""

    type: Literal["board_vehicle"] = "board_vehicle"
    vehicle: str
    with_team: bool = Field(default=False, description="Also every teammate who can.")

    def check(self, view: View) -> None:
        require_seat(*self.given(view, "movement", "deployment"), view.get(Unit, self.vehicle))

    def run(self, play: Play) -> None:
        field, first = self.read(play.world)
        vehicle = play.get(Unit, self.vehicle)
        boarded = []
        for unit in (first, *(field.teammates(first) if self.with_team else ())):
            if not objection(require_seat, field_of(play.world), unit, vehicle):
                shake_off_beams(play, unit)
                play.change(unit, hex=None, carrier=vehicle.id, stacked=False)
                if field.battle.phase == "movement":
                    update_turn(play, unit, hexes=1)
                boarded.append(unit.name)
        play.tell(f"{vehicle.name} takes on {listed(boarded)}.")


def require_seat(field: Battlefield, unit: Unit, vehicle: Unit) -> None:
    if not vehicle.is_vehicle or not vehicle.built.teams:
        raise Refusal(f"{vehicle.name} carries no passengers.")
    if unit.is_vehicle or unit.hex is None:
        raise Refusal("Only a soldier on the board can board a vehicle.")
    if vehicle.side != unit.side or vehicle.hex is None:
        raise Refusal("He can only board a friendly vehicle that is on the board.")
    if field.battle.phase == "movement":
        require_mobile(field, unit)
        if distance(unit.at, vehicle.at) > 1:
            raise Refusal(f"{unit.name} must start his move next to {vehicle.name}.")
        require_not_advancing(field, unit, vehicle.at)
    aboard = [*field.passengers(vehicle), unit]
    teams = {each.team for each in aboard if each.team}
    singles = [each for each in aboard if not each.team]
    room = vehicle.built.teams
    if len(teams) > room:
        raise Refusal(f"{vehicle.name} carries at most {counted(room, 'fire team')}.")
    if len(singles) > room:
        raise Refusal(f"{vehicle.name} has room for {counted(room, 'soldier')} outside a team.")
    if vehicle.type == "tiger" and teams and any(each.type == "mechanic" for each in singles):
        raise Refusal("A Tiger IV carries a Mechanic or a fire team, never both.")
