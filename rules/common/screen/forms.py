"""Fields that save one at a time, drawn from a model's own declaration."""

import json
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any, Literal, NamedTuple

from rules.common.binder.links import linking_fields
from rules.common.wording import sentence_case, spaced
from rules.engine import LONGEST_NAME, Choice, Command, Panel, Value

Widget = Literal["text", "prose", "number", "check", "choice", "choices"]
Choices = Mapping[str, tuple[Choice, ...]]


class FormField(NamedTuple):
    name: str
    label: str
    widget: Widget
    choices: tuple[Choice, ...]
    optional: bool
    has_links: bool = False


def form(
    id: str,
    value: Value,
    command: Command,
    names: Iterable[str],
    choices: Choices | None = None,
    *,
    under: str = "changes",
) -> Panel:
    """A form for some fields of a value. Editing one sends the command, with it under `changes`.

    A field's label is its `title`. It may be text, a number, a flag, a literal or a tuple of
    literals. `choices` gives the options for a field that names something else by its id; one
    with an empty value takes the place of "None". If the value is nested in what the command
    edits, `under` is its path, such as "changes.skills".
    """
    fields = form_fields(type(value), names, choices)
    filled = tuple((field, getattr(value, field.name)) for field in fields)
    sent = json.dumps(command.as_json())
    return Panel("play/form.html", id, command=sent, under=under, fields=filled)


def form_fields(
    model: type[Value], names: Iterable[str], choices: Choices | None = None
) -> tuple[FormField, ...]:
    fields = []
    for name in names:
        field = _field(model, name)
        if name in linking_fields(model):
            field = field._replace(has_links=True)
        if choices and name in choices:
            widget: Widget = "choices" if field.widget == "choices" else "choice"
            optional = field.optional and all(choice.value for choice in choices[name])
            field = field._replace(widget=widget, choices=choices[name], optional=optional)
        fields.append(field)
    return tuple(fields)


@cache
def _field(model: type[Value], name: str) -> FormField:
    schema = model.model_json_schema()["properties"][name]
    variants = schema.get("anyOf", [schema])
    shape = next(each for each in variants if each.get("type") != "null")
    values = shape.get("items", shape).get("enum", ())
    return FormField(
        name,
        model.model_fields[name].title or spaced(name).capitalize(),
        _widget(shape),
        tuple(Choice(value=value, label=sentence_case(value)) for value in values),
        optional=len(variants) > 1,
    )


def _widget(shape: Mapping[str, Any]) -> Widget:
    if shape["type"] == "string":
        is_long = shape.get("maxLength", 0) > LONGEST_NAME
        return "choice" if "enum" in shape else "prose" if is_long else "text"
    others: Mapping[str, Widget] = {"boolean": "check", "array": "choices"}
    return others.get(shape["type"], "number")
