"""Medics and Mechanics."""

from typing import Literal

from rules.boards.hexes.grid import distance
from rules.colonials.battle.field import Battlefield
from rules.colonials.battle.orders import Order, chance_of, objection, read_against, tell_card
from rules.colonials.battle.unit import Level, Unit, report, update_turn
from rules.colonials.movement.routes import used_full_movement
from rules.engine import Chance, Play, Preview, Reckoning, Refusal, RollingCommand, Verdict, View


class HealSoldier(Order):
    """Have a Medic turn one wounded friend, in his hex or the next, back to normal."""

    type: Literal["heal_soldier"] = "heal_soldier"
    target: str

    def check(self, view: View) -> None:
        _, medic = self.given(view, "support")
        require_patient(medic, view.get(Unit, self.target))

    def run(self, play: Play) -> None:
        medic = update_turn(play, play.get(Unit, self.unit), worked=True)
        patient = play.change(play.get(Unit, self.target), wounded=False)
        sentence = f"{medic.name} puts {patient.name} back on his feet."
        report(play, medic, sentence)
        play.tell(sentence, tone="good")


class RepairVehicle(Order, RollingCommand):
    """Have a Mechanic try to clear one damage result of this level from a vehicle."""

    type: Literal["repair_vehicle"] = "repair_vehicle"
    target: str
    level: Level

    def check(self, view: View) -> None:
        require_repairable(*self.given(view, "support"), view.get(Unit, self.target), self.level)

    def has_dice(self, view: View) -> bool:
        return bool(repair_roll(view.get(Unit, self.target), self.level).total)

    def preview(self, view: View) -> Preview:
        needed = repair_roll(view.get(Unit, self.target), self.level)
        return Preview(
            reckoning=needed,
            odds=(Chance(of="repaired", chance=chance_of(needed.total)),),
            dice=f"{needed.total}+ on one die." if needed.total else "",
        )

    def run(self, play: Play) -> None:
        mechanic = update_turn(play, play.get(Unit, self.unit), worked=True)
        vehicle = play.get(Unit, self.target)
        needed, job = repair_roll(vehicle, self.level), f"level-{self.level} repair"
        dice = play.dice.roll(1, label="repair") if needed.total else ()
        works = all(die.face >= needed.total for die in dice)
        sentence = f"{mechanic.name} makes a {job} to {vehicle.name}."
        if works:
            damage = list(vehicle.damage)
            damage.remove(self.level)
            play.change(vehicle, damage=damage)
            report(play, mechanic, sentence)
        if not dice:
            play.tell(sentence, tone="good")
            return
        verdict = Verdict(text="Repaired", tone="good") if works else Verdict(text="No luck")
        read = [read_against(die, needed.total) for die in dice]
        tell_card(play, mechanic, f"{job} to {vehicle.name}", read, verdict, reckoning=needed)


def repair_roll(vehicle: Unit, level: Level) -> Reckoning:
    """The number that the repair die must reach. An empty reckoning means no roll is needed."""
    is_tiger = vehicle.type == "tiger"
    if level == 1:
        return Reckoning().plus(3 * is_tiger, "Level 1 on a Tiger IV")
    return Reckoning().plus(3, "Level 2").plus(is_tiger, "Tiger IV")


def require_patient(medic: Unit, patient: Unit) -> None:
    _require_free(medic, "medic")
    if patient.side != medic.side or not patient.wounded or patient.lost:
        raise Refusal(f"{patient.name} is not a wounded friend.")
    _require_beside(medic, patient)


def require_repairable(field: Battlefield, mechanic: Unit, vehicle: Unit, level: Level) -> None:
    _require_free(mechanic, "mechanic")
    if vehicle.side != mechanic.side or vehicle.lost or level not in vehicle.damage:
        raise Refusal(f"{vehicle.name} is not a friendly vehicle with level-{level} damage.")
    if mechanic.carrier == vehicle.id and vehicle.type == "tiger":
        if used_full_movement(field, vehicle):
            raise Refusal(f"{vehicle.name} used its full movement this turn.")
        return
    _require_beside(mechanic, vehicle)
    if vehicle.has_moved:
        raise Refusal(f"{vehicle.name} moved this turn, and so cannot be repaired.")


def jobs_for(field: Battlefield, unit: Unit) -> list[HealSoldier | RepairVehicle]:
    friends = field.of(unit.side) if unit.is_specialist and not unit.wounded else []
    heals = (
        HealSoldier(unit=unit.id, target=each.id)
        for each in friends
        if each.wounded and not objection(require_patient, unit, each)
    )
    repairs = (
        RepairVehicle(unit=unit.id, target=each.id, level=level)
        for each in friends
        for level in sorted(set(each.damage), reverse=True)
        if not objection(require_repairable, field, unit, each, level)
    )
    return [*heals, *repairs]


def _require_free(unit: Unit, role: str) -> None:
    if unit.type != role:
        raise Refusal(f"Only a {role.capitalize()} can do that.")
    if unit.turn.worked:
        raise Refusal(f"{unit.name} has done his work for this turn.")


def _require_beside(unit: Unit, other: Unit) -> None:
    if not unit.hex or not other.hex or distance(unit.at, other.at) > 1:
        raise Refusal(f"{unit.name} must be on foot in the hex of {other.name}, or next to it.")
