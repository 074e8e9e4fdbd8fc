"""A Foundry adventure: lists of documents, each of which is read as it would be alone."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from html import escape
from typing import Any

from pydantic import JsonValue

from campaigns.core.limits import TooLarge
from campaigns.import_export.importers import foundry_actor, foundry_binder, maps
from campaigns.import_export.importers.foundry_journal import is_a_journal
from campaigns.import_export.importers.foundry_scene import recognises as is_a_scene
from campaigns.import_export.importers.foundry_table import is_a_table
from campaigns.import_export.importers.notes.titles import one_line, title_for
from campaigns.import_export.importers.reading import Document, LeftOut, Reading, Source
from rules.common.binder.markup import can_be_linked, link_to
from rules.common.binder.parcels import UnpackPages
from rules.common.foundry_html import LINK
from rules.common.names import name_key
from rules.common.parcels.parcel import Unpack
from rules.engine import Json, Malformed, Refusal, System, plain_errors, value_at

FILES = "a Foundry adventure"
MOST = {"scenes": 100, "actors": 400, "items": 1_000}
NOUNS = {
    "journal": "journal",
    "tables": "roll table",
    "items": "item",
    "actors": "actor",
    "scenes": "scene",
}
UNUSED = {
    "macros": ("macro", "Bulkhead runs no scripts. A cue may do the same."),
    "playlists": ("playlist", "The file holds no sound. Upload that under Sound."),
    "cards": ("deck", "A random table can stand in for a deck of cards."),
    "combats": ("combat", "Fights are started in play."),
}
DAMAGED = "It is damaged, or kept in a file of its own."
ONLY_A_PAGE = "Players read the game's tables, so it has no row there. See the page Items."
NUMBER = re.compile(r"[-+]?(?:[1-9][0-9]{0,8}(?:\.[0-9]{1,3})?|0\.[0-9]{1,3})")
DESCRIPTIONS = (
    *(("description",), ("general", "comment"), ("notes",)),
    *(("attributes", "comment"), ("attributes", "effects"), ("attributes", "notes")),
)
NO_TEXT = ("", "[object Object]")
"""A migration of the alienrpg system left the second in many notes."""


def recognises(parsed: object) -> bool:
    """An actor has a list of items too, but also a type."""
    return (
        isinstance(parsed, dict)
        and "type" not in parsed
        and any(isinstance(parsed.get(name), list) for name in NOUNS)
    )


def read(adventure: Json, source: Source) -> Reading:
    """Pages and tables come first and then items, since a creature or a sheet may name those."""
    source.view.require_gm("import an adventure")
    lists = {name: _listed(adventure, name) for name in (*NOUNS, *UNUSED, "folders")}
    for name, most in MOST.items():
        if len(lists[name]) > most:
            raise TooLarge(f"An adventure can have at most {most:,} {name}. Bring it in parts.")
    whole = {name: _whole(name, lists[name]) for name in NOUNS}
    titles = dict(_titles(whole))
    reading = _binder(adventure, whole, lists["folders"], source)
    readers: dict[str, Callable[[Json, Source], Reading]] = {
        "items": partial(_read_item, frozenset(_held_by_the_party(whole["actors"], source))),
        "actors": partial(_read_actor, titles),
        "scenes": partial(_read_scene, titles),
    }
    for name, read_one in readers.items():
        reading.documents += [
            Document(NOUNS[name], _name_of(each), partial(read_one, each)) for each in whole[name]
        ]
    for name, noun in NOUNS.items():
        damaged = (each for each in lists[name] if not _is_whole(name, each))
        reading.left_out += [LeftOut(noun, _name_of(each), DAMAGED) for each in damaged]
    for name, (noun, why) in UNUSED.items():
        reading.left_out += [LeftOut(noun, _name_of(each), why) for each in lists[name]]
    return reading


def _binder(
    adventure: Json, whole: Mapping[str, list[Json]], folders: list[JsonValue], source: Source
) -> Reading:
    """All under one page, which has the adventure's own description."""
    system, documents = System.of(source.view), [*whole["journal"], *whole["tables"]]
    if UnpackPages not in system.commands.values():
        why = f"{system.title} has no binder."
        lost = ((NOUNS[name], each) for name in ("journal", "tables") for each in whole[name])
        return Reading(left_out=[LeftOut(noun, _name_of(each), why) for noun, each in lost])
    if pages := list(_item_pages(whole["items"])):
        documents.append({"name": "Items", "pages": [*pages], "sort": 2**53})
    texts = [each for name in ("caption", "description") if (each := _text(adventure.get(name)))]
    if not (documents or texts):
        return Reading()
    if source.pictures.find(path := _text(adventure.get("img"))):
        texts.insert(0, f'<img src="{escape(path)}">')
    cover = (_text(adventure.get("name")) or "Adventure", _as_html(texts))
    others = (each for name in ("actors", "items", "scenes") for each in whole[name])
    names = {str(each.get("_id")): _name_of(each) for each in others}
    return foundry_binder.read_documents(documents, source, names, folders, cover)


