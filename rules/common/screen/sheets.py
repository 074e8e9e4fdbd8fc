"""What every game's character sheet has, in play and in its editor."""

from collections.abc import Hashable, Iterable
from functools import reduce

from rules.common.cast.npcs import copy_offer
from rules.common.characters import offers
from rules.common.characters.character import Character, in_control
from rules.common.characters.commands import EditCharacter
from rules.common.screen.binder.backlinks import backlinks
from rules.common.screen.binder.written import if_marked_up
from rules.common.screen.forms import Choices, form
from rules.common.screen.stage import can_show
from rules.engine import Offer, Panel, Seat, Value, View, checked_offer, checked_offers


def section(template: str, id: str, /, **inputs: Hashable) -> Panel:
    """A panel about one character. The template "sheets/notes.html" gives it the id `notes-ID`."""
    name = template.rpartition("/")[2].removesuffix(".html")
    return Panel(template, f"{name}-{id}", character=id, **inputs)


def sheet_panel(view: View, template: str, id: str, /, **inputs: Hashable) -> Panel:
    """A sheet to play with. The template extends sheets/sheet.html."""
    heading, notes = view.recall(_heading, id, False), view.recall(_notes, id)
    return section(template, id, heading=heading, notes=notes, **inputs)


def editor_panel(view: View, template: str, id: str, /, **inputs: Hashable) -> Panel:
    """A sheet as forms. The template extends sheets/editor.html."""
    heading, custody = view.recall(_heading, id, True), view.recall(_custody, id)
    return section(template, id, heading=heading, custody=custody, **inputs)


def sheet_form(
    sheet: Character,
    names: Iterable[str],
    choices: Choices | None = None,
    *,
    part: str = "",
    key: str = "",
) -> Panel:
    """A form for some fields of a sheet, or of the `part` of it at a path such as "core.skills".

    Its id is made from the path, unless `key` names it.
    """
    steps = part.split(".") if part else []
    value: Value = reduce(getattr, steps, sheet)
    id = f"{key or '-'.join(('edit', *steps))}-{sheet.id}"
    edit = EditCharacter(character=sheet.id, changes={})
    return form(id, value, edit, names, choices, under=".".join(("changes", *steps)))


def item_editor(view: View, id: str, name: str, fields: Panel, discard: Offer) -> Panel:
    offer = checked_offer(view, discard)
    return Panel("sheets/item_editor.html", id, name=name, fields=fields, discard=offer)


def nameplate(view: View, character: Character) -> dict[str, Hashable]:
    """The inputs that say who a character is and who plays them, with the offer to take them."""
    is_free = character.seat is None and not character.mine and view.seat.role == "player"
    return {
        "name": character.name,
        "initials": character.initials,
        "portrait": character.portrait,
        "colour": character.colour,
        "played_by": _played_by(view, character),
        "claim": checked_offer(view, offers.claim(character)) if is_free else None,
    }


def _heading(view: View, id: str, editing: bool) -> Panel:
    character = view.get(Character, id)
    no_portrait = checked_offer(view, offers.no_portrait(character)) if character.portrait else None
    return section(
        "sheets/heading.html",
        id,
        **nameplate(view, character),
        subtitle=character.subtitle,
        npc=character.npc,
        in_reserve=character.in_reserve,
        editable=in_control(view, character),
        editing=editing,
        can_show=bool(character.portrait) and can_show(view),
        no_portrait=no_portrait,
    )


def _notes(view: View, id: str) -> Panel:
    character = view.get(Character, id)
    notes = character.notes if character.shows("notes") and not character.npc else None
    gm_notes = character.gm_notes if character.shows("gm_notes") else None
    return section(
        "sheets/notes.html",
        id,
        notes=notes,
        drawn_notes=if_marked_up(view, notes, id),
        gm_notes=gm_notes,
        drawn_gm_notes=if_marked_up(view, gm_notes, id),
        backlinks=backlinks(view, character),
    )


def _custody(view: View, id: str) -> Panel:
    proposed = offers.ownership_offers(view, view.get(Character, id))
    return section(
        "sheets/custody.html", id, offers=checked_offers(view, proposed), copy=copy_offer(view, id)
    )


def _played_by(view: View, character: Character) -> str:
    if character.npc or (character.mine and character.seat is None):
        return ""
    if character.seat:
        return view.get(Seat, character.seat).name
    if character.is_dead:
        return ""
    return "Free to take · In reserve" if character.in_reserve else "Free to take"
