"""Carrying one kind of creature to another campaign: its row of the table, and its picture."""

from collections.abc import Iterator
from typing import ClassVar

from rules.common.cast.species import SpeciesPicture, set_picture
from rules.common.characters.character import first_unused
from rules.common.parcels.parcel import Contents, Subject, Unpack
from rules.common.tables.table import MOST_ROWS, AnyTable, Row
from rules.engine import ALL_SEEING, Entity, Malformed, Play, Refusal, View


class UnpackSpecies(Unpack):
    """The parcel holds the game's table with only that row, so that it upgrades as tables do."""

    holds = "creature"
    species_table: ClassVar[type[AnyTable]]

    @classmethod
    def subjects(cls, view: View) -> Iterator[Subject]:
        rows = (row for table in view.all(cls.species_table) for row in table.rows)
        return (Subject(row.id, cls.holds, row.name) for row in rows)

    @classmethod
    def gather(cls, view: View, id: str) -> list[Entity]:
        table = view.the(cls.species_table)
        pictures = (each for each in view.all(SpeciesPicture) if each.species == id)
        return [table.but(rows=[table.row(id)]), *pictures]

    @classmethod
    def require_allowed(cls, view: View) -> None:
        view.require_gm("bring in a creature")

    @classmethod
    def row_in(cls, contents: Contents) -> Row:
        rows: tuple[Row, ...] = contents.the(cls.species_table).rows
        if len(rows) > 1:
            raise Malformed(f"The file must hold one creature, and it holds {len(rows)}.")
        return rows[0]

    def is_in_use(self, view: View, id: str) -> bool:
        return view.the(self.species_table).find(id) is not None

    def adapt(self, contents: Contents) -> None:
        """It keeps its id if it can, so that a sheet of its kind which came first now finds it."""
        own, sent = contents.view.the(self.species_table), self.row_in(contents)
        if len(own.rows) >= MOST_ROWS:
            raise Refusal(f"{own.title} is full: a table can have at most {MOST_ROWS} rows.")
        taken = {row.name for row in own.rows} | ({sent.name} if own.named(sent.name) else set())
        name = first_unused(sent.name, taken)
        if name != sent.name:
            contents.warnings.append(f"{own.title} has {sent.name} already, so this is {name}.")
        id = contents.new_id() if self.is_in_use(contents.view, sent.id) else sent.id
        contents.put(contents.the(self.species_table).but(rows=[sent.but(id=id, name=name)]))

    def add_to_world(self, play: Play, contents: Contents) -> None:
        row = self.add_rows(play, contents)
        sentence = f" imports the creature {row.name}."
        play.tell_edit("the cast", play.actor, sentence, to=ALL_SEEING, about=row.id)

    def add_rows(self, play: Play, contents: Contents) -> Row:
        table, row = play.world.the(self.species_table), self.row_in(contents)
        play.change(table, rows=[*table.rows, row])
        for picture in contents.all(SpeciesPicture):
            set_picture(play, row.id, picture.portrait)
        return row
