"""A character is a core, which holds its mind and skills, in a skin, which is its body."""

from collections.abc import Collection, Mapping
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import Field, model_validator

from rules.common.characters.character import Badge, Character
from rules.common.sides.consent import require_right
from rules.common.sides.side import Side, insiders
from rules.engine import Audience, Id, Line, Name, Refusal, Value, View
from rules.firefight.fight import Fight, Pace, SideKey
from rules.firefight.tables.locations import LOCATIONS, Location
from rules.firefight.tables.weapons import Weapon, WeaponSkill

Skill = Literal[WeaponSkill, "sniper", "overwatch"]
StandingAnswer = Literal["ask", "always", "never"]
"""A standing answer to a question that would otherwise stop play."""

SKILLS: tuple[Skill, ...] = get_args(Skill)
ARC = 30
WIDER_ARC = 15
BUILD = {"head": 1, "chest": 5, "right_arm": 2, "left_arm": 2, "right_leg": 3, "left_leg": 3}
"""A location's hit points are this plus the skin's toughness."""
ALWAYS_OPEN = {"name", "colour", "portrait", "notes", "rerolls", "reactions"}

Stat = Annotated[int, Field(ge=1, le=6)]
Level = Annotated[int, Field(ge=0, le=3)]
Damage = Annotated[int, Field(ge=0, le=99)]


class Skills(Value):
    pistols: Level = 0
    rifles: Level = 0
    heavy_weapons: Level = 0
    energy_weapons: Level = 0
    sniper: Level = 0
    overwatch: Level = 0

    def of(self, skill: Skill) -> int:
        level: int = getattr(self, skill)
        return level


class Core(Value):
    cool: Stat = 3
    intuition: Stat = 3
    aptitude: Stat = 3
    """How many skills the core can hold."""
    skills: Skills = Skills()

    @model_validator(mode="after")
    def _validate_skills(self) -> Self:
        held = sum(self.skills.of(skill) > 0 for skill in SKILLS)
        if held > self.aptitude:
            raise ValueError(f"would have {held} skills, and its aptitude is {self.aptitude}")
        return self


class Wounds(Value):
    head: Damage = 0
    chest: Damage = 0
    right_arm: Damage = 0
    left_arm: Damage = 0
    right_leg: Damage = 0
    left_leg: Damage = 0


class Suit(Value):
    """The row of the armor table that each location wears."""

    head: Id | None = None
    chest: Id | None = None
    right_arm: Id | None = None
    left_arm: Id | None = None
    right_leg: Id | None = None
    left_leg: Id | None = None

    def on(self, location: Location) -> str | None:
        armor: str | None = getattr(self, location)
        return armor


class Skin(Value):
    name: Name = "Standard skin"
    strength: Stat = 3
    speed: Stat = 3
    toughness: Stat = 3
    cool_bonus: Level = 0
    intuition_bonus: Level = 0
    skill_bonuses: Skills = Skills()
    wounds: Wounds = Wounds()

    @property
    def is_down(self) -> bool:
        return not (self.left("head") and self.left("chest"))

    @property
    def is_lame(self) -> bool:
        return not (self.left("right_leg") and self.left("left_leg"))

    @property
    def working_arms(self) -> int:
        return bool(self.left("right_arm")) + bool(self.left("left_arm"))

    @property
    def has_wounded_arm(self) -> bool:
        return bool(self.wounds.right_arm or self.wounds.left_arm)

    @property
    def damage_taken(self) -> int:
        return sum(self.hit_points(location) - self.left(location) for location in LOCATIONS)

    def is_stopped_at(self, pace: Pace | None) -> bool:
        return self.is_down or (self.is_lame and pace != "crawl")

    def hit_points(self, location: Location) -> int:
        return BUILD[location] + self.toughness

    def left(self, location: Location) -> int:
        wounds: int = getattr(self.wounds, location)
        return max(0, self.hit_points(location) - wounds)

    def wounded(self, location: Location, damage: int) -> Self:
        wounds = self.hit_points(location) - max(0, self.left(location) - damage)
        return self.but(wounds=self.wounds.but(**{location: wounds}))


