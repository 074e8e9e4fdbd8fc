"""The tables of moves and of classes."""

from collections.abc import Mapping
from typing import Annotated, Literal, Self, get_args

from pydantic import Field, model_validator

from rules.common.needs import choices_of
from rules.common.tables.table import Row, RuleTable
from rules.common.wording import signed, spaced
from rules.engine import Choice, Id, Reckoning, Text, View

Rule = Literal[
    "shoot_to_kill", "close_quarters", "overwatch", "recon",
    "civilian_interaction", "entrench", "improvise", "custom", "cheat_death",
]  # fmt: skip
Cost = Literal["danger", "downgrade", "ammo"]
Attribute = Literal["aim", "will", "def"]
Result = Literal["success", "partial", "miss"]

BASIC_CLASS = "soldier"
RULES: tuple[Rule, ...] = get_args(Rule)
BASIC_RULES = tuple(rule for rule in RULES if rule != "custom")

Small = Annotated[int, Field(ge=-5, le=5)]
Count = Annotated[int, Field(ge=0, le=9)]


class Move(Row):
    rule: Rule = Field(default="custom", title="Plays as")
    everyone: bool = Field(default=False, title="Every class has it")
    trigger: Text = Field(default="", title="When")
    attribute: Attribute | None = Field(default=None, title="Rolls with")
    bonus: Small = Field(default=0, title="Bonus to the roll")
    on_success: Text = Field(default="", title="On a 10+")
    on_partial: Text = Field(default="", title="On a 7–9")
    on_miss: Text = Field(default="", title="On a miss")
    options: Text = Field(default="", title="Questions or options, one a line")
    count_on_success: Count = Field(default=0, title="Hold, questions or picks on a 10+")
    count_on_partial: Count = Field(default=0, title="Hold, questions or picks on a 7–9")
    steps: Small = Field(default=0, title="Damage steps on a 10+")
    forward: Small = Field(default=0, title="Forward that it gives")
    costs: tuple[Cost, ...] = Field(default=(), title="A shot's costs on a 7–9")

    @property
    def key(self) -> str:
        attribute = f"+{self.attribute.upper()}" if self.attribute else ""
        return attribute + (signed(self.bonus) if self.bonus else "")

    @property
    def summary(self) -> str:
        results = (("10+", self.on_success), ("7–9", self.on_partial), ("Miss", self.on_miss))
        return " ".join([self.trigger, *(f"{total}: {text}" for total, text in results if text)])

    @property
    def choices(self) -> tuple[Choice, ...]:
        lines = dict.fromkeys(filter(None, map(str.strip, self.options.splitlines())))
        return tuple(Choice(value=str(number), label=line) for number, line in enumerate(lines, 1))

    def modifiers(self, scores: Mapping[str, int], usual: Attribute | None = None) -> Reckoning:
        """What the move itself adds to the dice. `usual` serves if it names no attribute."""
        added = Reckoning()
        if attribute := self.attribute or usual:
            added = added.plus(scores[attribute], attribute.upper())
        return added.plus(self.bonus, self.name)

    def text_for(self, result: Result) -> str:
        texts = {"success": self.on_success, "partial": self.on_partial, "miss": self.on_miss}
        return texts[result]

    def count_for(self, result: Result) -> int:
        return {"success": self.count_on_success, "partial": self.count_on_partial}.get(result, 0)


class Moves(RuleTable[Move]):
    kind = "move_table"
    title = "Moves"

    @model_validator(mode="after")
    def _everyone_has_the_basic_moves(self) -> Self:
        for rule in BASIC_RULES:
            if not any(move.everyone and move.rule == rule for move in self.rows):
                raise ValueError(f"would leave some classes with no {spaced(rule)} move")
        return self

    def basic(self, rule: Rule) -> Move:
        return next(move for move in self.rows if move.everyone and move.rule == rule)

    def column_choices(self, view: View) -> Mapping[str, tuple[Choice, ...]]:
        attributes = get_args(Attribute)
        return {"attribute": tuple(Choice(value=each, label=each.upper()) for each in attributes)}


class SoldierClass(Row):
    description: Text = ""
    moves: tuple[Id, ...] = Field(default=(), title="Moves of its own")

    @property
    def summary(self) -> str:
        return self.description


class Classes(RuleTable[SoldierClass]):
    kind = "class_table"
    title = "Classes"

    @model_validator(mode="after")
    def _keeps_the_basic_class(self) -> Self:
        if self.find(BASIC_CLASS) is None:
            raise ValueError("table must keep the class that new soldiers start in")
        return self

    def column_choices(self, view: View) -> Mapping[str, tuple[Choice, ...]]:
        own = (move for move in view.the(Moves).rows if not move.everyone)
        return {"moves": choices_of(own)}
