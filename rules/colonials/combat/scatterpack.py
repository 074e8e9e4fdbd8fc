"""The Scatterpack, which strikes a hex and its six neighbours, friend and foe alike."""

from typing import Literal

from rules.boards.hexes.grid import COMPASS, Hex, distance, walk, within
from rules.colonials.battle.field import Battlefield
from rules.colonials.battle.orders import tell_card
from rules.colonials.battle.unit import Unit
from rules.colonials.combat.aiming import Aim, aim_at_hex, require_possible
from rules.colonials.combat.attacks import GunOrder
from rules.colonials.combat.firing import roll_to_hit, scatter, strike, use_gun
from rules.colonials.combat.guns import Gun, require_line, require_range
from rules.common.wording import listed
from rules.engine import Chance, Play, Preview, Refusal, RollingCommand, Verdict, View


class Bombard(GunOrder, RollingCommand):
    """Fire a Scatterpack at a hex. A miss moves the burst one hex."""

    type: Literal["bombard"] = "bombard"
    hex: Hex

    def check(self, view: View) -> None:
        self.given(view, "combat")
        aim_burst(*self.armed(view), self.hex)

    def preview(self, view: View) -> Preview:
        field, unit, gun = self.armed(view)
        aim = aim_burst(field, unit, gun, self.hex)
        caught = listed([each.name for each in caught_in(field, self.hex)]) or "nobody"
        near = _at_risk(field, unit.side, self.hex)
        return Preview(
            reckoning=aim.reckoning,
            odds=(Chance(of="on target", chance=aim.chance),),
            dice=f"{aim}. On target, it catches {caught}.",
            warning=f"It could catch {listed([each.name for each in near])}." if near else "",
        )

    def run(self, play: Play) -> None:
        field, unit, gun = self.armed(play.world)
        aim = aim_burst(field, unit, gun, self.hex)
        use_gun(play, unit, gun, field.at(self.hex), in_turn=True)
        dice, hits = roll_to_hit(play.dice.roll, aim)
        drift: tuple[int, ...] = ()
        verdict = Verdict(text="On target", tone="good")
        if not hits:
            die, direction = scatter(play)
            dice, drift = [*dice, die], (direction,)
            verdict = Verdict(text=f"Scatters {COMPASS[direction]}", tone="stress")
        title = f"{gun.weapon.name} at {self.hex}"
        tell_card(
            play, unit, title, dice, verdict, reckoning=aim.reckoning, note=f"{aim}.", sound="shot"
        )
        # Walk from the hex aimed at, since the burst's centre may have drifted off the board.
        burst = [walk(self.hex, *drift), *(walk(self.hex, *drift, way) for way in range(6))]
        for victim in (each for hex in burst for each in field.at(hex)):
            strike(play, unit, gun, victim)


def aim_burst(field: Battlefield, unit: Unit, gun: Gun, hex: Hex) -> Aim:
    if not gun.is_area:
        raise Refusal("Only a Scatterpack is fired at a hex.")
    field.ground.require(hex)
    require_range(unit, gun, hex)
    require_line(field, unit, gun, hex)
    aim = aim_at_hex(field, unit, gun, hex, field.at(hex))
    require_possible(aim)
    return aim


def caught_in(field: Battlefield, centre: Hex) -> list[Unit]:
    return [unit for hex in within(centre, 1) for unit in field.at(hex)]


def burst_worth(field: Battlefield, side: str, centre: Hex) -> int:
    """The points of enemy soldiers in a burst, less those of friends that it could drift onto."""
    caught = (each for each in caught_in(field, centre) if each.side != side and each.is_active)
    gain = sum(each.points for each in caught if not each.is_vehicle)
    return gain - sum(each.points for each in _at_risk(field, side, centre))


def _at_risk(field: Battlefield, side: str, centre: Hex) -> list[Unit]:
    return [each for each in field.of(side) if each.hex and distance(each.at, centre) <= 2]
