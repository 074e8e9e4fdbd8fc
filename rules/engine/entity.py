"""An entity is one small, immutable piece of a campaign's game state."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Annotated, ClassVar, Self, TypeVar

from pydantic import Field, JsonValue
from pydantic_core import to_jsonable_python

from rules.engine.values import Id, Value

Json = dict[str, JsonValue]
Upgrade = Callable[[Json], Json]

T = TypeVar("T")
Mark = Annotated[T, Field(exclude=True)]
"""A field that is never stored: a view fills it in for one seat, such as `mine`."""

_NOTHING_ELSE = {"__pydantic_extra__": None, "__pydantic_private__": None}
"""Without these, pydantic gives each copy two empty dictionaries."""


def adds_field(name: str, value: JsonValue) -> Upgrade:
    """The upgrade step for a new field, with the value that it takes in older data."""
    return lambda data: {**data, name: value}


@dataclass(frozen=True)
class Ref:
    """Annotates a field that holds the id, or ids, of other entities.

    When the other entity is removed, an optional field is cleared. If the field is required, the
    entity that holds it is removed too.
    """

    kind: str


class Entity(Value):
    kind: ClassVar[str]
    upgrades: ClassVar[tuple[Upgrade, ...]] = ()
    """One step for each change of the stored shape, oldest first."""
    bookkeeping: ClassVar[bool] = False
    """Whether only the game changes it, never a person, so that it cannot block an undo."""
    is_a_cause: ClassVar[bool] = False
    """For bookkeeping: whoever has seen what came of it cannot undo its cause and keep that."""
    outlives_undo: ClassVar[bool] = False
    """Whether it records what somebody has learned, so that undo and redo leave it alone."""
    keeps_lens_order: ClassVar[bool] = False
    """A view lists these in the order that their lens gives them, and not by id."""

    id: Id

    @classmethod
    def stored_kind(cls) -> str:
        return cls.kind

    @classmethod
    def version(cls) -> int:
        return len(cls.upgrades) + 1

    @classmethod
    @cache
    def refs(cls) -> Mapping[str, str]:
        """The fields that refer to other entities, each with the kind it refers to."""
        return {
            name: note.kind
            for name, field in cls.model_fields.items()
            for note in field.metadata
            if isinstance(note, Ref)
        }

    @property
    def confided_to(self) -> str | None:
        """The one seat that may see this, if even the GM may not. Others' exports omit it."""
        return None

    @property
    def is_shared(self) -> bool:
        """Whether its writer has chosen others to read it, and so knows that they do."""
        return False

    def can_merge(self, first: str, second: str, both: str) -> bool:
        """Whether `both` may stand for two crossed edits of one of its texts."""
        return True

    def references(self) -> Iterator[tuple[str, str]]:
        """Each referring field with an id that it holds."""
        for name in self.refs():
            held = getattr(self, name)
            for target in held if isinstance(held, tuple) else (held,):
                if target is not None:
                    yield name, target

    def showing(self, fields: Collection[str], **marks: object) -> Self:
        """A copy for a view, holding only these fields. Reading any other is an error."""
        return self._holding({**{name: self.__dict__[name] for name in ("id", *fields)}, **marks})

    def showing_all(self, **marks: object) -> Self:
        return self._holding({**self.__dict__, **marks})

    def _holding(self, fields: dict[str, object]) -> Self:
        shown = object.__new__(type(self))
        shown.__setstate__({"__dict__": fields, **_NOTHING_ELSE})
        shown.model_post_init(None)
        return shown

    def shows(self, field: str) -> bool:
        return field in self.__dict__

    def as_json(self) -> Json:
        """What this copy shows, marks included."""
        return {"kind": self.kind, **to_jsonable_python(self.__dict__)}
