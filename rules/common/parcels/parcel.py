"""Packing one thing from a view, and unpacking it into another campaign."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from typing import Annotated, ClassVar, NamedTuple, Self, TypeVar

from pydantic import Field, JsonValue, ValidationError
from pydantic_core import to_jsonable_python

from rules.common.ids import with_ids
from rules.common.names import name_of
from rules.common.tables.table import AnyTable
from rules.engine import (
    Command,
    Entity,
    Id,
    Json,
    Malformed,
    Name,
    NotFound,
    Path,
    Play,
    Seat,
    Stored,
    System,
    UnreadableData,
    Value,
    View,
    fields_of,
    from_stored,
    plain_errors,
    value_at,
    with_value,
)

MOST_PACKED = 20_000

E = TypeVar("E", bound=Entity)
TableKind = type[AnyTable]
Names = dict[str, dict[str, str]]
"""The names of things that a parcel refers to and does not hold, by their kind and their id."""


class Subject(NamedTuple):
    """Something that a parcel can be made of."""

    id: str
    kind: str
    name: str


class Packed(Value):
    """An entity in its stored form. A field that is left out takes its default."""

    kind: Id
    version: int
    data: Json

    @classmethod
    def of(cls, shown: Entity) -> Self:
        """Pack the stored fields that this copy shows. `Mark` fields are left out."""
        stored = {name for name, each in type(shown).model_fields.items() if not each.exclude}
        data = {name: value for name, value in vars(shown).items() if name in stored}
        return cls(kind=shown.stored_kind(), version=shown.version(), data=to_jsonable_python(data))

    def loaded(self, system: System) -> Entity:
        try:
            entity = from_stored(
                system, Stored(kind=self.kind, version=self.version, data=self.data)
            )
        except UnreadableData as error:
            raise Malformed(self._complaint(error)) from error
        # Validate its stored form again, so that a file cannot set a `Mark` such as `mine`.
        return entity.model_validate(fields_of(entity))

    def _complaint(self, error: UnreadableData) -> str:
        try:
            with plain_errors():
                if isinstance(error.__cause__, ValidationError):
                    raise error.__cause__
        except Malformed as fault:
            return f"The file's {self.kind.replace('_', ' ')} is damaged. {fault}"
        return str(error)


@dataclass
class Contents:
    """A parcel's entities while they are adapted to a campaign, and the warnings so far."""

    view: View
    new_id: Callable[[], str]
    entities: list[Entity]
    warnings: list[str] = field(default_factory=list)

    def all(self, kind: type[E]) -> list[E]:
        return [entity for entity in self.entities if isinstance(entity, kind)]

    def the(self, kind: type[E]) -> E:
        found = self.all(kind)
        if len(found) != 1:
            raise Malformed(f"The file must hold one {kind.kind}, and it holds {len(found)}.")
        return found[0]

    def put(self, *changed: Entity) -> None:
        by_id = {entity.id: entity for entity in changed}
        self.entities = [by_id.get(entity.id, entity) for entity in self.entities]

    def leave_out(self, entities: Sequence[Entity], warning: str) -> None:
        if ids := {entity.id for entity in entities}:
            self.entities = [entity for entity in self.entities if entity.id not in ids]
            self.warnings.append(warning)


