"""Carrying a whole rule table to another campaign of the same game."""

from collections.abc import Iterator, Sequence
from typing import Literal

from rules.common.cast.species import SpeciesPicture, set_picture
from rules.common.parcels.columns import names_in_columns, with_columns_linked
from rules.common.parcels.parcel import Contents, Names, Subject, Unpack
from rules.common.sides.consent import require_right
from rules.common.tables.table import AnyTable, RuleTable, table_in, tables_in
from rules.common.wording import counted, listed
from rules.engine import Entity, Play, View

MOST_NAMED = 8


class UnpackRuleTable(Unpack):
    """Replace the rows of a rule table by exported ones (GM). An upload sends this itself."""

    holds = "rule table"
    kinds = (RuleTable, SpeciesPicture)
    replaces = True
    stays_in_its_game = True

    type: Literal["unpack_rule_table"] = "unpack_rule_table"

    @classmethod
    def subjects(cls, view: View) -> Iterator[Subject]:
        return (Subject(table.id, RuleTable.kind, table.title) for table in tables_in(view))

    @classmethod
    def summary(cls, view: View, id: str) -> str:
        return counted(len(table_in(view, id).rows), "row")

    @classmethod
    def gather(cls, view: View, id: str) -> list[Entity]:
        table = table_in(view, id)
        return [table, *(each for each in view.all(SpeciesPicture) if table.find(each.species))]

    @classmethod
    def names_beyond(cls, view: View, entities: Sequence[Entity]) -> Names:
        return names_in_columns(view, table_in(view, entities[0].id))

    @classmethod
    def require_allowed(cls, view: View) -> None:
        require_right(view, "edit", "replace a table")

    def adapt(self, contents: Contents) -> None:
        sent = with_columns_linked(contents, contents.the(RuleTable), self.rows)
        own = contents.view.the(type(sent))
        own.require_editable(contents.view)
        ids = _ids_here(sent, own)
        rows = {ids[row.id]: row.but(id=ids[row.id]) for row in sent.rows}
        if own.fixed:
            strangers = [row.name for row in rows.values() if not own.find(row.id)]
            _warn(contents, "The rules have no such rows, so these are left out", strangers)
            rows = {row.id: rows.get(row.id, row) for row in own.rows}
        absent = [row.name for row in own.rows if row.id not in rows]
        _warn(contents, f"Removed from {own.title} (an undo brings them back)", absent)
        contents.put(sent.but(rows=tuple(rows.values())))
        for picture in contents.all(SpeciesPicture):
            contents.put(picture.but(species=ids[sent.row(picture.species).id]))

    def add_to_world(self, play: Play, contents: Contents) -> None:
        sent = contents.the(RuleTable)
        table = play.change(play.world.the(type(sent)), rows=sent.rows)
        for picture in contents.all(SpeciesPicture):
            set_picture(play, picture.species, picture.portrait)
        sentence = f" loads {counted(len(table.rows), 'row')} into {table.title}."
        play.tell_edit("the tables", play.actor, sentence, to=table.audience, about=table.id)


def _ids_here(sent: AnyTable, own: AnyTable) -> dict[str, str]:
    """A row takes the id of the one with its name here, so that sheets which use that still do."""
    free = {row.name.casefold(): row.id for row in own.rows if not sent.find(row.id)}
    return {
        row.id: row.id if own.find(row.id) else free.pop(row.name.casefold(), row.id)
        for row in sent.rows
    }


def _warn(contents: Contents, what: str, names: Sequence[str]) -> None:
    if names:
        contents.warnings.append(f"{what}: {listed(names, MOST_NAMED)}.")
