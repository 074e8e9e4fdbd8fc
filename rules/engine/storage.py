"""The stored form of an entity, and the one loader that reads it back from anywhere."""

from pydantic import ValidationError
from typing_extensions import TypedDict  # Before Python 3.12, pydantic validates only this one.

from rules.engine.entity import Entity, Json
from rules.engine.patches import fields_of
from rules.engine.system import System


class Stored(TypedDict):
    kind: str
    version: int
    data: Json


class UnreadableData(Exception):
    """Stored data that this version cannot read. It is refused whole, never partly dropped."""


def to_stored(entity: Entity) -> Stored:
    return Stored(kind=entity.stored_kind(), version=entity.version(), data=fields_of(entity))


def from_stored(system: System, stored: Stored) -> Entity:
    kind = system.stored_kinds.get(stored["kind"])
    if kind is None:
        raise UnreadableData(f"{system.title} does not know what a “{stored['kind']}” is.")
    if not 1 <= stored["version"] <= kind.version():
        raise UnreadableData(
            f"A {kind.kind} is stored in format {stored['version']}, and this version of Bulkhead "
            f"reads up to format {kind.version()}. Upgrade Bulkhead to open it."
        )
    data = stored["data"]
    for upgrade in kind.upgrades[stored["version"] - 1 :]:
        data = upgrade(data)
    try:
        return kind.model_validate(data)
    except ValidationError as error:
        raise UnreadableData(f"A stored {kind.kind} is damaged.") from error
