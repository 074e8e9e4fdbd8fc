"""Weapon cards: a grid of fire modes by range band."""

import re
from collections.abc import Mapping
from functools import partial
from typing import Annotated, Literal, Self, get_args

from pydantic import AfterValidator, Field, model_validator

from rules.common.tables.table import Row, RuleTable
from rules.engine import Line

Band = Literal["CQB", "100 m", "300 m", "600 m", "1000 m", "2000 m"]
Mode = Literal["aimed", "burst", "snap", "full_auto", "rake"]
DamageType = Literal["kinetic", "heat", "burn", "shrapnel"]
WeaponSkill = Literal["pistols", "rifles", "heavy_weapons", "energy_weapons"]
CardLine = Literal[Mode, "beaten_zone", "locations"]

BANDS: tuple[Band, ...] = get_args(Band)
MODES: tuple[Mode, ...] = get_args(Mode)
DAMAGE_TYPES: tuple[DamageType, ...] = get_args(DamageType)
FAR_EDGE: Mapping[Band, int] = dict(zip(BANDS, (25, 100, 300, 600, 1000, 2000), strict=True))
MODE_NAMES: Mapping[Mode, str] = {mode: mode.replace("_", "-") for mode in MODES}
AUTOMATIC: tuple[Mode, ...] = ("full_auto", "rake")
NEEDS_AIM: tuple[Mode, ...] = ("aimed", "burst")
BLANK = "-"


def band_at(metres: float) -> Band | None:
    return next((band for band in BANDS if metres <= FAR_EDGE[band]), None)


def span_of(faces: range) -> str:
    """As in "1–3"."""
    return "–".join(map(str, dict.fromkeys((faces[0], faces[-1])))) if faces else "nothing"


def _normalised(text: str, most: int) -> str:
    cells = re.sub("[–—−]", BLANK, text).replace(",", " ").split()
    if len(cells) > len(BANDS):
        raise ValueError(f"has more numbers than the {len(BANDS)} range bands")
    for cell in cells:
        if cell != BLANK and not (cell.isascii() and cell.isdigit() and 1 <= int(cell) <= most):
            raise ValueError(f"takes a number from 1 to {most} for each band, or - for a blank")
    return " ".join(cells).rstrip(f"{BLANK} ")


# One line of a card is text, such as "5 4 3", so that the card stays flat like any table row.
ToHit = Annotated[Line, AfterValidator(partial(_normalised, most=7))]
HitsOn = Annotated[Line, AfterValidator(partial(_normalised, most=6))]
Widths = Annotated[Line, AfterValidator(partial(_normalised, most=50))]


