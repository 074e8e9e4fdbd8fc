"""Making random tables, and rolling on them."""

from rules.common.binder.random_table import MOST_TABLES, RandomTable
from rules.common.binder.tables.editing import CreateRandomTable
from rules.common.binder.tables.rolling import RollOnRows, RollOnTable
from rules.common.limits import Limit
from rules.common.seats import gms_own
from rules.engine import Part

RANDOM_TABLES = Part(
    kinds=(RandomTable,),
    commands=(CreateRandomTable, RollOnTable, RollOnRows),
    lenses={RandomTable: gms_own(RandomTable)},
    upkeep=(Limit(RandomTable, "random tables", MOST_TABLES),),
)