def _item_pages(items: list[Json]) -> Iterator[Json]:
    """Only the GM should read of an adventure's items."""
    for item in sorted(items, key=lambda each: _name_of(each).casefold()):
        data = item.get("system") or item.get("data")
        described = (_text(value_at(data, path)) for path in DESCRIPTIONS)
        if texts := [*filter(None, (*described, _numbers_of(data)))]:
            content = _as_html([*dict.fromkeys(texts)])
            yield {
                "_id": str(item.get("_id")),
                "name": _name_of(item),
                "text": {"content": content},
            }


def _numbers_of(data: JsonValue) -> str:
    """Such as "damage 3, range 2", in the words of whichever system the item is from."""
    attributes = value_at(data, ("attributes",))
    fields = attributes.items() if isinstance(attributes, dict) else ()
    values = ((name, str(value_at(field, ("value",)))) for name, field in fields)
    return escape(", ".join(f"{name} {value}" for name, value in values if NUMBER.fullmatch(value)))


def _read_item(known: frozenset[str], item: Json, source: Source) -> Reading:
    reading = foundry_actor.read_item(item, source)
    if name_key(_name_of(item)) not in known:
        raise Refusal(ONLY_A_PAGE)
    return reading


def _held_by_the_party(actors: list[Json], source: Source) -> Iterator[str]:
    """The `name_key` of each item on a sheet that a player can take, which is thus no secret."""
    for actor in actors:
        with suppress(Refusal), plain_errors():
            if not _is_the_gms(foundry_actor.read_actor(actor, source)):
                yield from (name_key(_name_of(item)) for item in _listed(actor, "items"))


def _is_the_gms(actor: Reading) -> bool:
    commands = (piece.command for piece in actor.pieces)
    packed = (
        each for command in commands if isinstance(command, Unpack) for each in command.entities
    )
    return any(each.data.get("npc") for each in packed)


def _read_actor(titles: Mapping[str, str], actor: Json, source: Source) -> Reading:
    """Only the GM's own keep their links, since a player could read a secret's name in one."""
    plain = foundry_actor.read_actor(actor, source)
    if not _is_the_gms(plain):
        return plain
    return foundry_actor.read_actor(_with_links(actor, titles), source)


def _with_links(fields: Any, titles: Mapping[str, str]) -> Any:
    if isinstance(fields, dict):
        return {name: _with_links(each, titles) for name, each in fields.items()}
    if not isinstance(fields, str):
        return fields

    def link(found: re.Match[str]) -> str:
        title = titles.get(found["target"].partition("#")[0].rpartition(".")[2])
        return escape(_link(title, found["label"] or "")) if title else found[0]

    return LINK.sub(link, fields)


def _read_scene(titles: Mapping[str, str], scene: Json, source: Source) -> Reading:
    """A pin that opens a journal becomes a link in the notes of its zone."""
    pins = [*_listed(scene, "notes")]
    for place, pin in enumerate(pins):
        if isinstance(pin, dict):
            title = titles.get(str(pin.get("pageId"))) or titles.get(str(pin.get("entryId")))
            pins[place] = {**pin, "text": _link(title, _text(pin.get("text")))} if title else pin
    return maps.read_map({"walls": [], **scene, "notes": pins}, replace(source, name="Scene"))


def _link(title: str, label: str) -> str:
    words = one_line(label).replace("[", "(").replace("]", ")")
    return link_to(title, "" if words == title else words)


def _titles(whole: Mapping[str, list[Json]]) -> Iterator[tuple[str, str]]:
    """Of whatever a link can lead to, by its id."""
    pages = [page for journal in whole["journal"] for page in _pages_of(journal)]
    pages.extend(_item_pages(whole["items"]))
    for each in (*whole["journal"], *whole["tables"], *whole["actors"], *pages):
        if isinstance(each, dict) and each.get("_id") and can_be_linked(title := _name_of(each)):
            yield str(each["_id"]), title


def _pages_of(journal: Json) -> list[JsonValue]:
    pages = journal.get("pages")
    return pages if isinstance(pages, list) else []


def _whole(list_name: str, documents: list[JsonValue]) -> list[Json]:
    return [each for each in documents if isinstance(each, dict) and _is_whole(list_name, each)]


def _is_whole(list_name: str, document: object) -> bool:
    if list_name == "scenes":
        return isinstance(document, dict) and is_a_scene({"walls": [], **document})
    recognisers = {"journal": is_a_journal, "tables": is_a_table}
    return recognisers.get(list_name, foundry_actor.is_actor)(document)


def _listed(document: Json, name: str) -> list[JsonValue]:
    held = document.get(name) or []
    if not isinstance(held, list):
        raise Malformed(f"That Foundry file is damaged: its “{name}” must be a list.")
    return held


def _name_of(document: object) -> str:
    name = document.get("name") if isinstance(document, dict) else document
    return title_for(name if isinstance(name, str) else "")


def _text(field: JsonValue) -> str:
    given = field.get("value") or field.get("notes") if isinstance(field, dict) else field
    return given if isinstance(given, str) and given.strip() not in NO_TEXT else ""


def _as_html(texts: list[str]) -> str:
    return "".join(f"<div>{text}</div>" for text in texts)
