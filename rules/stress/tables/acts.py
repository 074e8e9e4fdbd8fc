"""The GM's plan for the three Acts."""

from pydantic import Field

from rules.common.tables.table import Row, RuleTable
from rules.engine import Line, Text

NUMERALS = ("I", "II", "III")


class Act(Row):
    linking = ("notes",)

    opening: Text = Field(default="", title="Told to all as it starts")
    notes: Text = Field(default="", title="Your notes")
    countdown: Line = Field(default="", title="Starts a countdown called")
    turns: int = Field(default=6, ge=1, le=99, title="of this many Turns")

    @property
    def summary(self) -> str:
        return self.opening


class ActTable(RuleTable[Act]):
    kind = "act_table"
    title = "Acts"
    secret = True
    fixed = True


BLANK_ACTS = tuple(
    Act(id=f"act-{number}", name=name)
    for number, name in enumerate(("The beginning", "The middle", "The end"), 1)
)
