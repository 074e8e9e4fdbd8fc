"""Entities as trees of fields: what differs between two, and changing some leaves of one."""

from collections.abc import Mapping

from pydantic import JsonValue

from rules.engine.entity import Entity, Json

Path = tuple[str, ...]


def fields_of(entity: Entity) -> Json:
    return entity.model_dump(mode="json")


def differences(before: JsonValue, after: JsonValue, path: Path = ()) -> list[Path]:
    """The paths, such as ("skills", "comtech"), at which two trees differ. A list is one leaf."""
    if isinstance(before, dict) and isinstance(after, dict) and before.keys() == after.keys():
        return [
            found for key in before for found in differences(before[key], after[key], (*path, key))
        ]
    return [] if before == after else [path]


def value_at(tree: JsonValue, path: Path) -> JsonValue:
    for key in path:
        tree = tree.get(key) if isinstance(tree, dict) else None
    return tree


def with_value(tree: JsonValue, path: Path, value: JsonValue) -> JsonValue:
    if not path:
        return value
    branches = tree if isinstance(tree, dict) else {}
    return {**branches, path[0]: with_value(branches.get(path[0]), path[1:], value)}


def merged(tree: Json, patch: Mapping[str, JsonValue]) -> Json:
    """Lay a patch over a tree. Objects are merged, and anything else is replaced."""
    result = dict(tree)
    for key, value in patch.items():
        old = tree.get(key)
        if isinstance(old, dict) and isinstance(value, dict):
            result[key] = merged(old, value)
        else:
            result[key] = value
    return result
