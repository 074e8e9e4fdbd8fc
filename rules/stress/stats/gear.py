"""What a character carries: gear, and the four consumables."""

from typing import Annotated, Literal, get_args

from pydantic import Field

from rules.common.wording import title_of
from rules.engine import Id, Name, Real, Value
from rules.stress.stats.skills import Band, Level, Rating, Skill

Supply = Literal["air", "water", "food", "power"]
SUPPLIES: tuple[Supply, ...] = get_args(Supply)

MOST_GEAR = 50

Small = Annotated[int, Field(ge=0, le=20)]


class Supplies(Value):
    """A consumable has a rating only while it is scarce."""

    air: Rating | None = None
    water: Rating | None = None
    food: Rating | None = None
    power: Rating | None = None

    def of(self, supply: Supply) -> int | None:
        rating: int | None = getattr(self, supply)
        return rating


class GearStats(Value):
    """What a piece of gear is, whether in the catalogue or in someone's hands."""

    skill: Skill | None = Field(default=None, title="Helps with")
    bonus: Level = Field(default=0, title="Bonus dice")
    weight: Real = Field(default=1, ge=0, le=99)
    power: Rating | None = Field(default=None, title="Own power, if any")
    powered: bool = Field(default=False, title="Else runs on its owner's power")
    damage: Small = Field(default=0, title="Damage, if a weapon")
    reach: Band = Field(default="short", title="Longest range")
    full_auto: bool = False
    piercing: bool = Field(default=False, title="Pierces armor")
    reloads: Small = 0
    armor: Small = Field(default=0, title="Armor, while worn")
    tracker: bool = Field(default=False, title="Is a motion tracker")
    calms: Small = Field(default=0, title="Stress removed, if a drug")

    @property
    def uses_power(self) -> bool:
        return self.powered or self.power is not None

    @property
    def is_gun(self) -> bool:
        return self.damage > 0 and self.skill == "ranged_combat"

    @property
    def traits(self) -> str:
        facts = (
            self.skill and self.bonus and f"+{self.bonus} {title_of(self.skill)}",
            self.damage and f"damage {self.damage}",
            self.is_gun and f"{self.reach} range",
            self.full_auto and "full auto",
            self.piercing and "piercing",
            self.is_gun and f"reloads {self.reloads}",
            self.armor and f"armor {self.armor}",
            self.tracker and "tracks motion",
            self.calms and f"−{self.calms} stress",
            self.uses_power and ("uses power" if self.power is None else f"power {self.power}"),
            f"weight {self.weight:g}",
        )
        return " · ".join(str(fact) for fact in facts if fact)


class Gear(GearStats):
    id: Id
    name: Name
    in_hand: bool = False
    """Held or worn, so that it joins a roll without being asked for."""
    dropped: bool = False
    empty: bool = Field(default=False, title="The magazine is empty")
