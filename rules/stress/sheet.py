"""A Stress Dice character."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Self

from pydantic import Field, JsonValue, model_validator

from rules.common.characters.character import DEAD, Badge, Character
from rules.common.wording import counted
from rules.engine import Id, Json, Line, Malformed, NotFound, Refusal, View, World
from rules.stress.stats.gear import MOST_GEAR, Gear, Supplies
from rules.stress.stats.skills import (
    HUMAN_BEST,
    SKILLS_OF,
    Attribute,
    Attributes,
    Size,
    Skill,
    Skills,
)
from rules.stress.stats.states import Beast, Condition, Hardship, Injury, Panic, Stance, Wants

MOST_STRESS = 99
MOST_STORY_POINTS = 3

OPEN_FIELDS = (
    *("role", "career", "attributes", "skills", "talents", "health", "stress"),
    *("armor", "panic_modifier", "signature_item", "gear", "supplies"),
)
RULED_FIELDS = (
    *("story_points", "experience", "signature_used", "android", "size", "beast"),
    *("stance", "injuries", "dead"),
)


def _guess_who_was_played(data: Json) -> Json:
    """Version 1 had no reserve. Whoever has a player, or is in any trouble, stays in play."""
    body = data.get("attributes")
    is_hurt = isinstance(body, dict) and data.get("health") != body.get("strength")
    signs = ("seat", "panic", "conditions", "injuries", "engaged", "met")
    return {"played": is_hurt or any(data.get(name) for name in signs), **data}


class Sheet(Character):
    upgrades = (_guess_who_was_played,)

    public = (*Character.public, *OPEN_FIELDS, *RULED_FIELDS, "panic", "conditions", "played")
    private = (*Character.private, "secret_android")
    editable = (*Character.editable, *OPEN_FIELDS)
    gm_editable = (*Character.gm_editable, *RULED_FIELDS, "secret_android")

    role: Line = ""
    career: Id | None = None
    attributes: Attributes = Attributes()
    skills: Skills = Skills()
    talents: Annotated[tuple[Id, ...], Field(max_length=50)] = ()
    experience: Annotated[int, Field(ge=0, le=999)] = 0
    health: Annotated[int, Field(ge=0)] = 2
    stress: Annotated[int, Field(ge=0, le=MOST_STRESS)] = 0
    story_points: Annotated[int, Field(ge=0, le=MOST_STORY_POINTS)] = 0
    armor: Annotated[int, Field(ge=0, le=20)] = Field(default=0, title="Armor, besides gear")
    panic_modifier: Annotated[int, Field(ge=-5, le=5)] = 0
    """Added to panic totals, besides any talent's. It never changes a pool."""
    signature_item: Line = ""
    signature_used: bool = Field(default=False, title="Signature item used this Act")
    gear: Annotated[tuple[Gear, ...], Field(max_length=MOST_GEAR)] = ()
    supplies: Supplies = Supplies()
    android: bool = Field(default=False, title="Android, openly")
    secret_android: bool = Field(default=False, title="Android, passing as human")
    size: Size = "human"
    beast: Beast | None = None
    panic: Panic | None = None
    conditions: tuple[Condition, ...] = ()
    injuries: tuple[Injury, ...] = ()
    stance: Stance = Stance()
    dead: bool = False
    wants: Wants = Wants()
    engaged: tuple[Id, ...] = ()
    """The characters that this one has closed with."""
    met: tuple[Id, ...] = ()
    """The species that have attacked this one before."""
    played: bool = False
    """Whether they have taken part in play. Until then, with no player, they wait in reserve."""
    rest_ended_in: int | None = None
    """The clock's count of Turns when a rest last ended. That Turn is not a full one of rest."""

    @model_validator(mode="after")
    def _holds_together(self) -> Self:
        if self.health > self.full_health:
            raise ValueError(f"would put Health above Strength ({self.full_health})")
        if self.stress and not self.has_nerves:
            raise ValueError("is an android or one of the GM's characters, who have no stress")
        if self.beast and not self.npc:
            raise ValueError("is a creature, which only the GM can play")
        if len({item.id for item in self.gear}) < len(self.gear):
            raise ValueError("gives two pieces of gear the same id")
        return self

    @property
    def has_nerves(self) -> bool:
        """Whether they gain stress, push and panic."""
        return not (self.npc or self.android)

    @property
    def has_needs(self) -> bool:
        """Whether they breathe, eat, drink and sleep."""
        return not (self.android or self.beast or self.dead)

    @property
    def stats(self) -> Mapping[str, int]:
        return {**dict(self.attributes), **dict(self.skills), "stress": self.stress}

    @property
    def full_health(self) -> int:
        return self.beast.health if self.beast else self.attributes.strength

    @property
    def speed(self) -> int:
        return self.beast.speed if self.beast else 1

    @property
    def damage(self) -> int:
        return self.full_health - self.health

    @property
    def in_reserve(self) -> bool:
        return self.is_free and not self.played

    @property
    def blocks_relief(self) -> str:
        return next((each.name for each in self.conditions if each.name != "suffocating"), "")

    @property
    def blocks_healing(self) -> str:
        blocking = ("starving", "dehydrated", "freezing")
        return next((each.name for each in self.conditions if each.name in blocking), "")

    @property
    def beyond_human(self) -> Attribute | None:
        """An attribute that is higher than a human of the party can have."""
        high = (name for name in SKILLS_OF if self.has_nerves and self.score(name) > HUMAN_BEST)
        return next(high, None)

    @property
    def is_creature(self) -> bool:
        return self.beast is not None

    @property
    def is_dead(self) -> bool:
        return self.dead

    @property
    def is_broken(self) -> bool:
        return self.health == 0 and not self.dead

    @property
    def why_helpless(self) -> str:
        if self.dead:
            return "is dead"
        if self.panic and self.panic.helpless:
            return "is helpless until the panic is stopped"
        return "is asleep" if self.stance.asleep else "is Broken" if self.is_broken else ""

    @property
    def why_immobile(self) -> str:
        if self.stance.grabbed:
            return "is held fast, and must break free first"
        can_crawl = self.why_helpless == "is Broken"
        return "" if can_crawl else self.why_helpless

    @property
    def protection(self) -> int:
        """One suit of armor counts, the best that is worn."""
        return self.armor + max((item.armor for item in self.gear if item.in_hand), default=0)

    @property
    def load(self) -> float:
        return sum(item.weight for item in self.gear if not item.dropped)

    @property
    def subtitle(self) -> str:
        return f"{self.role}, android".lstrip(", ") if self.android else self.role

    @property
    def badges(self) -> tuple[Badge, ...]:
        return (DEAD,) if self.dead else tuple(self._badges())

    def _badges(self) -> Iterator[Badge]:
        if self.is_broken:
            yield Badge(state="broken", label="Broken")
        if self.panic:
            yield Badge(state="panic", label=f"Panic: {self.panic.name}")
        for condition in self.conditions:
            yield Badge(state="condition", label=condition.name.capitalize(), tone="stress")
        if self.stance != Stance():
            yield from (badge for name, badge in STANCES.items() if getattr(self.stance, name))
        if self.injuries:
            yield Badge(state="injured", label=counted(len(self.injuries), "wound"))

    def score(self, attribute: Attribute) -> int:
        score: int = getattr(self.attributes, attribute)
        return score

    def level(self, skill: Skill) -> int:
        level: int = getattr(self.skills, skill)
        return level

    def suffers(self, hardship: Hardship) -> Condition | None:
        return next((each for each in self.conditions if each.name == hardship), None)

    def item(self, id: str) -> Gear:
        for item in self.gear:
            if item.id == id:
                return item
        raise NotFound(f"{self.name} has no such gear.")

    def with_item(self, changed: Gear) -> Self:
        return self.but(gear=[changed if item.id == changed.id else item for item in self.gear])

    def has_secrets(self, world: World) -> bool:
        # By the name of their kind, since the module of agendas imports this one.
        agendas = world.by_id("agenda").values()
        has_agenda = any(("character", self.id) in each.references() for each in agendas)
        return has_agenda or super().has_secrets(world)

    def require_human_limits(self, was: "Sheet") -> None:
        """Refuse to raise a human's attribute past the limit. A stored higher one may stay."""
        for name in SKILLS_OF if self.beyond_human else ():
            if self.score(name) > max(HUMAN_BEST, was.score(name) if was.has_nerves else 0):
                reason = "" if was.has_nerves else " in a human of the party. Lower it first"
                raise Malformed(f"{name.capitalize()} must be at most {HUMAN_BEST}{reason}.")

    def require_editable(self, view: View, changes: Mapping[str, JsonValue], /) -> None:
        """A player cannot get around a condition by editing Health or stress on the sheet."""
        if view.seat.is_gm or not self.conditions:
            return
        sheet = self.but().edited(changes)
        if sheet.stress < self.stress and self.blocks_relief:
            raise Refusal(f"{self.name} is {self.blocks_relief}, and cannot shed stress.")
        if sheet.health > self.health and sheet.damage < self.damage and self.blocks_healing:
            raise Refusal(f"{self.name} is {self.blocks_healing}, and cannot heal.")

    def edited(self, changes: Mapping[str, JsonValue]) -> Self:
        """A change of Strength changes Health by as much, so that the damage stays the same."""
        if changes.get("android"):
            changes = {"stress": 0, "panic": None, "secret_android": False, **changes}
        sheet = super().edited({"health": 0, **changes})
        sheet.require_human_limits(self)
        if self.dead and sheet.dead and sheet.health > self.health:
            raise Refusal(f"{self.name} is dead, and has no Health to raise.")
        if "health" in changes or sheet.dead:
            return sheet
        # A creature dies at no Health, so one that is brought back to life needs some.
        return sheet.but(health=max(1 if sheet.beast else 0, sheet.full_health - self.damage))


STANCES = {
    "grabbed": Badge(state="grabbed", label="Held"),
    "prone": Badge(state="prone", label="Prone", tone="stress"),
    "overwatch": Badge(state="overwatch", label="Overwatch", tone="good"),
    "aiming": Badge(state="aiming", label="Aiming", tone="good"),
    "cover": Badge(state="cover", label="In cover", tone="good"),
    "asleep": Badge(state="asleep", label="Asleep", tone="plain"),
    "resting": Badge(state="resting", label="Resting", tone="plain"),
}