class Carried(Value):
    card: Id | None = Field(default=None, title="Weapon card")
    spent: int = Field(default=0, ge=0, le=999, title="Rounds fired since reloading")

    def rounds_in(self, weapon: Weapon) -> int:
        return max(0, weapon.magazine - self.spent)


OPEN_FIELDS = ("role", "core", "skin", "armor", "weapon", "sidearm", "rerolls", "reactions")


class Fighter(Character):
    public = (*Character.public, *OPEN_FIELDS, "side", "guarded")
    editable = (*Character.editable, *OPEN_FIELDS)
    gm_editable = (*Character.gm_editable, "side", "npc")

    role: Line = ""
    npc: bool = Field(default=False, title="Run by the GM, as all of Red are")
    side: SideKey = "blue"
    guarded: bool = False
    """Whether the sheet is its own side's secret, as it is in play by two sides."""
    core: Core = Core()
    skin: Skin = Skin()
    armor: Suit = Suit()
    weapon: Carried = Carried(card="rifle")
    """The weapon in hand."""
    sidearm: Carried = Carried(card="pistol")
    rerolls: StandingAnswer = Field(default="ask", title="Location re-rolls")
    reactions: StandingAnswer = Field(default="ask", title="Snaps at movers in my arc")

    @model_validator(mode="before")
    @classmethod
    def _red_is_the_gms(cls, fields: Any) -> Any:
        """With a GM, nobody else plays one of Red, since they would then see all of Red."""
        if not isinstance(fields, dict):
            return fields
        if fields.get("guarded") is True:
            return {**fields, "npc": False}
        if fields.get("side") == "red" or fields.get("npc") is True:
            return {**fields, "npc": True, "seat": None}
        return fields

    @property
    def fights_for(self) -> str | None:
        return self.side if self.guarded else None

    @property
    def cool(self) -> int:
        return self.core.cool + self.skin.cool_bonus

    @property
    def intuition(self) -> int:
        return self.core.intuition + self.skin.intuition_bonus

    @property
    def arc(self) -> int:
        """The width of a covered zone, in degrees."""
        return ARC + WIDER_ARC * self.level("overwatch")

    def level(self, skill: Skill) -> int:
        return self.core.skills.of(skill) + self.skin.skill_bonuses.of(skill)

    @property
    def stats(self) -> Mapping[str, int]:
        levels: dict[str, int] = {skill: self.level(skill) for skill in SKILLS}
        body = {name: getattr(self.skin, name) for name in ("strength", "speed", "toughness")}
        return {"cool": self.cool, "intuition": self.intuition, **body, **levels}

    @property
    def subtitle(self) -> str:
        return self.role

    @property
    def badges(self) -> tuple[Badge, ...]:
        if self.skin.is_down:
            return (Badge(state="down", label="Down"),)
        states = {
            Badge(state="lame", label="Can only crawl"): self.skin.is_lame,
            Badge(state="arm", label="Arm out of use"): self.skin.working_arms < 2,
        }
        return tuple(badge for badge, holds in states.items() if holds)

    @property
    def audience(self) -> Audience:
        if not self.guarded:
            return super().audience
        return insiders(self.side) | Audience(seats=(self.seat,) if self.seat else ())

    def joining(self, view: View) -> Self:
        guarded = bool(view.all(Side))
        side = view.seat.side or ("red" if self.npc else "blue")
        if guarded and not (view.seat.side or view.seat.is_gm):
            own = [each.side for each in view.all(Fighter) if each.mine]
            if not own:
                raise Refusal("Take a side first, or ask the GM to give you a character.")
            side = own[0]
        return self.but(side=side, guarded=guarded)

    def require_editable(self, view: View, fields: Collection[str]) -> None:
        if "side" in fields:
            require_right(view, "look", "move a character to the other side")
        if self.guarded and view.the(Fight).on and not ALWAYS_OPEN.issuperset(fields):
            require_right(view, "edit", "change a sheet during a fight between two sides")
