"""A roll that may yet be improved, and what rides on it."""

from collections.abc import Iterator
from typing import Annotated, Literal

from rules.dice.cup import Die
from rules.engine import (
    Entities,
    Entity,
    Id,
    Mark,
    Reckoning,
    Ref,
    Seat,
    Value,
    World,
    adds_field,
)
from rules.stress.dice.pools import shows_panic, sixes
from rules.stress.scene.combatant import Combatant
from rules.stress.sheet import Sheet
from rules.stress.stats.skills import ATTRIBUTE_OF, Skill
from rules.stress.stats.states import Hardship
from rules.stress.tables.creatures import Riders
from rules.stress.tables.talents import talents_of

Goal = Literal[
    "attack", "first_aid", "save_life", "calm", "endure", "keep_footing", "sneak", "break_free",
    "analyse", "survive", "oppose", "soak",
]  # fmt: skip


class Blow(Value):
    """An attack's force, and how much of it has landed so far."""

    damage: int
    piercing: bool = False
    gun: Id | None = None
    riders: Riders = Riders()
    stage: Literal["thrown", "contested", "unblocked", "armored", "landed"] = "thrown"
    soak: int = 0
    """Sixes on the armor roll that have yet to stop anything."""
    wounded: bool = False

    def damage_at(self, successes: int) -> int:
        """With every stunt on damage. An attack that does none of its own gets none from them."""
        return self.damage and self.damage + successes - 1


class Edit(Value):
    """One field of a sheet or a combatant, before and after, as JSON."""

    entity: Id
    path: tuple[str, ...]
    before: str
    after: str


class Effect(Value):
    """What some of a roll's successes did, and how the roll stood before they did it."""

    spent: int
    blow: Blow | None
    edits: tuple[Edit, ...]
    prompts: tuple[Id, ...]
    fallen: tuple[Combatant, ...]


class Interruption(Value):
    """An action that overwatch has interrupted."""

    held: str | None
    """The command on hold, as JSON. None if it has already run."""
    sender: Id | None
    asked: tuple[Id, ...] = ()
    """The watchers who have had their chance."""


class OpenRoll(Entity):
    """It closes when its character rolls again, when play moves on, or when its player says so."""

    kind = "roll"
    upgrades = (adds_field("effects", []),)

    character: Annotated[Id, Ref("character")]
    skill: Skill | None = None
    title: str
    dice: tuple[Die, ...]
    reckoning: Reckoning
    card: Id
    """The slot on the latest card that shows this roll."""
    pushes: int = 0
    spoiled: bool = False
    """Failed by panic, whatever its sixes."""
    cancelled: int = 0
    """Sixes lost to an opponent's, or to the GM's ruling."""
    final: bool = False
    """Whether it cannot be pushed."""
    goal: Goal | None = None
    target: Annotated[Id | None, Ref("character")] = None
    blow: Blow | None = None
    hardship: Hardship | None = None
    spent: int = 0
    """Successes that have taken effect."""
    effects: tuple[Effect, ...] = ()
    answers: Annotated[Id | None, Ref("roll")] = None
    """The roll that this one opposes, or the attack that it is the armor roll for."""
    waits: bool = False
    """Whether its player is being asked for a story point."""
    stands: bool = False
    """An attack that has closed, and is kept only until its target's defence is settled."""
    interrupts: Interruption | None = None
    """For a shot from overwatch, the action that continues once it has landed."""
    stunts: Mark[int] = 0

    @property
    def successes(self) -> int:
        return 0 if self.spoiled else max(0, sixes(self.dice) - self.cancelled)

    @property
    def unspent_stunts(self) -> int:
        landed = self.blow and self.blow.stage == "landed" and self.target
        return max(0, self.successes - self.spent) if landed else 0

    def to_reroll(self, label: str) -> int:
        return sum(die.label == label and die.face != 6 for die in self.dice)


def shown_rolls(world: World, seat: Seat) -> Iterator[OpenRoll]:
    """Only the GM is shown a roll's target, who may be someone whom others cannot see."""
    dice = ("character", "skill", "title", "dice", "reckoning", "card", "pushes", "spoiled")
    for roll in (each for each in world.all(OpenRoll) if not each.stands):
        if seat.sees_all:
            yield roll.showing_all(stunts=roll.unspent_stunts)
        elif not world.get(Sheet, roll.character).npc:
            standing = ("cancelled", "final", "waits", "goal")
            yield roll.showing((*dice, *standing), stunts=roll.unspent_stunts)


def has_story_point(sheet: Sheet) -> bool:
    return sheet.story_points > 0 and not (sheet.npc or sheet.dead)


def why_no_push(entities: Entities, roll: OpenRoll) -> str:
    sheet = entities.get(Sheet, roll.character)
    if not sheet.has_nerves:
        return "Androids and the GM's characters cannot push."
    if roll.final or roll.skill is None:
        return "This roll cannot be pushed."
    attribute = ATTRIBUTE_OF[roll.skill]
    twice = any(talent.second_push == attribute for talent in talents_of(entities, sheet))
    if roll.pushes > twice:
        return f"A roll can be pushed only {'twice' if twice else 'once'}."
    return (
        "A stress die shows a 1, so this roll cannot be pushed." if shows_panic(roll.dice) else ""
    )
