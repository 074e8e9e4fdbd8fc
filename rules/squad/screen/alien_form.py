"""What Squad Moves adds to the form for a species."""

from collections.abc import Hashable
from typing import cast

from rules.common.screen.cast.species import SpeciesForm
from rules.common.tables.commands import RemoveRow
from rules.common.tables.table import Row
from rules.engine import View
from rules.squad.tables.bestiary import Bestiary, Species
from rules.squad.tables.ladder import Ladder


def _inputs(view: View, species: Row, is_new: bool) -> dict[str, Hashable]:
    return {"dice": view.the(Ladder).choices_with(cast("Species", species).damage)}


ALIEN_FORM = SpeciesForm(
    "squad/alien_form.html",
    _inputs,
    lambda view, id: RemoveRow(table=view.the(Bestiary).id, row=id),
)
