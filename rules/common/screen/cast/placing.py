"""Placing anyone from the card of a zone or a point: its buttons, and the list that one opens."""

import json
from typing import NamedTuple

from rules.common.cast.npcs import AddNpc, npc_command
from rules.common.cast.species import species_command
from rules.common.characters.character import Character, by_name, initials_of
from rules.common.screen.cast.species import kinds
from rules.common.tokens import BaseToken
from rules.engine import (
    Json,
    NotFound,
    Offer,
    Panel,
    Refusal,
    System,
    View,
    checked_offer,
    open_offers,
)


class Candidate(NamedTuple):
    name: str
    note: str
    sends: str
    colour: str = "red"
    portrait: str | None = None

    @property
    def initials(self) -> str:
        return initials_of(self.name)


def waiting_to_be_placed(view: View, sheet: str) -> str:
    """The character whose sheet the GM has open, if they are on no board."""
    is_open = view.seat.is_gm and view.find(Character, sheet)
    return sheet if is_open and not BaseToken.of(view, sheet) else ""


def place_buttons(view: View, pick: str, waiting: str) -> Panel | None:
    """For a card. None if this seat can place nobody there."""
    try:
        where = _adding(view).destination(view, pick).fields
    except Refusal:
        return None
    offer = (
        checked_offer(view, _placing(view, view.get(Character, waiting), where))
        if waiting
        else None
    )
    return Panel("cast/place.html", "place", pick=pick, offer=offer)


def who_to_place(view: View, pick: str) -> Panel:
    add, save = _adding(view), species_command(view)
    destination = add.destination(view, pick)
    # The form fills in only those fields that a button's command has.
    disguise = {
        name: blank
        for name, blank in (("hidden", False), ("alias", ""))
        if name in add.model_fields
    }

    def sends(type: str, **fields: str) -> str:
        return json.dumps({"type": type, **fields, **destination.fields, **disguise})

    def someone(each: Character) -> Candidate:
        command = sends("place_token", character=each.id)
        return Candidate(each.name, whereabouts(view, each), command, each.colour, each.portrait)

    everyone = sorted(by_name(view), key=lambda each: (each.is_dead, not each.npc))
    able = [
        each for each in everyone if open_offers(view, [_placing(view, each, destination.fields)])
    ]
    adds = save.adds.model_fields["type"].default if save else ""
    creatures = (
        Candidate(kind.name, "A new one", sends(adds, species=kind.id), portrait=kind.portrait)
        for kind in kinds(view)
    )
    people = (
        Candidate(each.name, "", sends("add_npc", template=each.id)) for each in add.templates(view)
    )
    groups = {
        "Not on the map": tuple(someone(each) for each in able if not BaseToken.of(view, each.id)),
        f"Kinds of {save.noun}" if save else "": tuple(creatures),
        "From elsewhere": tuple(someone(each) for each in able if BaseToken.of(view, each.id)),
        "Someone new": tuple(people),
    }
    return Panel(
        "cast/who_to_place.html",
        "who-to-place",
        title=destination.title,
        groups=tuple((heading, group) for heading, group in groups.items() if group),
        takes_alias="alias" in disguise,
        can_hide=view.seat.sees_all,
        example=add.example,
        sends=sends("add_npc", text=""),
    )


def whereabouts(view: View, character: Character) -> str:
    """As in "Galley · hidden". For someone who is on no board, it is what they are."""
    token = BaseToken.of(view, character.id)
    facts = (
        token.place_name(view) if token else character.subtitle,
        "hidden" if token and token.shows("hidden") and token.hidden else "",
        "dead" if character.is_dead else "",
    )
    return " · ".join(fact for fact in facts if fact and fact != character.name)


def _adding(view: View) -> type[AddNpc]:
    view.require_gm("place someone")
    if (add := npc_command(view)) is None:
        raise NotFound("This game has nobody to place.")
    return add


def _placing(view: View, character: Character, where: Json) -> Offer:
    command = System.of(view).parse({"type": "place_token", "character": character.id, **where})
    return Offer(f"Place {character.name} here", command)
