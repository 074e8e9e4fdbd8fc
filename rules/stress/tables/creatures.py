"""Creatures and their attacks. Players see neither table."""

import math
from collections.abc import Mapping

from pydantic import Field

from rules.common.tables.table import Row, RuleTable
from rules.engine import Choice, Id, Text, Value, View
from rules.stress.stats.skills import Size
from rules.stress.stats.states import Dice
from rules.stress.tables.injuries import InjuryTable

ATTACK_DICE = (6, 8, 10, 12, 20)
MOST_ATTACKS = ATTACK_DICE[-1]


class Species(Row):
    text: Text = ""
    speed: int = Field(ge=1, le=5)
    health: int = Field(ge=1, le=99)
    armor: Dice
    mobility: Dice
    observation: Dice
    size: Size = "human"

    @property
    def summary(self) -> str:
        return (
            f"{self.text} Speed {self.speed}, Health {self.health}, armor {self.armor}, "
            f"Mobility {self.mobility}, Observation {self.observation}."
        )


class CreatureTable(RuleTable[Species]):
    kind = "creature_table"
    title = "Creatures"
    secret = True


class Riders(Value):
    """What an attack does besides damage, if it hits."""

    stress: int = Field(default=0, ge=0, le=9, title="Extra stress")
    panic: bool = Field(default=False, title="Calls for a panic roll")
    grab: bool = Field(default=False, title="Holds the victim fast")
    topples: bool = Field(default=False, title="Knocks the victim down")
    injury: Id | None = Field(default=None, title="If it wounds, gives the injury")


class CreatureAttack(Riders, Row):
    species: Id = Field(title="Creature")
    least: int = Field(ge=1, le=MOST_ATTACKS, title="From roll")
    text: Text = ""
    dice: Dice = Field(default=0, title="Dice (none: it always hits)")
    damage: Dice = 0
    piercing: bool = Field(default=False, title="Pierces armor")

    @property
    def key(self) -> str:
        return f"{self.species} {self.least}"

    @property
    def summary(self) -> str:
        facts = (
            self.dice and f"{self.dice} dice, damage {self.damage}",
            self.piercing and "piercing",
            self.stress and f"+{self.stress} stress",
            self.panic and "a panic roll",
            self.grab and "holds fast",
            self.topples and "knocks down",
            self.injury and "a set injury",
        )
        return f"{self.text} ({'; '.join(str(fact) for fact in facts if fact) or 'no harm'})"


class AttackTable(RuleTable[CreatureAttack]):
    kind = "attack_table"
    title = "Creature attacks"
    secret = True
    # Version 1 had faces only up to 6, which still mean the same.
    upgrades = (lambda data: data,)

    def of(self, species: str) -> list[CreatureAttack]:
        return sorted((row for row in self.rows if row.species == species), key=lambda r: r.least)

    def column_choices(self, view: View) -> Mapping[str, tuple[Choice, ...]]:
        return {"species": view.the(CreatureTable).choices, "injury": view.the(InjuryTable).choices}


def die_for(highest: int) -> int:
    """The sides of the smallest die that reaches a creature's last attack."""
    return next(sides for sides in ATTACK_DICE if sides >= highest)


def spread(count: int) -> list[int]:
    """The lowest face for each of this many attacks, so that they share a die evenly."""
    return [math.ceil(place * die_for(count) / count) + 1 for place in range(count)]


CREATURES = (
    Species(
        id="tallyman",
        name="The Tallyman",
        text=(
            "Long, grey and jointed like a folding rule. It is blind, hunts by vibration, and "
            "taps once for each thing it can feel moving. It takes one victim, and withdraws."
        ),
        speed=2,
        health=8,
        armor=6,
        mobility=8,
        observation=6,
        size="large",
    ),
    Species(
        id="counted",
        name="One of the Counted",
        text="A dead crewman, furred with ore dust, which walks him about on his old errands.",
        speed=1,
        health=4,
        armor=2,
        mobility=2,
        observation=3,
    ),
    Species(
        id="clinker",
        name="Clinker swarm",
        text="Gravel that pours uphill, toward warmth and current. Too small for a tracker.",
        speed=1,
        health=3,
        armor=0,
        mobility=6,
        observation=2,
        size="small",
    ),
)


def _attacks(species: str, *rows: tuple[str, str, Mapping[str, object]]) -> list[CreatureAttack]:
    return [
        CreatureAttack.model_validate(
            {"id": f"{species}-{face}", "species": species, "least": face}
            | {"name": name, "text": text, **effect}
        )
        for face, (name, text, effect) in enumerate(rows, 1)
    ]


ATTACKS = (
    *_attacks(
        "tallyman",
        ("Count", "It taps once on your faceplate, gently.", {"stress": 1, "panic": True}),
        ("Sweep", "A limb unfolds along the floor.", {"dice": 8, "damage": 1, "topples": True}),
        ("Measure", "It lays itself against you, joint by joint.", {"dice": 8, "grab": True}),
        ("Score", "One straight stroke, like those on the wall.", {"dice": 7, "damage": 2}),
        ("Fold", "It bends you where it would bend.", {"dice": 6, "damage": 1, "injury": "d34"}),
        ("Strike through", "The fifth mark.", {"dice": 7, "damage": 3, "piercing": True}),
    ),
    *_attacks(
        "counted",
        ("Report", "It gives its name and watch, in a dry voice.", {"stress": 1}),
        ("Shoulder past", "You are between it and its work.", {"dice": 5, "topples": True}),
        ("Handshake", "It does not let go.", {"dice": 5, "grab": True, "stress": 1}),
        ("Spanner", "It mends you.", {"dice": 5, "damage": 1}),
        ("Cough", "Grey dust fills your filters.", {"dice": 4, "damage": 1, "panic": True}),
        ("Stow", "It tries to fit you into a locker.", {"dice": 6, "damage": 2}),
    ),
    *_attacks(
        "clinker",
        ("Patter", "It rains upward, all over your suit.", {"stress": 1}),
        ("Underfoot", "The floor rolls.", {"dice": 6, "topples": True}),
        ("Seize the joints", "Your suit sets like plaster.", {"dice": 5, "grab": True}),
        ("Scour", "It sands at your seams.", {"dice": 5, "damage": 1}),
        ("Find a way in", "Something trickles down your back.", {"dice": 4, "panic": True}),
        ("Bore", "It all goes for one spot.", {"dice": 5, "damage": 1, "piercing": True}),
    ),
)
