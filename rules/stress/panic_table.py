"""The panic table, which each campaign has its own copy of."""

from typing import Literal

from rules.engine.entity import Entity
from rules.engine.values import Name, Text, Value

Reach = Literal["zone", "hear", "see"]


class PanicRow(Value):
    up_to: int | None
    """The highest total that gives this row. The last row has none."""
    name: Name
    effect: Text
    lasts: Literal["instant", "a Round", "until stopped"] = "instant"
    own_stress: int = 0
    spreads: Reach | None = None
    """Friends in the zone gain stress. Friends who hear or see it roll panic."""
    ruins_action: bool = False
    agility_penalty: int = 0
    drops_item: bool = False
    helpless: bool = False
    house: bool = True

    @property
    def is_calm(self) -> bool:
        """Whether this row does nothing at all."""
        harms = (self.own_stress > 0, self.spreads, self.ruins_action, self.drops_item)
        return self.lasts == "instant" and not any(harms)


class PanicTable(Entity):
    kind = "panic_table"

    rows: tuple[PanicRow, ...]

    def row_for(self, total: int) -> PanicRow:
        return next(row for row in self.rows if row.up_to is None or total <= row.up_to)


DEFAULT_ROWS = (
    PanicRow(up_to=6, name="Steady", effect="Holds it together."),
    PanicRow(
        up_to=7,
        name="Twitch",
        effect="Gains 1 stress, and so does each friend in the zone.",
        own_stress=+1,
        spreads="zone",
    ),
    PanicRow(
        up_to=8,
        name="Tremble",
        effect="Rolls 2 dice fewer on Agility skills.",
        lasts="until stopped",
        agility_penalty=2,
    ),
    PanicRow(
        up_to=9,
        name="Drop item",
        effect="Gains 1 stress, and lets go of something that the GM picks.",
        own_stress=+1,
        drops_item=True,
    ),
    PanicRow(
        up_to=10,
        name="Freeze",
        effect="Misses the next slow action. Gains 1 stress, as does each friend in the zone.",
        lasts="a Round",
        own_stress=+1,
        spreads="zone",
        ruins_action=True,
    ),
    PanicRow(
        up_to=11,
        name="Seek cover",
        effect="Spends the next action getting safe. Sheds 1 stress; friends in the zone gain 1.",
        lasts="a Round",
        own_stress=-1,
        spreads="zone",
        ruins_action=True,
    ),
    PanicRow(
        up_to=12,
        name="Scream",
        effect="Misses the next slow action. Sheds 1 stress; friends in earshot roll panic.",
        lasts="a Round",
        own_stress=-1,
        spreads="hear",
        ruins_action=True,
    ),
    PanicRow(
        up_to=13,
        name="Flee",
        effect="Bolts for a hiding place and will not fight. Sheds 1 stress; onlookers roll panic.",
        lasts="until stopped",
        own_stress=-1,
        spreads="see",
        ruins_action=True,
    ),
    PanicRow(
        up_to=14,
        name="Berserk",
        effect="Goes for whoever is closest until one of them is Broken. Onlookers roll panic.",
        lasts="until stopped",
        spreads="see",
        ruins_action=True,
    ),
    PanicRow(
        up_to=None,
        name="Catatonic",
        effect="Shuts down, and can do nothing at all.",
        lasts="until stopped",
        ruins_action=True,
        helpless=True,
    ),
)
