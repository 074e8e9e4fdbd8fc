"""The soldiers table, and what experience does to a man."""

from typing import Literal

from pydantic import Field

from rules.common.tables.table import Row, RuleTable

TeamType = Literal["trooper", "gunner", "ranger", "seal", "paratroop"]
HeroType = Literal["marcinko", "edson", "ridgway"]
SoldierType = Literal[TeamType, "medic", "mechanic", "sergeant", "lieutenant", HeroType]
Experience = Literal["green", "regular", "veteran"]

TEAM_SIZE = 4
RANGERS = ("ranger", "edson")
SEALS = ("seal", "marcinko")
PARATROOPS = ("paratroop", "ridgway")
SPECIALISTS = ("medic", "mechanic")


class SoldierRow(Row):
    cost: int = Field(ge=0, le=999)
    speed: int = Field(default=4, ge=0, le=20)
    armor: int = Field(default=2, ge=0, le=20)
    toughness: int = Field(default=3, ge=0, le=20)
    morale: int = Field(default=1, ge=-9, le=9)
    leadership: int = Field(default=0, ge=0, le=9, title="Morale given to troops nearby")
    radius: int = Field(default=0, ge=0, le=20, title="Leads within")

    @property
    def summary(self) -> str:
        leads = f" Gives +{self.leadership} within {self.radius} hexes." if self.leadership else ""
        return (
            f"{self.cost} points. Speed {self.speed}, armor {self.armor}, "
            f"toughness {self.toughness}, morale {self.morale:+}.{leads}"
        )


class SoldierTable(RuleTable[SoldierRow]):
    kind = "soldier_table"
    title = "Soldiers"
    fixed = True


class ExperienceRow(Row):
    cost: int = Field(ge=-99, le=99, title="Cost for each man")
    aim: int = Field(ge=-3, le=3)
    morale: int = Field(ge=-9, le=9)

    @property
    def summary(self) -> str:
        return f"{self.cost:+} points a man, {self.aim:+} aim, {self.morale:+} morale."


class ExperienceTable(RuleTable[ExperienceRow]):
    kind = "experience_table"
    title = "Experience"
    fixed = True


SOLDIERS = (
    SoldierRow(id="trooper", name="Trooper", cost=5),
    SoldierRow(id="gunner", name="Gunner", cost=5, speed=2),
    SoldierRow(id="ranger", name="Ranger", cost=6, toughness=4, morale=2),
    SoldierRow(id="seal", name="Seal", cost=7, speed=5, armor=1, morale=2),
    SoldierRow(id="paratroop", name="Paratroop", cost=7, morale=2),
    SoldierRow(id="medic", name="Medic", cost=8),
    SoldierRow(id="mechanic", name="Mechanic", cost=5),
    SoldierRow(id="sergeant", name="Sergeant", cost=8, morale=2, leadership=1, radius=3),
    SoldierRow(id="lieutenant", name="Lieutenant", cost=12, morale=2, leadership=2, radius=5),
    SoldierRow(
        id="marcinko", name="CPO Marcinko", cost=16, speed=5, morale=2, leadership=1, radius=3
    ),
    SoldierRow(
        id="edson", name="Sgt Edson", cost=10, toughness=4, morale=2, leadership=1, radius=3
    ),
    SoldierRow(id="ridgway", name="Sgt Ridgway", cost=9, morale=2, leadership=1, radius=3),
)

EXPERIENCE = (
    ExperienceRow(id="green", name="Green", cost=-2, aim=-1, morale=-1),
    ExperienceRow(id="regular", name="Regular", cost=0, aim=0, morale=0),
    ExperienceRow(id="veteran", name="Veteran", cost=2, aim=1, morale=1),
)
