"""Marking a target with a laser, for heavy weapons to aim at."""

from typing import Literal

from rules.colonials.battle.field import Battlefield
from rules.colonials.battle.orders import tell_card
from rules.colonials.battle.unit import Beam, Unit, report
from rules.colonials.combat import aiming
from rules.colonials.combat.attacks import GunOrder
from rules.colonials.combat.firing import roll_to_hit, use_gun
from rules.colonials.combat.guns import Gun, require_line
from rules.colonials.tables.weapons import LASERS
from rules.engine import Chance, Entities, Play, Preview, Refusal, RollingCommand, Verdict, View

GAIN = "Heavy weapons then get +1 to hit, and missiles need no lock."


class Illuminate(GunOrder, RollingCommand):
    """Use a laser's attack to light a target at any range, until it moves. Only a soldier rolls."""

    type: Literal["illuminate"] = "illuminate"
    target: str

    def check(self, view: View) -> None:
        self.given(view, "combat")
        self._aim(view)

    def has_dice(self, view: View) -> bool:
        return not view.get(Unit, self.unit).is_vehicle

    def preview(self, view: View) -> Preview:
        aim = self._aim(view)
        if aim is None:
            return Preview(odds=(Chance(of="lit", chance=1),), dice=f"It needs no roll. {GAIN}")
        odds = (Chance(of="lit", chance=aim.chance),)
        return Preview(reckoning=aim.reckoning, odds=odds, dice=f"{aim}. {GAIN}")

    def run(self, play: Play) -> None:
        field, unit, gun = self.armed(play.world)
        target = play.get(Unit, self.target)
        aim = aim_laser(field, unit, gun, target)
        use_gun(play, unit, gun, [target], in_turn=True)
        if aim is None:
            play.tell(f"{unit.name} illuminates {target.name}.", tone="good")
        elif not _roll_to_illuminate(play, unit, target, aim):
            return
        others = play.get(Unit, unit.id).beams
        play.change(unit, beams=(*others, Beam(target=target.id, slot=gun.slot)))
        report(play, unit, f"{target.name} illuminated by {unit.name}.")

    def _aim(self, entities: Entities) -> aiming.Aim | None:
        target = entities.get(Unit, self.target)
        return aim_laser(*self.armed(entities), target)


def aim_laser(field: Battlefield, unit: Unit, gun: Gun, target: Unit) -> aiming.Aim | None:
    """The roll needed to illuminate the target, or None for a vehicle, which does not roll."""
    if gun.weapon.id not in LASERS:
        raise Refusal("Only a laser can illuminate.")
    aiming.require_enemy(unit, target)
    if Beam(target=target.id, slot=gun.slot) in unit.beams:
        raise Refusal(f"{unit.name} still has {target.name} lit, and needs no new roll.")
    require_line(field, unit, gun, target.at)
    aiming.require_exposed(field, gun, target)
    if unit.is_vehicle:
        return None
    aim = aiming.aim_at(field, unit, gun, target)
    aiming.require_possible(aim)
    return aim


def _roll_to_illuminate(play: Play, soldier: Unit, target: Unit, aim: aiming.Aim) -> bool:
    dice, hits = roll_to_hit(play.dice.roll, aim)
    verdict = Verdict(text="Illuminated", tone="good") if hits else Verdict(text="Miss")
    title = f"laser on {target.name}"
    tell_card(play, soldier, title, dice, verdict, reckoning=aim.reckoning, note=f"{aim}.")
    return hits
