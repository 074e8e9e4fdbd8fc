"""Packing one thing from a view, and unpacking it into a world that has never seen it."""

from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from typing import Annotated, ClassVar, Self, TypeVar

from pydantic import Field, JsonValue, ValidationError
from pydantic_core import to_jsonable_python

from rules.common.ids import with_ids
from rules.common.tables.table import AnyTable
from rules.engine import (
    Command,
    Entity,
    Id,
    Json,
    Malformed,
    Name,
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


class Packed(Value):
    """An entity in its stored form. A field that is left out takes its default."""

    kind: Id
    version: int
    data: Json

    @classmethod
    def of(cls, shown: Entity) -> Self:
        """Only the fields that a view shows, and none of its marks."""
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
        # Through its stored form once more, so that a file cannot set a mark such as `mine`.
        return entity.model_validate(fields_of(entity))

    def _complaint(self, error: UnreadableData) -> str:
        try:
            with plain_errors():
                if isinstance(error.__cause__, ValidationError):
                    raise error.__cause__
        except Malformed as fault:
            return f"The file's {self.kind} is damaged. {fault}"
        return str(error)


@dataclass
class Arrival:
    """What a parcel holds, while it is being fitted to one campaign."""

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
    """A game has one of these for each sort of thing that can travel."""

    holds: ClassVar[str]
    """What a file calls this sort of thing."""
    kinds: ClassVar[tuple[type[Entity], ...]]
    """The kind of the thing itself, and then the kinds that may belong to it."""
    row_links: ClassVar[Mapping[Path, TableKind]] = {}
    """The fields that hold the ids of a table's rows."""

    entities: Annotated[tuple[Packed, ...], Field(max_length=MOST_PACKED)]
    rows: dict[Id, dict[Id, Name]] = Field(
        default={}, description="The name of each table row referred to, by table and by id."
    )

    @classmethod
    @abstractmethod
    def gather(cls, view: View, id: str) -> list[Entity]:
        """The thing and then what belongs to it, or a refusal if this seat may not take it out."""

    @classmethod
    def permit(cls, view: View) -> None:
        """Raise a refusal if this seat may not bring in any such thing now."""

    @abstractmethod
    def fit(self, arrival: Arrival) -> None:
        """Hold what has arrived to the rules that the game's own commands keep."""

    @abstractmethod
    def settle(self, play: Play, arrival: Arrival) -> None:
        """Put it into the world, and tell of it in an event that is `about` the thing."""

    @classmethod
    def packing(cls, view: View, id: str) -> Self:
        """The command that would bring a copy of a thing in, as far as this view shows it."""
        entities = [Packed.of(entity) for entity in cls.gather(view, id)]
        rows: dict[str, dict[str, str]] = {}
        for path, kind in cls.row_links.items():
            used = {id for entity in entities for id in _ids_at(entity.data, path)}
            for row in (row for table in view.all(kind) for row in table.rows if row.id in used):
                rows.setdefault(kind.kind, {})[row.id] = row.name
        return cls.model_validate({"entities": entities, "rows": rows})

    def check(self, view: View) -> None:
        self.rehearsed(view)

    def run(self, play: Play) -> None:
        self.settle(play, self._arrival(play.view(play.seat), play.outside.new_id))

    def rehearsed(self, view: View) -> Arrival:
        """What would arrive, and with which warnings."""
        numbers = count()
        with plain_errors():
            return self._arrival(view, lambda: f"new-{next(numbers)}")

    def _arrival(self, view: View, new_id: Callable[[], str]) -> Arrival:
        self.permit(view)
        arrival = Arrival(view, new_id, [each.loaded(System.of(view)) for each in self.entities])
        for entity in arrival.entities:
            if not isinstance(entity, self.kinds):
                raise Malformed(f"A file of one {self.holds} cannot hold a “{entity.kind}”.")
        if len({entity.id for entity in arrival.entities}) < len(arrival.entities):
            raise Malformed("The file gives two things the same id.")
        arrival.the(self.kinds[0])
        self.fit(arrival)
        arrival.entities = _renumbered(arrival)
        for path, table in self.row_links.items():
            self._link_rows(arrival, path, table)
        arrival.warnings = list(dict.fromkeys(arrival.warnings))
        return arrival

    def _link_rows(self, arrival: Arrival, path: Path, kind: TableKind) -> None:
        """A row is found by its id, or else by its name. A link to neither is kept, and idle."""

        def here(id: str) -> str:
            table, name = arrival.view.the(kind), self.rows.get(kind.kind, {}).get(id, id)
            if row := table.find(id) or table.named(name):
                return str(row.id)
            arrival.warnings.append(f"“{name}” is not in this campaign's table of {kind.title}.")
            return id

        for index, entity in enumerate(arrival.entities):
            data = fields_of(entity)
            if ids := [here(id) for id in _ids_at(data, path)]:
                linked: JsonValue = [*ids] if isinstance(value_at(data, path), list) else ids[0]
                arrival.entities[index] = entity.model_validate(with_value(data, path, linked))


def unpackers(system: System) -> list[type[Unpack]]:
    return [command for command in system.commands.values() if issubclass(command, Unpack)]


def _ids_at(data: Json, path: Path) -> list[str]:
    held = value_at(data, path)
    return [id for id in (held if isinstance(held, list) else [held]) if isinstance(id, str)]


def _renumbered(arrival: Arrival) -> list[Entity]:
    """With fresh ids. A reference can reach nothing but the parcel itself, and a seat."""
    fresh = {(entity.kind, entity.id): arrival.new_id() for entity in arrival.entities}

    def fresh_id(holder: Entity, id: str, kind: str | None) -> str:
        if kind is None or kind == Seat.kind:
            return id
        if (kind, id) not in fresh:
            raise Malformed(f"The file's {holder.kind} refers to a {kind} that it lacks.")
        return fresh[kind, id]

    return [with_ids(entity, partial(fresh_id, entity)) for entity in arrival.entities]
