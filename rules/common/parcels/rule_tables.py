"""Carrying a whole rule table to another campaign of the same game."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal

from rules.common.parcels.parcel import Contents, Names, Subject, Unpack
from rules.common.sides.consent import require_right
from rules.common.tables.table import AnyTable, Row, RuleTable, table_in, tables_in
from rules.common.wording import counted, listed
from rules.engine import Choice, Entity, Play, View

MOST_NAMED = 8


class UnpackRuleTable(Unpack):
    """Replace the rows of a rule table by exported ones (GM). An upload sends this itself."""

    holds = "rule table"
    kinds = (RuleTable,)
    replaces = True
    stays_in_its_game = True

    type: Literal["unpack_rule_table"] = "unpack_rule_table"

    @classmethod
    def subjects(cls, view: View) -> Iterator[Subject]:
        return (Subject(table.id, table.kind, table.title) for table in tables_in(view))

    @classmethod
    def gather(cls, view: View, id: str) -> list[Entity]:
        return [table_in(view, id)]

    @classmethod
    def summary(cls, view: View, id: str) -> str:
        return counted(len(table_in(view, id).rows), "row")

    @classmethod
    def names_beyond(cls, view: View, entities: Sequence[Entity]) -> Names:
        """By column, since a table says only what each may hold, and not where that is from."""
        table = table_in(view, entities[0].id)
        return {
            column: {each.value: each.label for each in choices if each.value in used}
            for column, choices in table.column_choices(view).items()
            if (used := {id for row in table.rows for id in _ids_in(row, column)})
        }

    @classmethod
    def require_allowed(cls, view: View) -> None:
        require_right(view, "edit", "replace a table")

    def adapt(self, contents: Contents) -> None:
        sent = contents.the(RuleTable)
        own = contents.view.the(type(sent))
        own.require_editable(contents.view)
        rows = {row.id: row for row in self._relinked(contents, sent, _with_own_ids(sent, own))}
        absent = [row.name for row in own.rows if row.id not in rows]
        if own.fixed:
            strangers = [row.name for row in rows.values() if not own.find(row.id)]
            rows = {row.id: rows.get(row.id, row) for row in own.rows}
            _warn(contents, "The rules have no such rows, so these are left out", strangers)
        else:
            _warn(contents, "Removed with the old table (an undo brings them back)", absent)
        contents.put(sent.but(rows=tuple(rows.values())))

    def add_to_world(self, play: Play, contents: Contents) -> None:
        sent = contents.the(RuleTable)
        table = play.change(play.world.the(type(sent)), rows=sent.rows)
        sentence = f" loads {counted(len(table.rows), 'row')} into {table.title}."
        play.tell_edit("the tables", play.actor, sentence, to=table.audience, about=table.id)

    def _relinked(self, contents: Contents, table: AnyTable, rows: list[Row]) -> list[Row]:
        for column, choices in table.column_choices(contents.view).items():
            used = {id for row in rows for id in _ids_in(row, column)}
            here = {id: self._chosen(contents, column, choices, id) for id in sorted(used)}
            rows = [_with_column(row, column, here) for row in rows]
        return rows

    def _chosen(self, contents: Contents, column: str, choices: Sequence[Choice], id: str) -> str:
        """By its id, or else by its name. Any other id is kept, with a warning."""
        name = self.rows.get(column, {}).get(id, id)
        by_id = (each for each in choices if each.value == id)
        by_name = (each for each in choices if each.label.casefold() == name.casefold())
        if choice := next(by_id, None) or next(by_name, None):
            return choice.value
        contents.warnings.append(f"A row names “{name}”, which this campaign's tables lack.")
        return id


def _with_own_ids(sent: AnyTable, own: AnyTable) -> list[Row]:
    """A row takes the id of the one with its name here, so that sheets which use that still do."""
    free = {row.name.casefold(): row.id for row in own.rows if not sent.find(row.id)}
    return [
        row if own.find(row.id) else row.but(id=free.pop(row.name.casefold(), row.id))
        for row in sent.rows
    ]


def _ids_in(row: Row, column: str) -> tuple[str, ...]:
    held = getattr(row, column)
    return tuple(filter(None, held if isinstance(held, tuple) else (held,)))


def _with_column(row: Row, column: str, ids: Mapping[str, str]) -> Row:
    held = getattr(row, column)
    linked = tuple(ids[id] for id in held) if isinstance(held, tuple) else ids.get(held, held)
    return row.but(**{column: linked})


def _warn(contents: Contents, what: str, names: Sequence[str]) -> None:
    if names:
        contents.warnings.append(f"{what}: {listed(names, MOST_NAMED)}.")
