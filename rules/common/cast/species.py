"""A kind of creature: one row of a secret rule table, and a picture for all of its kind."""

from collections.abc import Iterator
from functools import partial
from typing import ClassVar, Literal

from pydantic import Field

from rules.common.characters.character import first_unused
from rules.common.needs import NAME
from rules.common.tables.table import MOST_ROWS, AnyTable, Row
from rules.common.tokens import Newcomer
from rules.engine import (
    ALL_SEEING,
    Command,
    Entities,
    Entity,
    Id,
    Malformed,
    Name,
    Offer,
    Part,
    Play,
    Refusal,
    System,
    View,
    consequence,
    in_secret,
)


class SpeciesPicture(Entity):
    """It is kept beside the table, whose cells hold only what a spreadsheet can."""

    kind = "species_picture"

    species: Id
    """A row of the game's table of species."""
    portrait: Id
    """The name of an uploaded picture."""


class SaveSpecies(Command):
    """A game adds an optional field for each column of its table, under the column's name."""

    table: ClassVar[type[AnyTable]]
    usual: ClassVar[Row]
    """What a new row starts from."""
    noun: ClassVar[str]
    adds: ClassVar[type[Newcomer]]
    """The command that adds one of a `species` to the cast."""

    species: str | None = Field(default=None, description="The one to change. None makes one.")
    name: Name | None = None
    portrait: Id | Literal[""] | None = Field(
        default=None, description="What `POST species/picture/` gave. Empty removes the picture."
    )

    def check(self, view: View) -> None:
        view.require_gm(f"change {self.table.title}")
        table = view.the(self.table)
        old = table.row(self.species) if self.species else None
        if old is None and self.name is None:
            raise Malformed(f"A new {self.noun} needs a name.")
        if old is None and len(table.rows) >= MOST_ROWS:
            raise Refusal(f"A campaign can have at most {MOST_ROWS} kinds of {self.noun}.")
        if self.name and (namesake := table.named(self.name)):
            keeps_name = old is not None and old.name.casefold() == self.name.casefold()
            if not keeps_name:
                raise Refusal(f"{table.title} already has {namesake.name}. Choose another name.")

    def run(self, play: Play) -> None:
        self.save(play)

    def save(self, play: Play) -> str:
        """Write the row and its picture, and return the row's id."""
        table = play.world.the(self.table)
        old = table.find(self.species)
        given = self.model_dump(include=set(type(self.usual).model_fields), exclude_none=True)
        row = (old or self.usual.but(id=play.outside.new_id())).but(**given)
        if old is None:
            play.change(table, rows=[*table.rows, row])
        elif row != old:
            edited = row.but(house=True)
            play.change(table, rows=[edited if each is old else each for each in table.rows])
        if self.portrait is not None:
            set_picture(play, row.id, self.portrait)
        sentence = f" {'changes' if old else 'makes'} the {self.noun} {row.name}."
        play.tell_edit("the cast", play.actor, sentence, to=ALL_SEEING, about=row.id)
        return row.id


def species_command(view: View) -> type[SaveSpecies] | None:
    commands = System.of(view).commands.values()
    return next((each for each in commands if issubclass(each, SaveSpecies)), None)


def picture_of(entities: Entities, species: str) -> str | None:
    picture = _picture(entities, species)
    return picture.portrait if picture else None


def set_picture(play: Play, species: str, portrait: str) -> None:
    old = _picture(play.world, species)
    if old and portrait:
        play.change(old, portrait=portrait)
    elif portrait:
        play.create(SpeciesPicture, species=species, portrait=portrait)
    elif old:
        play.remove(old)


def species_part(save: type[SaveSpecies]) -> Part:
    """The part for a game whose GM has a table of species."""
    return Part(
        kinds=(SpeciesPicture,),
        commands=(save,),
        lenses={SpeciesPicture: in_secret(SpeciesPicture)},
        offers=(partial(_offers, save),),
        upkeep=(consequence(partial(_drop_pictures_of_removed_rows, save.table)),),
    )


def _picture(entities: Entities, species: str) -> SpeciesPicture | None:
    return next((each for each in entities.all(SpeciesPicture) if each.species == species), None)


def _offers(save: type[SaveSpecies], view: View, subject: Entity | None) -> Iterator[Offer]:
    if isinstance(subject, save.table):
        name = first_unused(save.usual.name, {row.name for row in subject.rows})
        new = save.model_validate({"name": name})
        yield Offer(f"New {save.noun}…", new, (NAME,), asks=True)


def _drop_pictures_of_removed_rows(table: type[AnyTable], play: Play) -> None:
    if play.has_changed(table):
        rows = {row.id for row in play.world.the(table).rows}
        play.remove(*(each for each in play.world.all(SpeciesPicture) if each.species not in rows))
