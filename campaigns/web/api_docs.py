"""The OpenAPI schema, as a file and as a page for people to read."""

import json
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from drf_spectacular.generators import SchemaGenerator

from campaigns.core.games import systems

Schema = dict[str, Any]

BOUNDS = {"minimum": "at least {}", "maximum": "at most {}", "maxLength": "up to {} characters"}


class Field(NamedTuple):
    name: str
    type: str
    required: bool
    about: str


class Item(NamedTuple):
    name: str
    about: str
    takes: list[Field]
    gives: list[Field] = []
    status: str = ""


@require_safe
def schema(request: HttpRequest) -> HttpResponse:
    return JsonResponse(openapi())


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    return render(request, "campaigns/api.html", {"sections": _sections()})


@cache
def openapi() -> Schema:
    """It takes seconds to work out, and anyone may ask for it."""
    generator: Any = SchemaGenerator
    document: Schema = generator().get_schema(public=True)
    return document


@cache
def _sections() -> list[tuple[str, list[Item]]]:
    games = systems().values()
    shared = set.intersection(*({*game.commands.values()} for game in games))
    commands = {"Commands of every game": shared}
    commands |= {f"Commands of {game.title}": {*game.commands.values()} - shared for game in games}
    sections = [("Routes", list(_routes(openapi())))]
    for title, kinds in commands.items():
        sections.append((title, sorted(_command(kind.model_json_schema()) for kind in kinds)))
    return sections


def _routes(document: Schema) -> Iterator[Item]:
    for path, methods in document["paths"].items():
        for method, route in methods.items():
            takes = [
                Field(each["name"], f"in the {each['in']}", False, each.get("description", ""))
                for each in route.get("parameters", ())
                if each["in"] != "path"
            ]
            status, answer = min(route["responses"].items())
            yield Item(
                f"{method.upper()} {path.removeprefix('/api/v1/')}",
                route.get("description", ""),
                takes + _fields_of_body(route.get("requestBody", {}), document),
                _fields_of_body(answer, document),
                status,
            )


def _command(shape: Schema) -> Item:
    fields = [field for field in _fields(shape, shape) if field.name not in ("type", "typed")]
    return Item(shape["properties"]["type"]["const"], shape.get("description", ""), fields)


def _fields_of_body(body: Schema, document: Schema) -> list[Field]:
    shapes = (each["schema"] for each in body.get("content", {}).values())
    return [field for shape in shapes for field in _fields(shape, document)]


def _fields(shape: Schema, document: Schema) -> list[Field]:
    shape = _followed(shape, document)
    return [
        Field(name, _type(each, document), name in shape.get("required", ()), _about(each))
        for name, each in shape.get("properties", {}).items()
    ]


def _about(shape: Schema) -> str:
    default = shape.get("default")
    usual = "" if default in (None, "", [], {}) else f"By default, {json.dumps(default)}."
    return f"{shape.get('description', '')} {usual}".strip()


def _type(shape: Schema, document: Schema) -> str:
    shape = _followed(shape, document)
    if "anyOf" in shape:
        return " or ".join(dict.fromkeys(_type(each, document) for each in shape["anyOf"]))
    if "enum" in shape:
        return f"one of {', '.join(map(str, shape['enum']))}"
    if "properties" in shape:
        return f"{{{', '.join(shape['properties'])}}}"
    if "prefixItems" in shape:
        return f"[{', '.join(_type(each, document) for each in shape['prefixItems'])}]"
    if "items" in shape:
        return f"list of {_type(shape['items'], document)}"
    bounds = (words.format(shape[name]) for name, words in BOUNDS.items() if name in shape)
    return ", ".join((shape.get("format") or shape.get("type", "anything"), *bounds))


def _followed(shape: Schema, document: Schema) -> Schema:
    if "$ref" not in shape:
        return shape
    for step in shape["$ref"].split("/")[1:]:
        document = document[step]
    return document
