"""Making a random table, and changing it."""

from typing import Literal

from pydantic import Field

from rules.common.binder.page import Page
from rules.common.binder.random_table import Dice, RandomTable, Rows, weighed
from rules.common.seats import tell_gm_alone
from rules.engine import Command, Name, Play, Refusal, View


class CreateRandomTable(Command):
    """Make a random table, which only the GM sees (GM)."""

    type: Literal["create_random_table"] = "create_random_table"
    title: Name
    dice: Dice | None = Field(default=None, description="With none, it goes by weights.")
    rows: Rows = ()
    weighted: bool = Field(
        default=False, description="Each row weighs as much as its range is wide, or else 1."
    )
    page: str | None = Field(default=None, description="The page that lists it.")

    def check(self, view: View) -> None:
        view.require_gm("make a random table")
        require_own_page(view, self.page)

    def run(self, play: Play) -> None:
        dice, rows = self.dice, self.rows
        weighted = self.weighted or dice is None
        if weighted:
            dice, rows = weighed((row, row.weight or int(dice is None)) for row in rows)
        fields = {"dice": dice, "rows": rows, "weighted": weighted, "page": self.page or None}
        table = play.create(RandomTable, title=self.title, **fields)
        tell_of(play, table, "is made", about=table.id)


def require_own_page(view: View, page: str | None) -> None:
    if page and view.get(Page, page).journal:
        raise Refusal("The journal is the players', so it lists no tables.")


def tell_of(play: Play, table: RandomTable, what: str, about: str | None = None) -> None:
    tell_gm_alone(play, "the binder", f"The table “{table.title}” {what}.", about)
