"""Making random tables, and rolling on them."""

from rules.common.binder.random_table import MOST_TABLES, RandomTable
from rules.common.binder.tables import editing, rolling, rows
from rules.common.binder.tables.offers import random_table_offers
from rules.common.limits import Limit
from rules.common.seats import gms_own
from rules.engine import Part

RANDOM_TABLES = Part(
    kinds=(RandomTable,),
    commands=(
        *(editing.CreateRandomTable, editing.PasteRandomTable, editing.EditRandomTable),
        *(editing.MoveRandomTable, editing.CopyRandomTable, editing.DeleteRandomTable),
        *(rows.AddRandomRow, rows.EditRandomRow, rows.RemoveRandomRow),
        *(rolling.RollOnTable, rolling.RollOnRows),
    ),
    lenses={RandomTable: gms_own(RandomTable)},
    offers=(random_table_offers,),
    upkeep=(Limit(RandomTable, "random tables", MOST_TABLES),),
)
