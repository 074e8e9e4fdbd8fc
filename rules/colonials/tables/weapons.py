"""The weapons table."""

from collections.abc import Mapping
from typing import Literal

from pydantic import Field

from rules.common.tables.table import Row, RuleTable
from rules.common.wording import counted

WeaponId = Literal[
    "hand-grenade",
    "gauss-pistol",
    "monomol-sword",
    "shock-glove",
    "shield",
    "gauss-rifle",
    "gauss-smg",
    "grenade-launcher",
    "laser-rifle",
    "flame-thrower",
    "over-under",
    "autogun",
    "rpg",
    "scatterpack",
    "gauss-cannon",
    "laser-cannon",
    "missile-launcher",
]
Size = Literal["grenade", "hand", "light", "medium", "heavy"]

OF_SIZE: Mapping[Size, tuple[WeaponId, ...]] = {
    "grenade": ("hand-grenade",),
    "hand": ("gauss-pistol", "monomol-sword", "shock-glove", "shield"),
    "light": ("gauss-rifle", "gauss-smg", "grenade-launcher", "laser-rifle"),
    "medium": ("autogun", "flame-thrower", "over-under", "rpg"),
    "heavy": ("gauss-cannon", "scatterpack", "laser-cannon", "missile-launcher"),
}
SIZE_OF: Mapping[str, Size] = {id: size for size, ids in OF_SIZE.items() for id in ids}
FRAG = ("hand-grenade", "grenade-launcher", "scatterpack")
MELEE = ("monomol-sword", "shock-glove", "shield")
LASERS = ("laser-rifle", "laser-cannon")
SHIELD_ARMOR = 3


class WeaponRow(Row):
    cost: int = Field(ge=0, le=999)
    aim: int = Field(default=4, ge=1, le=9, title="Hits on")
    short: int = Field(default=1, ge=0, le=200, title="Short range")
    """Beyond this it needs one more to hit."""
    reach: int = Field(default=1, ge=0, le=200, title="Longest range")
    nearest: int = Field(default=0, ge=0, le=200, title="Shortest range")
    power: int = Field(default=0, ge=0, le=20)
    fade: int = Field(default=0, ge=0, le=200, title="Loses 1 power every so many hexes")
    most_armor: int = Field(default=20, ge=0, le=20, title="Most armor it can pierce")
    shots: int = Field(default=1, ge=0, le=6)

    def power_at(self, range: int) -> int:
        return max(0, self.power - range // self.fade) if self.fade else self.power

    @property
    def summary(self) -> str:
        cost = counted(self.cost, "point")
        if not self.shots:
            return f"{cost}. No attack."
        nearest = f"{self.nearest}–" if self.nearest else ""
        notes = (
            f"{cost}. Range {nearest}{self.reach}, hits on {self.aim}+",
            f" ({self.aim + 1}+ beyond {self.short})" if self.short < self.reach else "",
            f", power {self.power}",
            f" less 1 every {self.fade} hexes" if self.fade else "",
            f", {self.shots} shots" if self.shots > 1 else "",
            f", up to armor {self.most_armor}" if self.most_armor < 20 else "",
            ", frag" if self.id in FRAG else "",
        )
        return "".join(notes) + "."


class WeaponTable(RuleTable[WeaponRow]):
    kind = "weapon_table"
    title = "Weapons"
    fixed = True


def _weapon(id: str, name: str, **columns: int) -> WeaponRow:
    return WeaponRow.model_validate({"id": id, "name": name, **columns})


WEAPONS = (
    _weapon("hand-grenade", "Hand Grenade", cost=1, aim=3, short=2, reach=3, power=2),
    _weapon("gauss-pistol", "Gauss Pistol", cost=1, aim=4, short=2, reach=4, power=0),
    _weapon("monomol-sword", "Monomol Sword", cost=2, aim=3, power=5),
    _weapon("shock-glove", "Shock Glove", cost=1, aim=3, power=3),
    _weapon("shield", "Shield", cost=2, shots=0),
    _weapon("gauss-rifle", "Gauss Rifle", cost=2, aim=3, short=5, reach=10, power=1),
    _weapon("gauss-smg", "Gauss SMG", cost=2, aim=4, short=3, reach=6, power=1, shots=2),
    _weapon("grenade-launcher", "Grenade Launcher", cost=3, aim=4, short=4, reach=8, power=2),
    _weapon("laser-rifle", "Laser Rifle", cost=6, aim=3, short=12, reach=12, power=4, fade=2),
    _weapon(
        "flame-thrower", "Flame-Thrower", cost=3, aim=3, short=2, reach=2, power=5, most_armor=3
    ),
    _weapon("over-under", "Over/Under", cost=4, aim=3, short=5, reach=10, power=1),
    _weapon("autogun", "Autogun", cost=8, aim=3, short=5, reach=10, power=1, shots=3),
    _weapon("rpg", "RPG", cost=5, aim=4, short=4, reach=8, power=4),
    _weapon("scatterpack", "Scatterpack", cost=14, aim=4, short=8, reach=16, nearest=3, power=1),
    _weapon("gauss-cannon", "Gauss Cannon", cost=10, aim=3, short=8, reach=16, power=5),
    _weapon("laser-cannon", "Laser Cannon", cost=12, aim=2, short=14, reach=14, power=7, fade=3),
    _weapon("missile-launcher", "Missile Launcher", cost=9, aim=3, short=15, reach=30, power=6),
    _weapon("overrun", "Overrun", cost=0, aim=4, power=3),
)
