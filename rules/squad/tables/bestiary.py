"""The kinds of alien, which only the GM reads."""

from pydantic import Field

from rules.common.tables.table import Row, RuleTable
from rules.engine import Line, Text
from rules.squad.tables.ladder import DamageDie, Threshold


class Species(Row):
    threshold: Threshold = Field(title="Damage Threshold")
    damage: DamageDie
    look: Line = Field(default="", title="In a few words")
    habits: Text = ""

    @property
    def summary(self) -> str:
        return f"Threshold {self.threshold}, {self.damage} damage. {self.habits}"


class Bestiary(RuleTable[Species]):
    kind = "alien_table"
    title = "Aliens"
    secret = True


SPECIES = (
    Species(
        id="crawler",
        name="Crawler",
        threshold=4,
        damage="d4",
        look="Dog-sized, all legs",
        habits="Comes in pairs, and goes for whoever is unarmed or already down.",
    ),
    Species(
        id="stalker",
        name="Stalker",
        threshold=9,
        damage="d8",
        look="Tall, thin and hard to look at",
        habits="Mimics voices that it has heard. Crosses open ground only at a sprint.",
    ),
    Species(
        id="dredger",
        name="Dredger",
        threshold=18,
        damage="d10",
        look="A plated bulk that drinks",
        habits="Slow, and deaf to everything but machinery. Never bothers to open a door.",
    ),
)
