"""Attributes, skills, and the other words that the rules are written in."""

from collections.abc import Mapping
from typing import Annotated, Literal, get_args

from pydantic import Field

from rules.engine import Value

Attribute = Literal["strength", "agility", "wits", "empathy"]
Skill = Literal[
    "heavy_machinery", "stamina", "close_combat",
    "mobility", "piloting", "ranged_combat",
    "observation", "comtech", "survival",
    "manipulation", "medical_aid", "command",
]  # fmt: skip
Span = Literal["round", "turn", "shift", "day"]
Band = Literal["engaged", "short", "medium", "long", "extreme"]
Size = Literal["small", "human", "large"]

SKILLS_OF: Mapping[Attribute, tuple[Skill, ...]] = {
    "strength": ("heavy_machinery", "stamina", "close_combat"),
    "agility": ("mobility", "piloting", "ranged_combat"),
    "wits": ("observation", "comtech", "survival"),
    "empathy": ("manipulation", "medical_aid", "command"),
}
ATTRIBUTE_OF = {skill: attribute for attribute, skills in SKILLS_OF.items() for skill in skills}
SPANS: tuple[Span, ...] = get_args(Span)
BANDS: tuple[Band, ...] = get_args(Band)

HUMAN_BEST = 5

Score = Annotated[int, Field(ge=1, le=8)]
Level = Annotated[int, Field(ge=0, le=5)]
Rating = Annotated[int, Field(ge=0, le=99)]
Modifier = Annotated[int, Field(ge=-20, le=20)]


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