class Weapon(Row):
    aimed: ToHit = Field(default="", title="Aimed to-hit at CQB, 100, 300, 600, 1000, 2000 m")
    burst: ToHit = Field(default="", title="Burst to-hit, by band")
    snap: ToHit = Field(default="", title="Snap to-hit, by band")
    full_auto: HitsOn = Field(default="", title="Full-auto hits on this or more, by band")
    rake: HitsOn = Field(default="", title="Rake hits on this or more, by band")
    beaten_zone: Widths = Field(default="", title="Beaten zone in metres, by band")
    locations: HitsOn = Field(default="", title="Locations per hit, by band (1 if blank)")
    shots: int = Field(default=1, ge=1, le=10, title="Shots, aimed or snap")
    burst_size: int = Field(default=3, ge=1, le=10)
    rate_of_fire: int = Field(default=1, ge=1, le=30)
    magazine: int = Field(ge=1, le=999)
    penetration: int = Field(ge=0, le=30)
    damage: int = Field(ge=0, le=30)
    damage_type: DamageType = "kinetic"
    skill: WeaponSkill = "rifles"
    two_handed: bool = Field(default=True, title="Two-handed")
    scoped: bool = False
    energy: bool = Field(default=False, title="Energy weapon")

    @model_validator(mode="after")
    def _validate_modes(self) -> Self:
        if self.rake and not self.energy:
            raise ValueError("card is not an energy weapon, so it cannot rake")
        for mode in AUTOMATIC:
            for band in BANDS:
                if self.cell(mode, band) and not self.cell("beaten_zone", band):
                    raise ValueError(f"card needs a beaten zone at {band} for {MODE_NAMES[mode]}")
        return self

    @property
    def modes(self) -> tuple[Mode, ...]:
        return tuple(mode for mode in MODES if getattr(self, mode))

    @property
    def weight(self) -> int:
        """The strength that it takes to carry, and to fire on the move."""
        if self.skill == "heavy_weapons":
            return 4
        return 2 if self.two_handed else 1

    @property
    def effect(self) -> str:
        return f"{self.damage} {self.damage_type} damage, penetration {self.penetration}"

    @property
    def summary(self) -> str:
        lines = [f"{MODE_NAMES[mode].capitalize()} {getattr(self, mode)}." for mode in self.modes]
        return " ".join((f"{self.effect}. Magazine {self.magazine}.", *lines))

    def cell(self, line: CardLine, band: Band) -> int | None:
        cell = dict(zip(BANDS, getattr(self, line).split(), strict=False)).get(band, BLANK)
        return None if cell == BLANK else int(cell)

    def reach(self, mode: Mode) -> int:
        """The longest range at which a mode can be fired, or 0 if the weapon lacks that mode."""
        return max((FAR_EDGE[band] for band in BANDS if self.cell(mode, band)), default=0)

    def dice(self, mode: Mode) -> int:
        """One die for each shot fired, and one round for each die."""
        if mode in AUTOMATIC:
            return self.rate_of_fire
        return self.burst_size if mode == "burst" else self.shots


class Weapons(RuleTable[Weapon]):
    kind = "weapon_table"
    title = "Weapon cards"


HOUSE_WEAPONS = (
    Weapon(
        id="pistol",
        name="Pistol",
        aimed="4 2",
        snap="3 1",
        magazine=12,
        penetration=2,
        damage=4,
        skill="pistols",
        two_handed=False,
    ),
    Weapon(
        id="rifle",
        name="Rifle",
        aimed="5 4 3 2",
        burst="4 3 2",
        snap="3 2 1",
        full_auto="6 6",
        beaten_zone="2 3",
        rate_of_fire=6,
        magazine=24,
        penetration=3,
        damage=5,
    ),
    Weapon(
        id="shotgun",
        name="Shotgun",
        aimed="5 3",
        snap="5 2",
        locations="3",
        magazine=6,
        penetration=1,
        damage=4,
    ),
    Weapon(
        id="sniper-system",
        name="Sniper system",
        aimed="5 5 5 4 4 3",
        snap="2 1",
        magazine=5,
        penetration=6,
        damage=8,
        scoped=True,
    ),
    Weapon(
        id="machine-gun",
        name="Machine gun",
        burst="4 4 3 2 1",
        snap="2 2 1",
        full_auto="5 6 6 6",
        beaten_zone="3 4 6 10",
        rate_of_fire=10,
        magazine=50,
        penetration=4,
        damage=5,
        skill="heavy_weapons",
    ),
    Weapon(
        id="beam-carbine",
        name="Beam carbine",
        aimed="5 4 4 2",
        snap="3 3 2",
        rake="5 6 6",
        beaten_zone="2 3 4",
        rate_of_fire=6,
        magazine=18,
        penetration=2,
        damage=5,
        damage_type="heat",
        skill="energy_weapons",
        energy=True,
    ),
    Weapon(
        id="flamer",
        name="Flamer",
        snap="4",
        full_auto="4",
        beaten_zone="4",
        locations="2",
        rate_of_fire=4,
        magazine=12,
        penetration=0,
        damage=4,
        damage_type="burn",
        skill="heavy_weapons",
    ),
    Weapon(
        id="frag-launcher",
        name="Fragmentation launcher",
        aimed="5 4 3",
        snap="3 2",
        locations="5 5 5",
        magazine=2,
        penetration=0,
        damage=3,
        damage_type="shrapnel",
        skill="heavy_weapons",
    ),
)
