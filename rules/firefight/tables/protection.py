"""Armor, which is worn on one location, and cover, which hides several."""

from typing import Annotated, get_args

from pydantic import Field

from rules.common.tables.table import Row, RuleTable
from rules.common.wording import listed, spaced
from rules.firefight.tables.locations import FLANK, MIRROR, Cover, Hand, Spot
from rules.firefight.tables.weapons import DAMAGE_TYPES, DamageType

Resistance = Annotated[int, Field(ge=0, le=30)]
SPOTS: tuple[Spot, ...] = get_args(Spot)


class Armor(Row):
    kinetic: Resistance
    heat: Resistance
    burn: Resistance
    shrapnel: Resistance

    @property
    def summary(self) -> str:
        return f"Resists {listed([f'{type} {self.against(type)}' for type in DAMAGE_TYPES])}."

    def against(self, type: DamageType) -> int:
        resistance: int = getattr(self, type)
        return resistance


class Armors(RuleTable[Armor]):
    kind = "armor_table"
    title = "Armor"


class CoverPreset(Row):
    hides: Annotated[tuple[Spot, ...], Field(max_length=len(SPOTS))]
    resistance: Resistance
    corner: bool = Field(default=False, title="A corner: mirrored when it stands on the left")

    @property
    def summary(self) -> str:
        hidden = listed([spaced(spot) for spot in self.hides]) or "nothing"
        mirrored = ", or the same on the left" if self.corner else ""
        return f"Hides {hidden}{mirrored}. Resistance {self.resistance}."

    def on_the(self, hand: Hand) -> Cover:
        """This cover for a target who has it on one side. Only a corner cares which."""
        mirrored = self.corner and hand == "left"
        return Cover(
            name=f"{self.name} on the {hand}" if self.corner else self.name,
            hides=tuple(MIRROR.get(spot, spot) for spot in self.hides) if mirrored else self.hides,
            resistance=self.resistance,
        )


class CoverPresets(RuleTable[CoverPreset]):
    kind = "cover_table"
    title = "Cover presets"

    @property
    def wall_end(self) -> CoverPreset | None:
        """The cover that the end of a solid wall gives."""
        return next((preset for preset in self.rows if preset.corner), None)


HOUSE_ARMOR = (
    Armor(id="weave", name="Ballistic weave", kinetic=3, heat=1, burn=1, shrapnel=2),
    Armor(id="helmet", name="Helmet", kinetic=5, heat=3, burn=2, shrapnel=3),
    Armor(id="plate", name="Hard plate", kinetic=7, heat=3, burn=2, shrapnel=4),
    Armor(id="ablative", name="Ablative shell", kinetic=2, heat=7, burn=3, shrapnel=1),
    Armor(id="fire-suit", name="Fire suit", kinetic=1, heat=3, burn=6, shrapnel=1),
)

HOUSE_COVER = (
    CoverPreset(
        id="low-wall", name="Low wall", hides=("right_leg", "left_leg", "lower_chest"), resistance=5
    ),
    CoverPreset(
        id="chest-high",
        name="Chest-high",
        hides=tuple(spot for spot in SPOTS if spot not in ("upper_chest", "head")),
        resistance=3,
    ),
    CoverPreset(id="corner", name="Corner", hides=FLANK["right"], resistance=6, corner=True),
    CoverPreset(id="full", name="Full cover", hides=SPOTS, resistance=2),
)
