"""What Stress Dice adds to the form for a species: a creature's numbers and its attacks."""

from collections.abc import Hashable
from itertools import zip_longest
from typing import get_args

from rules.common.screen.cast.species import SpeciesForm
from rules.common.tables.table import Row
from rules.engine import Choice, View
from rules.stress.cast.species import DeleteCreature
from rules.stress.stats.skills import Size
from rules.stress.tables.creatures import MOST_ATTACKS, AttackTable
from rules.stress.tables.injuries import InjuryTable


def _inputs(view: View, species: Row, is_new: bool) -> dict[str, Hashable]:
    attacks, injuries = view.the(AttackTable).of(species.id), view.the(InjuryTable)
    removed = {each.injury for each in attacks if each.injury and not injuries.find(each.injury)}
    return {
        "sizes": get_args(Size),
        # The page shows the first of the empty ones, and the next as that is filled in.
        "attacks": tuple(attack for attack, _ in zip_longest(attacks, range(MOST_ATTACKS))),
        "injuries": (
            *injuries.choices,
            *(Choice(value=id, label="One that has been removed") for id in sorted(removed)),
        ),
    }


CREATURE_FORM = SpeciesForm(
    "stress/creature_form.html",
    _inputs,
    lambda view, id: DeleteCreature(species=id),
    lists=("attacks",),
)
