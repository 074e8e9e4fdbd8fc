"""Marking a target with a laser, for heavy weapons to aim at."""

from typing import Literal

from rules.boards.hexes.grid import distance
from rules.colonials.battle.field import Battlefield
from rules.colonials.battle.orders import Order, tell_card
from rules.colonials.battle.unit import Beam, Unit, report
from rules.colonials.combat import aiming
from rules.colonials.combat.attacks import GunKey
from rules.colonials.combat.firing import roll_to_hit, use_gun
from rules.colonials.combat.guns import Gun, gun_of, require_line, require_ready
from rules.colonials.tables.weapons import LASERS
from rules.engine.command import RollingCommand
from rules.engine.events import Verdict
from rules.engine.play import Play
from rules.engine.reckoning import Chance, Preview
from rules.engine.refusals import Refusal
from rules.engine.shelves import Shelves
from rules.engine.view import View


class Illuminate(Order, RollingCommand):
    """Use a laser's attack to light a target at any range. It stays lit until either one moves."""

    type: Literal["illuminate"] = "illuminate"
    gun: GunKey
    target: str

    def check(self, view: View) -> None:
        self.given(view, "combat")
        self._aim(view)

    def preview(self, view: View) -> Preview:
        aim = self._aim(view)
        odds = (Chance(of="lit", chance=aim.chance),)
        dice = f"{aim}. Heavy weapons then get +1 to hit, and missiles need no lock."
        return Preview(reckoning=aim.reckoning, odds=odds, dice=dice)

    def run(self, play: Play) -> None:
        field, unit = self.read(play.world)
        gun, target = gun_of(field.stats, unit, self.gun), play.get(Unit, self.target)
        aim = self._aim(play.world)
        use_gun(play, unit, gun, [target], in_turn=True)
        dice, hits = roll_to_hit(play.dice.roll, aim)
        if hits:
            play.change(unit, beam=Beam(target=target.id, slot=gun.slot))
            report(play, unit, f"{target.name} illuminated by {unit.name}.")
        verdict = Verdict(text="Illuminated", tone="good") if hits else Verdict(text="Miss")
        title = f"laser on {target.name}"
        tell_card(play, unit, title, dice, verdict, reckoning=aim.reckoning, note=f"{aim}.")

    def _aim(self, shelves: Shelves) -> aiming.Aim:
        field, unit = self.read(shelves)
        target = shelves.get(Unit, self.target)
        gun = gun_of(field.stats, unit, self.gun)
        require_ready(field, unit, gun)
        return aim_laser(field, unit, gun, target)


def aim_laser(field: Battlefield, unit: Unit, gun: Gun, target: Unit) -> aiming.Aim:
    if gun.weapon.id not in LASERS:
        raise Refusal("Only a laser can illuminate.")
    aiming.require_enemy(unit, target)
    if gun.weapon.id == "laser-cannon" and distance(unit.at, target.at) <= gun.reach:
        raise Refusal("A Laser Cannon illuminates only what is too far for it to damage.")
    if unit.beam and unit.beam.target == target.id:
        raise Refusal(f"{unit.name} still has {target.name} lit, and needs no new roll.")
    require_line(field, unit, gun, target.at)
    aiming.require_exposed(field, gun, target)
    aim = aiming.aim_at(field, unit, gun, target)
    aiming.require_possible(aim)
    return aim
