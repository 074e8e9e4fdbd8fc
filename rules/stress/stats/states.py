"""What can be the matter with a character, and how they stand in a fight."""

from typing import Annotated, Literal

from pydantic import Field

from rules.common.wording import counted, listed, title_of
from rules.engine import Id, Name, Text, Value
from rules.stress.stats.skills import Skill, Span

Hardship = Literal["starving", "dehydrated", "exhausted", "freezing", "suffocating"]
Dice = Annotated[int, Field(ge=0, le=20)]
Count = Annotated[int, Field(ge=0)]


class Panic(Value):
    """A lasting effect, copied from the panic table so that later edits do not change it."""

    total: int
    name: str
    effect: str
    lasts: str
    agility_penalty: Annotated[int, Field(ge=0, le=9)] = 0
    helpless: bool = False
    cannot_attack: bool = False
    frenzied: bool = False


class Wound(Value):
    """What a critical injury does, whether in the table or on a sheet."""

    effect: Text = ""
    skills: tuple[Skill, ...] = Field(default=(), title="Skills that suffer")
    penalty: Annotated[int, Field(ge=0, le=9)] = Field(default=0, title="Dice lost")
    limit: Span | None = Field(default=None, title="If fatal, a death roll each")
    days: Annotated[int, Field(ge=0, le=999)] | None = Field(
        default=0, title="Days to heal (none: for good)"
    )

    @property
    def traits(self) -> str:
        skills = listed([title_of(skill) for skill in self.skills])
        healing = "Heals within a Turn." if self.days == 0 else "Never heals."
        sentences = (
            self.effect,
            self.penalty and skills and f"−{self.penalty} on {skills}.",
            self.limit and f"Fatal: a death roll each {self.limit.capitalize()}.",
            f"Heals in {counted(self.days, 'day')}." if self.days else healing,
        )
        return " ".join(str(sentence) for sentence in sentences if sentence)


class Injury(Wound):
    id: Id
    name: Name


class Condition(Value):
    name: Hardship
    every: Span
    periods: Count = 0
    """How many of those spans have passed, which makes some rolls harder."""
    from_want: bool = False
    """Brought on by a supply that ran out, and so ended by getting more."""
    collapsed: bool = False


class Stance(Value):
    aiming: bool = False
    cover: Annotated[int, Field(ge=0, le=20)] = 0
    prone: bool = False
    overwatch: bool = Field(default=False, title="On overwatch")
    grabbed: bool = False
    resting: bool = False
    asleep: bool = False


class Beast(Value):
    """What a creature has in place of attributes and skills."""

    species: Id
    """Its row in the table of creatures, which its attacks refer to."""
    speed: Annotated[int, Field(ge=1, le=5)]
    health: Annotated[int, Field(ge=1, le=99)] = Field(title="Full health")
    mobility: Dice
    observation: Dice


class Wants(Value):
    """How many Shifts have passed without each."""

    food: Count = 0
    water: Count = 0
    sleep: Count = 0
