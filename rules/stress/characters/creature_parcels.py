"""A kind of creature and its attacks, on their way to another campaign."""

from collections.abc import Sequence
from typing import Literal

from rules.common.cast.species import SpeciesPicture
from rules.common.parcels.columns import names_in_columns, with_columns_linked
from rules.common.parcels.parcel import Contents, Names
from rules.common.parcels.species import UnpackSpecies
from rules.common.tables.table import MOST_ROWS, Row
from rules.common.wording import counted
from rules.engine import Entity, Play, Refusal, View
from rules.stress.tables.creatures import AttackTable, CreatureTable


class UnpackCreature(UnpackSpecies):
    """Add a kind of creature from an exported file (GM). An upload sends this itself."""

    species_table = CreatureTable
    kinds = (CreatureTable, AttackTable, SpeciesPicture)

    type: Literal["unpack_creature"] = "unpack_creature"

    @classmethod
    def summary(cls, view: View, id: str) -> str:
        return counted(len(view.the(AttackTable).of(id)), "attack")

    @classmethod
    def gather(cls, view: View, id: str) -> list[Entity]:
        table = view.the(AttackTable)
        attacks = [table.but(rows=table.of(id))] if table.of(id) else []
        return [*super().gather(view, id), *attacks]

    @classmethod
    def names_beyond(cls, view: View, entities: Sequence[Entity]) -> Names:
        attacks = next((each for each in entities if isinstance(each, AttackTable)), None)
        return names_in_columns(view, attacks) if attacks else {}

    def is_in_use(self, view: View, id: str) -> bool:
        """Attacks stay in their table when only their creature's row is removed."""
        return super().is_in_use(view, id) or bool(view.the(AttackTable).of(id))

    def adapt(self, contents: Contents) -> None:
        super().adapt(contents)
        if not contents.all(AttackTable):
            return
        sent = with_columns_linked(contents, contents.the(AttackTable), self.rows, "species")
        if len(sent.rows) + len(contents.view.the(AttackTable).rows) > MOST_ROWS:
            raise Refusal(f"A campaign's creatures can have at most {MOST_ROWS} attacks in all.")
        species = self.row_in(contents).id
        rows = [row.but(id=contents.new_id(), species=species) for row in sent.rows]
        contents.put(sent.but(rows=rows))

    def add_rows(self, play: Play, contents: Contents) -> Row:
        own = play.world.the(AttackTable)
        for sent in contents.all(AttackTable):
            play.change(own, rows=[*own.rows, *sent.rows])
        return super().add_rows(play, contents)
