"""What a unit can fire, and where."""

from dataclasses import dataclass

from rules.boards.hexes.grid import Hex, distance, rightward, wedges
from rules.colonials.battle.field import Battlefield
from rules.colonials.battle.orders import objection
from rules.colonials.battle.unit import Unit
from rules.colonials.tables.stats import Stats
from rules.colonials.tables.vehicles import Arc, Slot
from rules.colonials.tables.weapons import FRAG, SIZE_OF, WeaponRow
from rules.engine import NotFound, Refusal

IN_HAND = Slot("", "hand")
WEDGES_COVERED = {"ahead": (0,), "ahead and left": (0, -1), "ahead and right": (0, 1)}


@dataclass(frozen=True)
class Gun:
    """One way to fire one weapon. An Over/Under is two guns in one slot."""

    weapon: WeaponRow
    slot: int = 0
    mount: Slot = IN_HAND

    @property
    def key(self) -> str:
        return f"{self.slot}-{self.weapon.id}"

    @property
    def name(self) -> str:
        place = f" ({self.mount.name.lower()})" if self.mount.name else ""
        return self.weapon.name + place

    @property
    def reach(self) -> int:
        return self.weapon.reach + (self.weapon.id == "flame-thrower" and self.mount != IN_HAND)

    @property
    def is_frag(self) -> bool:
        return self.weapon.id in FRAG

    @property
    def ignores_camouflage(self) -> bool:
        return self.is_frag or self.weapon.id == "overrun"

    @property
    def is_heavy(self) -> bool:
        return SIZE_OF.get(self.weapon.id) == "heavy"

    @property
    def is_area(self) -> bool:
        return self.weapon.id == "scatterpack"


def guns_of(stats: Stats, unit: Unit) -> list[Gun]:
    guns = []
    for slot, weapon in enumerate(unit.weapons):
        mount = unit.built.slots[slot] if unit.is_vehicle else IN_HAND
        barrels = (weapon, "grenade-launcher") if weapon == "over-under" else (weapon,)
        guns += [Gun(stats.weapons[barrel], slot, mount) for barrel in barrels]
    return [gun for gun in guns if gun.weapon.shots]


def gun_of(stats: Stats, unit: Unit, key: str) -> Gun:
    for gun in guns_of(stats, unit):
        if gun.key == key:
            return gun
    keys = ", ".join(gun.key for gun in guns_of(stats, unit)) or "none"
    raise NotFound(f"{unit.name} has no such gun. It has: {keys}.")


def ready_guns(field: Battlefield, unit: Unit) -> list[Gun]:
    guns = guns_of(field.stats, unit)
    return [gun for gun in guns if not objection(require_ready, field, unit, gun)]


def is_knocked_out(unit: Unit, slot: int) -> bool:
    return slot == 0 and 2 in unit.damage


def require_working(field: Battlefield, unit: Unit, gun: Gun) -> None:
    """Check the conditions for any attack, even one made out of turn."""
    if unit.carrier:
        raise Refusal("Passengers cannot fire.")
    if not unit.is_active:
        raise Refusal(f"{unit.name} is in no position to attack.")
    if unit.shaken:
        raise Refusal(f"{unit.name} is shaken, and cannot attack.")
    if gun.weapon.id == "hand-grenade" and unit.threw_grenade:
        raise Refusal(f"{unit.name} has thrown his grenade.")
    if is_knocked_out(unit, gun.slot):
        raise Refusal("Level-2 damage has put the main weapon out.")
    if unit.type == "tiger" and field.ground[unit.at].id == "river" and not gun.is_heavy:
        raise Refusal("In a river, a Tiger IV can fire only its heavy weapon.")


def require_ready(field: Battlefield, unit: Unit, gun: Gun) -> None:
    require_working(field, unit, gun)
    if unit.turn.grounded:
        raise Refusal(f"{unit.name} came down in rough ground, and cannot attack this turn.")
    if unit.type == "gunner" and unit.has_moved:
        raise Refusal("A Gunner cannot move and fire in one turn.")
    if unit.turn.fired and not unit.is_vehicle:
        raise Refusal(f"{unit.name} has already attacked this turn.")
    if gun.slot in unit.turn.fired:
        raise Refusal("That weapon has already fired this turn.")


def require_range(unit: Unit, gun: Gun, hex: Hex) -> None:
    range = distance(unit.at, hex)
    if range > gun.reach:
        raise Refusal(f"The range is {range}, and the {gun.weapon.name} reaches {gun.reach}.")
    if range < gun.weapon.nearest:
        least = gun.weapon.nearest
        raise Refusal(f"The range is {range}, and the {gun.weapon.name} needs at least {least}.")


def require_line(field: Battlefield, unit: Unit, gun: Gun, hex: Hex) -> None:
    if not covers(unit, gun.mount.arc, hex):
        raise Refusal(f"{hex} is outside this weapon's arc: {gun.mount.arc}.")
    if not field.ground.sees(unit.at, hex):
        raise Refusal(f"There is no line of sight to {hex}.")


def covers(unit: Unit, arc: Arc, hex: Hex) -> bool:
    if arc == "all round":
        return True
    if arc in ("left", "right"):
        side = rightward(unit.at, unit.facing, hex)
        return side >= 0 if arc == "right" else side <= 0
    return any((unit.facing + turn) % 6 in wedges(unit.at, hex) for turn in WEDGES_COVERED[arc])
