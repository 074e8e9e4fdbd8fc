"""The side column: one sheet, or the whole party at a glance."""

from collections.abc import Callable, Mapping

from rules.common.characters import offers
from rules.common.characters.character import Character, by_name, in_control
from rules.common.screen.sheets import nameplate, section
from rules.engine import Focus, Panel, View, checked_offer, open_offers

PARTY = "party"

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
) -> Panel:
    """A game supplies three ways of showing a character, by id. `sheet` also gets `focus.aim`.

    `pages` adds tabs beside the party's, by name. `above` is shown over whichever tab is open.
    """
    own = view.recall(_own)
    shown = view.find(Character, focus.sheet)
    if shown is None and own and focus.sheet not in (PARTY, *pages) and not view.seat.is_gm:
        shown = view.get(Character, own[0][0])
    page = focus.sheet if focus.sheet in pages else PARTY
    if shown is None:
        body = view.recall(pages[page]) if page in pages else view.recall(_party, glance)
    elif focus.edit and in_control(view, shown):
        body = view.recall(editor, shown.id)
    else:
        body = view.recall(sheet, shown.id, focus.aim)
    return Panel(
        "sheets/roster.html",
        "side",
        tabs=(*own, *((name, name.capitalize()) for name in (PARTY, *pages))),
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
        cast=tuple(view.recall(_member, each.id, glance) for each in everyone if each.npc),
        runs_cast=view.seat.is_gm,
        choosing=may_choose and all(each.is_dead for each in everyone if each.mine),
        new_character=view.recall(_creation, False),
        new_npc=view.recall(_creation, True),
    )


def _creation(view: View, npc: bool) -> Panel:
    offer = checked_offer(view, offers.new_npc() if npc else offers.new_character())
    id = "new-npc" if npc else "new-character"
    return Panel("sheets/creation.html", id, offer=offer, npc=npc)


def _member(view: View, id: str, glance: CharacterPanel) -> Panel:
    who = nameplate(view, view.get(Character, id))
    return section("sheets/member.html", id, **who, glance=glance(view, id))
