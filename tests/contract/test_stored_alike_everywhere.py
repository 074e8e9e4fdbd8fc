"""PostgreSQL's `jsonb` sorts an object's keys and drops the sign of a zero. SQLite does neither."""

from contextlib import suppress

from pydantic_core import SchemaValidator, ValidationError

from campaigns.core.games import systems


def sorts_its_objects(schema):
    """A list of any JSON, such as a cue's steps, may be stored if reading it settles both."""
    if schema.get("type") != "function-after" or schema["schema"]["type"] != "tuple":
        return False
    with suppress(Exception):
        read = schema["function"]["function"](({"b": {"d": -0.0, "c": 1}, "a": 1},))
        return str(read) == "({'a': 1, 'b': {'c': 1, 'd': 0.0}},)"
    return False


def parts_of(schema, unvisited, around=None):
    """Each part of a pydantic schema, with the part that holds it. Definitions go by their use."""
    if isinstance(schema, dict):
        if sorts_its_objects(schema):
            return
        if isinstance(schema.get("type"), str):
            yield schema, around
            around = schema
        unvisited |= {each["ref"]: each for each in schema.get("definitions", ())}
        defined = unvisited.pop(schema.get("schema_ref"), None)
        schema = [defined, *(v for k, v in schema.items() if k not in ("metadata", "definitions"))]
    if isinstance(schema, list | tuple):
        for each in schema:
            yield from parts_of(each, unvisited, around)


def test_nothing_stored_has_an_order_or_a_sign_that_a_database_could_change(system):
    for kind in systems()[system].stored_kinds.values():
        for part, around in parts_of(kind.__pydantic_core_schema__, {}):
            assert part["type"] not in ("dict", "set", "frozenset", "any"), kind
            if part["type"] == "float":
                number = around if around["type"] == "function-after" else part
                with suppress(ValidationError):
                    assert str(SchemaValidator(number).validate_python(-0.0)) == "0.0", kind
