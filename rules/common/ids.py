"""Changing the ids that a value holds, for copying it into a campaign where they would clash."""

import re
from collections.abc import Callable, Mapping
from functools import cache
from typing import TypeVar, get_args

from pydantic import JsonValue

from rules.engine import Entity, Id, Value

V = TypeVar("V", bound=Value)

NewId = Callable[[str, str | None], str]
"""Takes an id and the kind of entity that it belongs to, if that is declared. Gives the new id."""

HOLDS_IDS = "holds ids"
"""Annotates plain JSON, in which any string that has the form of an id may be one."""


def with_ids(value: V, new_id: NewId) -> V:
    """A copy with every `Id` and `Ref` replaced, at any depth. Text is left as it was typed."""
    kinds, changes = _id_fields(type(value)), {}
    for name, held in vars(value).items():
        if (replaced := _replaced(held, name in kinds, kinds.get(name), new_id)) != held:
            changes[name] = replaced
    return value.but(**changes) if changes else value


def _replaced(held: object, is_id: bool, kind: str | None, new_id: NewId) -> object:
    if isinstance(held, tuple):
        return tuple(_replaced(each, is_id, kind, new_id) for each in held)
    if isinstance(held, dict) and is_id:
        return with_strings(held, lambda text: new_id(text, None) if is_an_id(text) else text)
    if isinstance(held, Value):
        return with_ids(held, new_id)
    return new_id(held, kind) if is_id and isinstance(held, str) else held


def with_strings(tree: JsonValue, replace: Callable[[str], str]) -> JsonValue:
    if isinstance(tree, dict):
        return {key: with_strings(branch, replace) for key, branch in tree.items()}
    if isinstance(tree, list):
        return [with_strings(branch, replace) for branch in tree]
    return replace(tree) if isinstance(tree, str) else tree


def is_an_id(text: str) -> bool:
    return bool(re.fullmatch(r"[A-Za-z0-9_-]{1,64}", text))


@cache
def _id_fields(model: type[Value]) -> Mapping[str, str | None]:
    """The fields that hold ids, each with the kind that it refers to, if that is declared."""
    fields = model.model_fields.items()
    ids = dict.fromkeys(name for name, field in fields if _has_id(field.rebuild_annotation()))
    return {**ids, "id": model.kind, **model.refs()} if issubclass(model, Entity) else ids


def _has_id(annotation: object) -> bool:
    """`Annotated` types are flattened when nested, so this looks for the constraint of `Id`."""
    _, constraint, *_ = get_args(Id)
    return any(part in (constraint, HOLDS_IDS) or _has_id(part) for part in get_args(annotation))
