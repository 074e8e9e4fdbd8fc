"""The panic table, which each campaign has its own copy of."""

from typing import Literal

from pydantic import Field

from rules.common.tables.table import Row, RuleTable
from rules.engine import Text

Reach = Literal["zone", "hear", "see"]


class PanicRow(Row):
    least: int = Field(ge=0, le=200, title="From total")
    """The lowest total that gives this row. Totals below every row's give the first."""
    effect: Text
    lasts: Literal["instant", "a Round", "until stopped"] = "instant"
    own_stress: int = Field(default=0, ge=-9, le=9, title="Change to own stress")
    spreads: Reach | None = Field(default=None, title="Spreads to friends by")
    """Friends in the zone gain stress. Friends who hear or see it roll panic."""
    ruins_action: bool = Field(default=False, title="The action fails")
    agility_penalty: int = Field(default=0, ge=0, le=9, title="Dice lost on Agility skills")
    drops_item: bool = Field(default=False, title="Drops an item")
    loses_action: bool = Field(default=False, title="Loses the next slow action")
    cannot_attack: bool = False
    frenzied: bool = Field(default=False, title="Ends when its victim is Broken")
    helpless: bool = False

    @property
    def key(self) -> str:
        return f"{self.least}+"

    @property
    def summary(self) -> str:
        lasts = "" if self.lasts == "instant" else f" Lasts {self.lasts}."
        return self.effect + lasts + (" The action fails." if self.ruins_action else "")

    @property
    def is_calm(self) -> bool:
        """Whether this row does nothing at all."""
        harms = (self.own_stress > 0, self.spreads, self.ruins_action, self.drops_item)
        return self.lasts == "instant" and not any(harms)


class PanicTable(RuleTable[PanicRow]):
    kind = "panic_table"
    title = "Panic"

    def row_for(self, total: int) -> PanicRow:
        reached = (row for row in self.rows if row.least <= total)
        return max(reached, key=lambda row: row.least, default=self.rows[0])


PANIC = (
    PanicRow(id="steady", least=0, name="Steady", effect="Holds it together."),
    PanicRow(
        id="twitch",
        least=7,
        name="Twitch",
        effect="Gains 1 stress, and so does each friend in the zone.",
        own_stress=+1,
        spreads="zone",
    ),
    PanicRow(
        id="tremble",
        least=8,
        name="Tremble",
        effect="Rolls 2 dice fewer on Agility skills.",
        lasts="until stopped",
        agility_penalty=2,
    ),
    PanicRow(
        id="drop-item",
        least=9,
        name="Drop item",
        effect="Gains 1 stress, and lets go of something that the GM picks.",
        own_stress=+1,
        drops_item=True,
    ),
    PanicRow(
        id="freeze",
        least=10,
        name="Freeze",
        loses_action=True,
        effect="Misses the next slow action. Gains 1 stress, as does each friend in the zone.",
        lasts="a Round",
        own_stress=+1,
        spreads="zone",
        ruins_action=True,
    ),
    PanicRow(
        id="seek-cover",
        least=11,
        name="Seek cover",
        cannot_attack=True,
        effect="Spends the next action getting safe. Sheds 1 stress; friends in the zone gain 1.",
        lasts="a Round",
        own_stress=-1,
        spreads="zone",
        ruins_action=True,
    ),
    PanicRow(
        id="scream",
        least=12,
        name="Scream",
        loses_action=True,
        effect="Misses the next slow action. Sheds 1 stress; friends in earshot roll panic.",
        lasts="a Round",
        own_stress=-1,
        spreads="hear",
        ruins_action=True,
    ),
    PanicRow(
        id="flee",
        least=13,
        name="Flee",
        cannot_attack=True,
        effect="Bolts for a hiding place and will not fight. Sheds 1 stress; onlookers roll panic.",
        lasts="until stopped",
        own_stress=-1,
        spreads="see",
        ruins_action=True,
    ),
    PanicRow(
        id="berserk",
        least=14,
        name="Berserk",
        frenzied=True,
        effect="Goes for whoever is closest until one of them is Broken. Onlookers roll panic.",
        lasts="until stopped",
        spreads="see",
        ruins_action=True,
    ),
    PanicRow(
        id="catatonic",
        least=15,
        name="Catatonic",
        effect="Shuts down, and can do nothing at all.",
        lasts="until stopped",
        ruins_action=True,
        helpless=True,
    ),
)
