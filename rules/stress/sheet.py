"""A Stress Dice character."""

from collections.abc import Mapping
from typing import Annotated, Literal, Self, get_args

from pydantic import Field, JsonValue, model_validator

from rules.common.characters.character import Badge, Character
from rules.engine.refusals import NotFound
from rules.engine.values import Id, Line, Name, Value

Attribute = Literal["strength", "agility", "wits", "empathy"]
Skill = Literal[
    "heavy_machinery", "stamina", "close_combat",
    "mobility", "piloting", "ranged_combat",
    "observation", "comtech", "survival",
    "manipulation", "medical_aid", "command",
]  # fmt: skip
Supply = Literal["air", "water", "food", "power"]

SKILLS_OF: Mapping[Attribute, tuple[Skill, ...]] = {
    "strength": ("heavy_machinery", "stamina", "close_combat"),
    "agility": ("mobility", "piloting", "ranged_combat"),
    "wits": ("observation", "comtech", "survival"),
    "empathy": ("manipulation", "medical_aid", "command"),
}
ATTRIBUTE_OF = {skill: attribute for attribute, skills in SKILLS_OF.items() for skill in skills}
SUPPLIES: tuple[Supply, ...] = get_args(Supply)

MOST_STRESS = 99
MOST_GEAR = 50

Score = Annotated[int, Field(ge=1, le=5)]
Level = Annotated[int, Field(ge=0, le=5)]
Rating = Annotated[int, Field(ge=0, le=99)]


class Attributes(Value):
    strength: Score = 2
    agility: Score = 2
    wits: Score = 2
    empathy: Score = 2


class Skills(Value):
    heavy_machinery: Level = 0
    stamina: Level = 0
    close_combat: Level = 0
    mobility: Level = 0
    piloting: Level = 0
    ranged_combat: Level = 0
    observation: Level = 0
    comtech: Level = 0
    survival: Level = 0
    manipulation: Level = 0
    medical_aid: Level = 0
    command: Level = 0


class Supplies(Value):
    """A consumable has a rating only while it is scarce."""

    air: Rating | None = None
    water: Rating | None = None
    food: Rating | None = None
    power: Rating | None = None

    def of(self, supply: Supply) -> int | None:
        rating: int | None = getattr(self, supply)
        return rating


class Gear(Value):
    id: Id
    name: Name
    skill: Skill | None = None
    bonus: Level = 0
    in_hand: bool = False
    """Whether its bonus joins a roll without being asked for."""
    powered: bool = False
    power: Rating | None = None
    """Its own rating. A powered item without one draws on its owner's power."""
    dropped: bool = False

    @property
    def uses_power(self) -> bool:
        return self.powered or self.power is not None


class Panic(Value):
    """A lasting effect, copied from the panic table so that editing the table leaves it be."""

    total: int
    name: str
    effect: str
    lasts: str
    agility_penalty: int = 0
    helpless: bool = False


OPEN_FIELDS = (
    *("role", "attributes", "skills", "health", "stress"),
    *("armor", "panic_modifier", "signature_item", "gear", "supplies"),
)


class Sheet(Character):
    public = (*Character.public, *OPEN_FIELDS, "story_points", "panic")
    editable = (*Character.editable, *OPEN_FIELDS)
    gm_editable = (*Character.gm_editable, "story_points")

    role: Line = ""
    attributes: Attributes = Attributes()
    skills: Skills = Skills()
    health: Annotated[int, Field(ge=0)] = 2
    stress: Annotated[int, Field(ge=0, le=MOST_STRESS)] = 0
    story_points: Annotated[int, Field(ge=0, le=3)] = 0
    armor: Annotated[int, Field(ge=0, le=20)] = 0
    panic_modifier: Annotated[int, Field(ge=-5, le=5)] = 0
    """Added to panic totals, as by a talent. It never changes a pool."""
    signature_item: Line = ""
    gear: Annotated[tuple[Gear, ...], Field(max_length=MOST_GEAR)] = ()
    supplies: Supplies = Supplies()
    panic: Panic | None = None

    @model_validator(mode="after")
    def _holds_together(self) -> Self:
        if self.health > self.attributes.strength:
            raise ValueError(f"would put Health above Strength ({self.attributes.strength})")
        if self.npc and self.stress:
            raise ValueError("is one of the GM's characters, who have no stress")
        if len({item.id for item in self.gear}) < len(self.gear):
            raise ValueError("gives two pieces of gear the same id")
        return self

    @property
    def subtitle(self) -> str:
        return self.role

    @property
    def why_immobile(self) -> str:
        return (
            "is helpless until the panic is stopped" if self.panic and self.panic.helpless else ""
        )

    @property
    def badges(self) -> tuple[Badge, ...]:
        return (Badge(label=f"Panic: {self.panic.name}", icon="zap"),) if self.panic else ()

    def score(self, attribute: Attribute) -> int:
        score: int = getattr(self.attributes, attribute)
        return score

    def level(self, skill: Skill) -> int:
        level: int = getattr(self.skills, skill)
        return level

    def item(self, id: str) -> Gear:
        for item in self.gear:
            if item.id == id:
                return item
        raise NotFound(f"{self.name} has no such gear.")

    def with_item(self, changed: Gear) -> Self:
        return self.but(gear=[changed if item.id == changed.id else item for item in self.gear])

    def edited(self, changes: Mapping[str, JsonValue]) -> Self:
        """Health follows Strength up and down, so a wound stays the same wound."""
        if "health" in changes:
            return super().edited(changes)
        sheet = super().edited({**changes, "health": 0})
        wounds = self.attributes.strength - self.health
        return sheet.but(health=max(0, sheet.attributes.strength - wounds))
