"""PostgreSQL's `jsonb` sorts an object's keys and drops the sign of a zero. SQLite does neither."""

from contextlib import suppress

from pydantic_core import SchemaValidator, ValidationError

from campaigns.core.games import systems


def parts_of(schema, around=None):
    """Each part of a pydantic schema, with the part that holds it."""
    if isinstance(schema, dict):
        if isinstance(schema.get("type"), str):
            yield schema, around
            around = schema
        schema = [value for key, value in schema.items() if key != "metadata"]
    if isinstance(schema, list | tuple):
        for each in schema:
            yield from parts_of(each, around)


def test_nothing_stored_has_an_order_or_a_sign_that_a_database_could_change(system):
    for kind in systems()[system].stored_kinds.values():
        for part, around in parts_of(kind.__pydantic_core_schema__):
            assert part["type"] not in ("dict", "set", "frozenset", "any"), kind
            if part["type"] == "float":
                number = around if around["type"] == "function-after" else part
                with suppress(ValidationError):
                    assert str(SchemaValidator(number).validate_python(-0.0)) == "0.0", kind
