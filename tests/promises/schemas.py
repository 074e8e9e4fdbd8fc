"""What is promised about stored data and the API, as facts that can be compared."""

import json
from pathlib import Path

from pydantic import TypeAdapter

from campaigns.core.games import systems
from rules.engine import Event

SAVES = Path(__file__).parent.parent / "saves"
PROSE = {"title", "description", "summary", "tags"}


def frozen(name):
    return json.loads((SAVES / name).read_text(encoding="utf-8"))


def stored_shapes():
    """Each game's kinds of entity, with their versions, and the events that the log holds."""
    shapes = {
        f"{slug} {name}": {"version": kind.version(), "schema": _schema_of(kind)}
        for slug, game in systems().items()
        for name, kind in game.stored_kinds.items()
        if slug != "toy"
    }
    return {**shapes, "event": {"schema": _schema_of(Event)}}


def facts_in(node, document, place="", within=()):
    """One line for each thing said. References are followed, so a class's name is no part of it."""
    if isinstance(node, list):
        for item in node:
            yield from facts_in(item, document, place + _name_of(item, document), within)
    elif not isinstance(node, dict) or not node:
        yield f"{place} = {json.dumps(node)}"
    else:
        is_of_names = place.endswith(("/properties", "/default"))
        for key, value in node.items():
            if key == "$ref" and value not in within:
                yield from facts_in(_target(node, document), document, place, (*within, value))
            elif key == "required" and isinstance(value, list) and not is_of_names:
                yield from (f"{place} requires {name}" for name in value)
            elif is_of_names or key not in {"$ref", "$defs", *PROSE}:
                yield from facts_in(value, document, f"{place}/{key}", within)


def broken_promises(old, new):
    """What a program written against the old facts would trip over. A sender may be asked less."""
    places = {fact.partition(" = ")[0].rpartition("/")[0] for fact in old}
    lost = {fact for fact in old - new if not _is_demand(fact)}
    demands = (fact for fact in new - old if _is_demand(fact))
    return sorted(lost | {fact for fact in demands if fact.partition(" requires ")[0] in places})


def _is_demand(fact):
    return " requires " in fact and "/responses/" not in fact


def _schema_of(kind):
    return TypeAdapter(kind).json_schema(mode="serialization")


def _target(node, document):
    for step in node["$ref"].split("/")[1:]:
        document = document[step]
    return document


def _name_of(item, document):
    """A command is known by its type and a parameter by its name, wherever they stand in a list."""
    if not isinstance(item, dict):
        return ""
    item = _target(item, document) if "$ref" in item else item
    name = item.get("name") or item.get("properties", {}).get("type", {}).get("const")
    return f"[{name}]" if name else ""
