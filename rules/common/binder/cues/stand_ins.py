"""Stand-ins: how a step names something that has no id yet, or whose id may change.

`step-2-character` is the character that step 2 makes. `token-of-ID`, `contact-of-ID` and
`player-of-ID` belong to a character, and `loop-of-ID` to a sound, as things stand at that step.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import cache

from rules.common.characters.character import Character
from rules.common.contacts import BaseContact, character_behind, contact_id
from rules.common.ids import is_an_id, with_strings
from rules.common.sound.loops import Loop
from rules.common.sound.recordings import Recording
from rules.common.tokens import BaseToken
from rules.engine import LONGEST_NAME, Change, Command, Json, Refusal, System, View

OF = re.compile(r"(token|contact|player|loop)-of-(.+)")
MADE = re.compile(r"step-([0-9]{1,3})-([a-z_]+)(?:-[0-9]+)?")

Made = Mapping[str, str]
"""The ids of what the steps so far have made, by stand-in."""


def made_by(number: int, changes: Iterable[Change]) -> Made:
    made, counts = {}, Counter[str]()
    for entity in (change.entity for change in changes if change.before is None):
        counts[entity.kind] += 1
        nth = f"-{counts[entity.kind]}" if counts[entity.kind] > 1 else ""
        made[f"step-{number}-{entity.kind}{nth}"] = entity.id
    return made


def real_id(view: View, made: Made, id: str) -> str:
    """What a stand-in stands for now, or a refusal that says why there is no such thing."""
    if found := MADE.fullmatch(id):
        if id not in made:
            raise Refusal(f"Step {found[1]} makes no {found[2].replace('_', ' ')} before it.")
        return made[id]
    if not (found := OF.fullmatch(id)):
        return id
    owner = real_id(view, made, found[2])
    if found[1] == "loop":
        return _loop_of(view, owner)
    character = view.get(Character, owner)
    if found[1] == "contact":
        return contact_id(owner)
    if found[1] == "player":
        if character.seat is None:
            raise Refusal(f"Nobody plays {character.name}.")
        return character.seat
    if (token := BaseToken.of(view, owner)) is None:
        raise Refusal(f"{character.name} is not on the map.")
    return token.id


def _loop_of(view: View, sound: str) -> str:
    source = recording.file if (recording := view.find(Recording, sound)) else sound
    for loop in view.all(Loop):
        if loop.source == source:
            return loop.id
    raise Refusal("That loop is not playing.")


def stand_in_for(view: View, made: Made, id: str) -> str:
    """The most lasting way to name something. A token's id ends when it leaves the map."""
    if found := OF.fullmatch(id):
        return f"{found[1]}-of-{stand_in_for(view, made, found[2])}"
    if (token := view.find(BaseToken, id)) and token.shows("character"):
        return f"token-of-{stand_in_for(view, made, token.character)}"
    if view.find(BaseContact, id) and (character := character_behind(view, id)):
        return f"contact-of-{stand_in_for(view, made, character)}"
    return next((stand_in for stand_in, real in made.items() if real == id), id)


def owner_of(id: str) -> str:
    return found[2] if (found := OF.fullmatch(id)) else id


def maker_of(id: str) -> int | None:
    """The number of the step that makes what this stands for."""
    return int(found[1]) if (found := MADE.fullmatch(owner_of(id))) else None


def with_maker(id: str, number: int) -> str:
    return id.replace(f"step-{maker_of(id)}-", f"step-{number}-", 1)


def with_step_ids(system: System, step: Json, replace: Callable[[str], str]) -> Json:
    """A copy with every string that could be an id replaced. Text is left as it was typed."""
    fields = id_fields(system.command_of(str(step.get("type"))))
    return {
        name: with_strings(value, lambda text: replace(text) if is_an_id(text) else text)
        if name in fields
        else value
        for name, value in step.items()
    }


def ids_in(system: System, step: Json) -> list[str]:
    found: list[str] = []

    def noted(id: str) -> str:
        found.append(id)
        return id

    with_step_ids(system, step, noted)
    return found


@cache
def id_fields(kind: type[Command]) -> frozenset[str]:
    """The fields that may hold ids: all but text, and words from a fixed list."""
    fixed = (name for name, shape in _shapes(kind) if "enum" in shape or "const" in shape)
    return frozenset(kind.model_fields) - {"type", *fixed, *text_fields(kind)}


@cache
def text_fields(kind: type[Command]) -> Mapping[str, bool]:
    """The fields that hold typed text, each with whether that can run to several lines."""
    lengths = {name: shape.get("maxLength") for name, shape in _shapes(kind)}
    return {
        name: length > LONGEST_NAME
        for name, length in lengths.items()
        if isinstance(length, int) and length >= LONGEST_NAME
    }


@cache
def _shapes(kind: type[Command]) -> list[tuple[str, Json]]:
    schemas = kind.model_json_schema()["properties"].items()
    return [(name, schema.get("anyOf", [schema])[0]) for name, schema in schemas]
