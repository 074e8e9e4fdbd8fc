"""Talents: each changes a pool, a panic total, the number of pushes or what one can carry."""

from pydantic import Field

from rules.common.tables.table import Row, RuleTable
from rules.common.wording import title_of
from rules.engine import Entities, Text
from rules.stress.sheet import Sheet
from rules.stress.stats.skills import Attribute, Level, Skill


class Talent(Row):
    text: Text = ""
    skill: Skill | None = Field(default=None, title="Helps with")
    bonus: Level = Field(default=0, title="Bonus dice")
    panic: int = Field(default=0, ge=-9, le=9, title="Change to panic totals")
    second_push: Attribute | None = Field(default=None, title="Pushes twice on skills of")
    carries: int = Field(default=0, ge=0, le=20, title="Extra load")
    analysis: bool = Field(default=False, title="Can make Analysis rolls")

    @property
    def summary(self) -> str:
        sentences = (
            self.text,
            self.skill and self.bonus and f"+{self.bonus} on {title_of(self.skill)}.",
            self.panic and f"Panic totals {self.panic:+}.".replace("-", "−"),
            self.second_push and f"Pushes {title_of(self.second_push)} skills twice.",
            self.carries and f"Carries {self.carries} more.",
            self.analysis and "Can roll Analysis.",
        )
        return " ".join(str(sentence) for sentence in sentences if sentence)


class TalentTable(RuleTable[Talent]):
    kind = "talent_table"
    title = "Talents"


def talents_of(entities: Entities, sheet: Sheet) -> list[Talent]:
    if not sheet.talents:
        return []
    return [row for row in entities.the(TalentTable).rows if row.id in sheet.talents]


def _talent(name: str, text: str, **effect: object) -> Talent:
    id = name.lower().replace(" ", "-")
    return Talent.model_validate({"id": id, "name": name, "text": text, **effect})


TALENTS = (
    _talent("Seen worse", "It takes a lot to surprise you.", panic=-2),
    _talent("Quarterdeck voice", "People stop and listen.", skill="command", bonus=2),
    _talent("Dogged", "You put your back into it, then again.", second_push="strength"),
    _talent("Deckhand", "You have hauled worse up longer ladders.", carries=4),
    _talent("Steady hands", "Yours are the last to shake.", skill="medical_aid", bonus=1),
    _talent("Bedside manner", "You do not give up on people.", second_push="empathy"),
    _talent("Reckless", "There is always one more thing to try.", second_push="agility"),
    _talent("Back door", "Every system has one.", skill="comtech", bonus=1),
    _talent("Analyst", "You can say what a thing is. It may not help.", analysis=True),
    _talent("Second opinion", "You check your own working.", second_push="wits"),
    _talent("Range time", "Ten thousand rounds at paper.", skill="ranged_combat", bonus=1),
    _talent("Soft tread", "Deck plates do not ring for you.", skill="mobility", bonus=1),
)
