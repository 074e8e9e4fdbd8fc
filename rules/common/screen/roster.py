"""The side column: one sheet, or the whole party at a glance."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from rules.common.characters import offers
from rules.common.characters.character import Character, by_name, in_control
from rules.engine import Focus, Panel, Seat, View, checked_offer, checked_offers

PARTY = "party"

CharacterPanel = Callable[[View, str], Panel]


@dataclass(frozen=True)
class Aimed:
    """Draws a sheet with one target chosen. Equal aims share what has been drawn."""

    draw: Callable[[View, str, str], Panel]
    aim: str

    def __call__(self, view: View, id: str) -> Panel:
        return self.draw(view, id, self.aim)


def roster(
    view: View,
    focus: Focus,
    sheet: CharacterPanel,
    editor: CharacterPanel,
    glance: CharacterPanel,
    *,
    pages: Mapping[str, Callable[[View, Focus], Panel]] = {},
    above: Panel | None = None,
) -> Panel:
    """A game supplies the three ways of showing one of its characters.

    It may add pages beside the party's, by name, and a panel that stands above them all.
    """
    own = view.recall(_own)
    shown = view.find(Character, focus.sheet)
    if shown is None and own and focus.sheet not in (PARTY, *pages) and not view.seat.is_gm:
        shown = view.get(Character, own[0][0])
    page = focus.sheet if focus.sheet in pages else PARTY
    if shown is None:
        body = view.recall(pages[page], focus) if page in pages else view.recall(_party, glance)
    else:
        body = view.recall(editor if focus.edit and in_control(view, shown) else sheet, shown.id)
    return Panel(
        "sheets/roster.html",
        "side",
        tabs=(*own, *((name, name.capitalize()) for name in (PARTY, *pages))),
        shown=shown.id if shown else page,
        above=above,
        body=body,
    )


def heading(view: View, id: str, editing: bool) -> Panel:
    character = view.get(Character, id)
    return Panel(
        "sheets/heading.html",
        f"heading-{id}",
        character=id,
        name=character.name,
        initials=character.initials,
        portrait=character.portrait,
        colour=character.colour,
        subtitle=character.subtitle,
        played_by=_played_by(view, character),
        npc=character.npc,
        in_reserve=character.in_reserve,
        editable=in_control(view, character),
        editing=editing,
        no_portrait=checked_offer(view, offers.no_portrait(character))
        if character.portrait
        else None,
        claim=checked_offer(view, offers.claim(character)) if _is_free(view, character) else None,
    )


def notes(view: View, id: str) -> Panel:
    character = view.get(Character, id)
    return Panel(
        "sheets/notes.html",
        f"notes-{id}",
        character=id,
        notes=character.notes if character.shows("notes") and not character.npc else None,
        gm_notes=character.gm_notes if character.shows("gm_notes") else None,
    )


def custody(view: View, id: str) -> Panel:
    proposed = offers.custody(view, view.get(Character, id))
    return Panel(
        "sheets/custody.html", f"custody-{id}", character=id, offers=checked_offers(view, proposed)
    )


def _own(view: View) -> tuple[tuple[str, str], ...]:
    return tuple((each.id, each.name) for each in _living_first(view) if each.mine)


def _living_first(view: View) -> list[Character]:
    return sorted(by_name(view), key=lambda character: character.is_dead)


def _party(view: View, glance: CharacterPanel) -> Panel:
    everyone = _living_first(view)
    return Panel(
        "sheets/party.html",
        "party",
        crew=tuple(view.recall(_member, each.id, glance) for each in everyone if not each.npc),
        cast=tuple(view.recall(_member, each.id, glance) for each in everyone if each.npc),
        runs_cast=view.seat.is_gm,
        choosing=_may_choose(view) and all(each.is_dead for each in everyone if each.mine),
        new_character=view.recall(_creation, False),
        new_npc=view.recall(_creation, True),
    )


def _may_choose(view: View) -> bool:
    offer = checked_offer(view, offers.new_character())
    return view.seat.role == "player" and offer is not None and not offer.refusal


def _creation(view: View, npc: bool) -> Panel:
    offer = checked_offer(view, offers.new_npc() if npc else offers.new_character())
    return Panel(
        "sheets/creation.html", "new-npc" if npc else "new-character", offer=offer, npc=npc
    )


def _member(view: View, id: str, glance: CharacterPanel) -> Panel:
    character = view.get(Character, id)
    return Panel(
        "sheets/member.html",
        f"member-{id}",
        character=id,
        name=character.name,
        initials=character.initials,
        portrait=character.portrait,
        colour=character.colour,
        played_by=_played_by(view, character),
        glance=glance(view, id),
        claim=checked_offer(view, offers.claim(character)) if _is_free(view, character) else None,
    )


def _is_free(view: View, character: Character) -> bool:
    return character.seat is None and not character.mine and view.seat.role == "player"


def _played_by(view: View, character: Character) -> str:
    if character.npc or (character.mine and character.seat is None):
        return ""
    if character.seat:
        return view.get(Seat, character.seat).name
    if character.is_dead:
        return ""
    return "Free to take · In reserve" if character.in_reserve else "Free to take"
