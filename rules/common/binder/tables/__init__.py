"""Making random tables, and rolling on them."""

from rules.common.binder.random_table import RandomTable
from rules.common.seats import gms_own
from rules.engine import Part

RANDOM_TABLES = Part(kinds=(RandomTable,), lenses={RandomTable: gms_own(RandomTable)})
