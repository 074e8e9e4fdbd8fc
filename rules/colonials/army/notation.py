"""A list as text, which carries it from one campaign to another.

    squad-1: trooper veteran (gauss-rifle + hand-grenade, gauss-rifle, gauss-rifle, autogun);
    squad-1: guderian 6

What is left out is as usual for the type. A soldier who carries nothing is written `none`.
"""

import re
from typing import get_args

from rules.colonials.army.lists import MOST_ELEMENTS, Element, Elements, Kit, usual_element
from rules.colonials.tables.soldiers import Experience
from rules.engine import Malformed, plain_errors

LINE = re.compile(r"([\w-]+) ?: ?(\w+)(?: (\w+))? ?(?:\(([^()]*)\))?")


def read(text: str) -> Elements:
    lines = [" ".join(line.split()) for line in re.split(r"[;\n]", text.lower()) if line.strip()]
    if len(lines) > MOST_ELEMENTS:
        raise Malformed(f"A list can have at most {MOST_ELEMENTS} lines.")
    return tuple(_element(number, line) for number, line in enumerate(lines, 1))


def write(elements: Elements) -> str:
    return "; ".join(map(_line, elements))


def _element(number: int, line: str) -> Element:
    match = LINE.fullmatch(line)
    if match is None:
        raise Malformed(f"Line {number} should look like “squad-1: trooper”, not “{line[:40]}”.")
    post, type, option, kits = match.groups(default="")
    is_experience = option in get_args(Experience)
    try:
        with plain_errors():
            element = usual_element(number, post, type, "" if is_experience else option)
            return element.but(
                experience=option if is_experience else element.experience,
                kits=[_kit(each) for each in kits.split(",")] if kits else element.kits,
            )
    except Malformed as error:
        raise Malformed(f"Line {number}: {error}") from error


def _kit(text: str) -> Kit:
    weapons = [each.strip() for each in text.split("+") if each.strip() != "none"]
    if grenade := "hand-grenade" in weapons:
        weapons.remove("hand-grenade")
    if len(weapons) > 2:
        raise Malformed("Nobody can hold more than 2 weapons and a grenade.")
    held = dict(zip(("weapon", "second"), weapons, strict=False))
    return Kit.model_validate({**held, "grenade": grenade})


def _line(element: Element) -> str:
    kits = ", ".join(" + ".join(kit.weapons) or "none" for kit in element.kits)
    return f"{element.post}: {element.type} {element.design or element.experience} ({kits})"
