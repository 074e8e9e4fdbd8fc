"""The side column: one sheet, or the party or the GM's cast at a glance."""

from collections.abc import Callable, Mapping

from rules.common.cast.npcs import copy_offer
from rules.common.characters import offers
from rules.common.characters.character import Character, by_name, in_control
from rules.common.screen.cast.placing import whereabouts
from rules.common.screen.cast.species import EDIT, NEW, SpeciesForm, species_form
from rules.common.screen.cast.tab import cast_tab
from rules.common.screen.sheets import nameplate, section
from rules.engine import Focus, Panel, View, checked_offer, open_offers

PARTY, CAST = "party", "cast"

CharacterPanel = Callable[[View, str], Panel]


def roster(
    view: View,
    focus: Focus,
    sheet: Callable[[View, str, str], Panel],
    editor: CharacterPanel,
    glance: CharacterPanel,
    *,
    pages: Mapping[str, Callable[[View], Panel]] = {},
    above: Panel | None = None,
    species: SpeciesForm | None = None,
) -> Panel:
    """A game supplies three ways of showing a character, by id. `sheet` also gets `focus.aim`.

    `pages` adds tabs beside the party's, by name. `above` is shown over whichever tab is open.
    `species` is for a game whose GM has a table of them.
    """
    own = view.recall(_own)
    shown = view.find(Character, focus.sheet)
    if shown is None and own and focus.sheet not in (PARTY, *pages) and not view.seat.is_gm:
        shown = view.get(Character, own[0][0])
    tabs = (PARTY, CAST, *pages) if view.seat.is_gm else (PARTY, *pages)
    in_form = focus.sheet.partition(".")[0] in (NEW, EDIT) and view.seat.is_gm
    page = CAST if in_form else focus.sheet if focus.sheet in tabs else PARTY
    if shown is None and page == CAST:
        form = view.recall(species_form, focus.sheet, species) if in_form and species else None
        body, above = (form, None) if form else (view.recall(_cast, glance), above)
    elif shown is None:
        body = view.recall(pages[page]) if page in pages else view.recall(_party, glance)
    elif focus.edit and in_control(view, shown):
        body = view.recall(editor, shown.id)
    else:
        body = view.recall(sheet, shown.id, focus.aim)
    return Panel(
        "sheets/roster.html",
        "side",
        tabs=(*own, *((name, name.capitalize()) for name in tabs)),
        last_of_people=CAST if view.seat.is_gm else PARTY,
        shown=shown.id if shown else page,
        above=above,
        body=body,
    )


def _own(view: View) -> tuple[tuple[str, str], ...]:
    return tuple((each.id, each.name) for each in _living_first(view) if each.mine)


def _living_first(view: View) -> list[Character]:
    return sorted(by_name(view), key=lambda character: character.is_dead)


def _party(view: View, glance: CharacterPanel) -> Panel:
    everyone = _living_first(view)
    may_choose = view.seat.role == "player" and bool(open_offers(view, [offers.new_character()]))
    return Panel(
        "sheets/party.html",
        "party",
        crew=tuple(view.recall(_member, each.id, glance) for each in everyone if not each.npc),
        choosing=may_choose and all(each.is_dead for each in everyone if each.mine),
        new_character=view.recall(_creation),
    )


def _cast(view: View, glance: CharacterPanel) -> Panel:
    npcs = (each for each in _living_first(view) if each.npc)
    return cast_tab(view, tuple(view.recall(_member, each.id, glance) for each in npcs))


def _creation(view: View) -> Panel:
    offer = checked_offer(view, offers.new_character())
    return Panel("sheets/creation.html", "new-character", offer=offer)


def _member(view: View, id: str, glance: CharacterPanel) -> Panel:
    character = view.get(Character, id)
    return section(
        "sheets/member.html",
        id,
        **nameplate(view, character),
        whereabouts=whereabouts(view, character) if character.npc else "",
        copy=copy_offer(view, id) if character.npc else None,
        glance=glance(view, id),
    )