class Unpack(Command):
    """Imports a parcel. A game has one subclass for each sort of thing that it can export."""

    can_be_prepared = False
    holds: ClassVar[str]
    """What a file calls this sort of thing."""
    kinds: ClassVar[tuple[type[Entity], ...]]
    """The kind of the thing itself, and then the kinds that may belong to it."""
    row_links: ClassVar[Mapping[Path, TableKind]] = {}
    """The fields that hold the ids of a table's rows."""
    replaces: ClassVar[bool] = False
    """Whether it takes the place of the campaign's own, as a board does."""
    stays_in_its_game: ClassVar[bool] = False
    """Otherwise it moves between all the games that have this command."""

    entities: Annotated[tuple[Packed, ...], Field(max_length=MOST_PACKED)]
    rows: dict[Id, dict[Id, Name]] = Field(
        default={}, description="The name of each table row referred to, by table and by id."
    )

    @classmethod
    def subjects(cls, view: View) -> Iterable[Subject]:
        """The things of this sort that a view holds."""
        things = (each for each in view.all(cls.kinds[0]) if type(each) is cls.kinds[0])
        return (Subject(each.id, each.kind, name_of(each)) for each in things)

    @classmethod
    def summary(cls, view: View, id: str) -> str:
        """A few words that tell it from others in a list, such as "14 zones"."""
        return ""

    @classmethod
    @abstractmethod
    def gather(cls, view: View, id: str) -> list[Entity]:
        """The thing and then what belongs to it, or a refusal if this seat may not take it out."""

    @classmethod
    def require_allowed(cls, view: View) -> None:
        """Raise a refusal if this seat may not bring in any such thing now."""

    def main_thing(self, contents: Contents) -> Entity:
        """What the parcel is of. It is damaged without that."""
        return contents.the(self.kinds[0])

    @abstractmethod
    def adapt(self, contents: Contents) -> None:
        """Check and adjust the contents, so that they obey the rules that commands do."""

    def link(self, contents: Contents, new_ids: Mapping[str, str]) -> None:
        """Once the contents have their new ids, point what they name at this campaign's own."""
        for path, table in self.row_links.items():
            self._link_rows(contents, path, table)

    @abstractmethod
    def add_to_world(self, play: Play, contents: Contents) -> None:
        """Put it into the world, and tell of it in an event that is `about` the thing."""

    @classmethod
    def pack(cls, view: View, id: str) -> Self:
        """The command that would import a copy of a thing, as far as this view shows it."""
        entities = cls.gather(view, id)
        packed = [Packed.of(entity) for entity in entities]
        return cls.model_validate({"entities": packed, "rows": cls.names_beyond(view, entities)})

    @classmethod
    def names_beyond(cls, view: View, entities: Sequence[Entity]) -> Names:
        """What becomes the parcel's `rows`, by which another campaign finds its own such things."""
        names: Names = {}
        shown = [Packed.of(entity).data for entity in entities] if cls.row_links else []
        for path, kind in cls.row_links.items():
            used = {id for data in shown for id in _ids_at(data, path)}
            for row in (row for table in view.all(kind) for row in table.rows if row.id in used):
                names.setdefault(kind.kind, {})[row.id] = row.name
        return names

    def check(self, view: View) -> None:
        self.dry_run(view)

    def run(self, play: Play) -> None:
        self.add_to_world(play, self._contents(play.view(play.seat), play.outside.new_id))

    def dry_run(self, view: View) -> Contents:
        """What would be imported, and with which warnings."""
        numbers = count()
        with plain_errors():
            return self._contents(view, lambda: f"new-{next(numbers)}")

    def _contents(self, view: View, new_id: Callable[[], str]) -> Contents:
        self.require_allowed(view)
        contents = Contents(view, new_id, [each.loaded(System.of(view)) for each in self.entities])
        for entity in contents.entities:
            if not isinstance(entity, self.kinds):
                raise Malformed(f"A file of one {self.holds} cannot hold a “{entity.kind}”.")
        if len({entity.id for entity in contents.entities}) < len(contents.entities):
            raise Malformed("The file gives two things the same id.")
        self.main_thing(contents)
        self.adapt(contents)
        old_ids = [entity.id for entity in contents.entities]
        contents.entities = _renumbered(contents)
        new_ids = (entity.id for entity in contents.entities)
        self.link(contents, dict(zip(old_ids, new_ids, strict=True)))
        contents.warnings = list(dict.fromkeys(contents.warnings))
        return contents

    def _link_rows(self, contents: Contents, path: Path, kind: TableKind) -> None:
        """Match each row by its id, or else by its name. Any other id is kept, with a warning."""

        def here(id: str) -> str:
            table, name = contents.view.the(kind), self.rows.get(kind.kind, {}).get(id, id)
            for each in (*contents.all(kind), table):
                if row := each.find(id) or each.named(name):
                    return str(row.id)
            contents.warnings.append(f"“{name}” is not in this campaign's table of {kind.title}.")
            return id

        for index, entity in enumerate(contents.entities):
            data = fields_of(entity)
            if ids := [here(id) for id in _ids_at(data, path)]:
                linked: JsonValue = [*ids] if isinstance(value_at(data, path), list) else ids[0]
                contents.entities[index] = entity.model_validate(with_value(data, path, linked))


def unpackers(system: System) -> list[type[Unpack]]:
    return [command for command in system.commands.values() if issubclass(command, Unpack)]


def subject_of(view: View, id: str) -> tuple[type[Unpack], Subject]:
    """The thing with this id, and the command that packs it."""
    for unpacker in unpackers(System.of(view)):
        for subject in unpacker.subjects(view):
            if subject.id == id:
                return unpacker, subject
    raise NotFound("There is no such thing to export.")


def kind_of(view: View, id: str) -> str:
    """Of whatever an import has made. A creature is no entity, but a row of a table."""
    try:
        return subject_of(view, id)[1].kind
    except NotFound:
        return view.anything(id).kind


def _ids_at(data: Json, path: Path) -> list[str]:
    held = value_at(data, path)
    return [id for id in (held if isinstance(held, list) else [held]) if isinstance(id, str)]


def _renumbered(contents: Contents) -> list[Entity]:
    """Give every entity a new id. A reference may point only into the parcel, or at a seat."""
    fresh = {(entity.kind, entity.id): contents.new_id() for entity in contents.entities}

    def fresh_id(holder: Entity, id: str, kind: str | None) -> str:
        if kind is None or kind == Seat.kind:
            return id
        if (kind, id) not in fresh:
            raise Malformed(f"The file's {holder.kind} refers to a {kind} that it lacks.")
        return fresh[kind, id]

    return [with_ids(entity, partial(fresh_id, entity)) for entity in contents.entities]
