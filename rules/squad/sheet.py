"""A Squad Moves character: a soldier or, among the GM's own, an alien or a civilian."""

from collections.abc import Mapping
from typing import Annotated, Literal, Self

from pydantic import Field, JsonValue, model_validator

from rules.common.characters.character import DEAD, Badge, Character, controlled
from rules.engine import Entities, Id, Line, Name, NotAllowed, NotFound, Value, View
from rules.squad.tables.ladder import DamageDie, Threshold
from rules.squad.tables.playbook import BASIC_CLASS

Condition = Literal["standing", "last_stand", "down", "needs_extraction", "dying", "dead"]

MOST_WEAPONS = 12
UNSEEN = "something unseen"

Score = Annotated[int, Field(ge=-1, le=3)]
Ammo = Annotated[int, Field(ge=0, le=20)]

ABLE_TO_ACT: tuple[Condition, ...] = ("standing", "last_stand")
BADGES: Mapping[Condition, Badge] = {
    "last_stand": Badge(state="last_stand", label="Last stand", tone="stress"),
    "down": Badge(state="down", label="Down"),
    "needs_extraction": Badge(state="needs_extraction", label="Needs extraction"),
    "dying": Badge(state="dying", label="Dying"),
    "dead": DEAD,
}


class Weapon(Value):
    id: Id
    name: Name
    damage: DamageDie = "d6"
    melee: bool = Field(default=False, title="For close quarters")
    max_ammo: Ammo | None = Field(default=None, title="Full ammo, if it takes any")
    spent: Ammo = Field(default=0, title="Ammo spent")
    """Storing ammo spent, not ammo left, means that a new capacity cannot overfill a weapon."""

    @property
    def ammo(self) -> int | None:
        return None if self.max_ammo is None else max(0, self.max_ammo - self.spent)


KNIFE = Weapon(id="knife", name="Knife", damage="d6", melee=True)
STANDARD_ISSUE = (Weapon(id="rifle", name="Rifle", damage="d8", max_ammo=3), KNIFE)

OWN_FIELDS = ("role", "aim", "will", "defense")
BODY_FIELDS = ("threshold", "max_threshold", "condition", "injuries", "weapons")


class Sheet(Character):
    public = (*Character.public, *OWN_FIELDS, *BODY_FIELDS, "soldier_class")
    editable = (*Character.editable, *OWN_FIELDS)
    gm_editable = (*Character.gm_editable, *BODY_FIELDS, "civilian", "damage")
    name_if_unseen = UNSEEN

    role: Line = Field(default="", title="In a few words")
    soldier_class: Id = BASIC_CLASS
    aim: Score = Field(default=2, title="AIM")
    will: Score = Field(default=1, title="WILL")
    defense: Score = Field(default=0, title="DEF")
    threshold: int = Field(default=10, ge=0, title="Damage Threshold now")
    max_threshold: Threshold = Field(default=10, title="Maximum Damage Threshold")
    condition: Condition = "standing"
    injuries: Annotated[tuple[Line, ...], Field(max_length=100)] = ()
    weapons: Annotated[tuple[Weapon, ...], Field(max_length=MOST_WEAPONS)] = STANDARD_ISSUE

    civilian: bool = Field(default=False, title="A civilian, not an alien")
    damage: DamageDie = "d6"
    """The damage that an alien or a civilian deals."""
    in_scene: bool = False
    """Whether the squad can see one of the GM's characters who is not on a map."""

    @model_validator(mode="after")
    def _validate(self) -> Self:
        if self.threshold > self.max_threshold:
            raise ValueError(f"would put the Damage Threshold above {self.max_threshold}")
        if self.threshold and not self.is_up:
            raise ValueError(f"character cannot be healed ({BADGES[self.condition].label.lower()})")
        if self.npc and self.condition not in ("standing", "dead"):
            raise ValueError("is one of the GM's characters, who are either standing or dead")
        if len({weapon.id for weapon in self.weapons}) < len(self.weapons):
            raise ValueError("gives two weapons the same id")
        return self

    @property
    def subtitle(self) -> str:
        return self.role

    @property
    def stats(self) -> Mapping[str, int]:
        return {"aim": self.aim, "will": self.will, "def": self.defense}

    @property
    def badges(self) -> tuple[Badge, ...]:
        return (BADGES[self.condition],) if self.condition in BADGES else ()

    @property
    def why_helpless(self) -> str:
        return "" if self.is_up else "is dead" if self.is_dead else "is incapacitated"

    @property
    def is_up(self) -> bool:
        return self.condition in ABLE_TO_ACT

    @property
    def is_creature(self) -> bool:
        return self.npc and not self.civilian

    @property
    def is_dead(self) -> bool:
        return self.condition == "dead"

    @property
    def is_alien(self) -> bool:
        return self.npc and not self.civilian

    def weapon(self, id: str) -> Weapon:
        for weapon in self.weapons:
            if weapon.id == id:
                return weapon
        raise NotFound(f"{self.name} has no such weapon.")

    def with_weapon(self, changed: Weapon) -> Self:
        return self.but(weapons=[changed if w.id == changed.id else w for w in self.weapons])

    def edited(self, changes: Mapping[str, JsonValue]) -> Self:
        """Keep the Damage Threshold and the condition consistent when only one is edited."""
        if "threshold" in changes:
            may_rise = self.npc or self.condition == "down"
            rises: dict[str, JsonValue] = {"condition": "standing"}
            return super().edited(
                {**(rises if may_rise and changes["threshold"] else {}), **changes}
            )
        sheet = super().edited({**changes, "threshold": 0})
        if not sheet.is_up:
            return sheet
        wounds = self.max_threshold - self.threshold if self.is_up else 0
        return sheet.but(threshold=max(1, sheet.max_threshold - wounds))


def soldiers(entities: Entities) -> list[Sheet]:
    return _by_name(entities, npc=False)


def npcs(entities: Entities) -> list[Sheet]:
    """The aliens and civilians. A player's view holds none of them."""
    return _by_name(entities, npc=True)


def own_soldier(view: View, character: str) -> Sheet:
    """A soldier whom this seat may act for."""
    sheet = controlled(view, Sheet, character)
    if sheet.npc:
        raise NotAllowed("That is for soldiers. Aliens and civilians never roll.")
    return sheet


def _by_name(entities: Entities, *, npc: bool) -> list[Sheet]:
    found = (sheet for sheet in entities.all(Sheet) if sheet.npc == npc)
    return sorted(found, key=lambda sheet: sheet.name.casefold())
