"""Every table, with the rows that a new campaign starts from."""

from collections.abc import Mapping, Sequence

from rules.common.tables.table import AnyTable, Row
from rules.squad.tables import bestiary, default_playbook, ladder, playbook

DEFAULTS: Mapping[type[AnyTable], Sequence[Row]] = {
    playbook.Moves: default_playbook.MOVES,
    playbook.Classes: default_playbook.CLASSES,
    ladder.Ladder: ladder.RUNGS,
    bestiary.Bestiary: bestiary.SPECIES,
}
