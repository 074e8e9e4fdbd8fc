"""What can be found in the kinds that games share. A game declares its own as `FindRules`."""

from collections.abc import Iterator

from rules.boards.map import Map
from rules.boards.zones.plan import Zone
from rules.common.binder.cues.cue import Cue
from rules.common.binder.page import Page
from rules.common.binder.random_table import RandomTable
from rules.common.binder.tables.ranges import Range
from rules.common.characters.character import Character
from rules.common.contacts import BaseContact, character_behind
from rules.common.finding.findable import Findable, FindableKinds, Opening
from rules.common.tables.table import AnyTable, Row, RuleTable
from rules.common.talk.desk import Desk
from rules.common.talk.handouts import Handout
from rules.common.tokens import BaseToken
from rules.engine import LONGEST_TEXT, Entity, View

IN_THE_BINDER = Opening("binder", as_link=True)


def texts_of(thing: Entity, *fields: str) -> str:
    """Those of these fields that a view's copy shows, as one text."""
    return _joined(*(getattr(thing, field) for field in fields if thing.shows(field)))


def _joined(*texts: str) -> str:
    return "\n·\n".join(filter(str.strip, texts))


def _page(page: Page) -> Iterator[Findable]:
    label = "Journal" if page.journal else "Shared page" if page.is_shared else "Page"
    yield Findable(
        page.id, page.kind, label, page.title, page.text, IN_THE_BINDER, within=page.parent
    )


def _character(who: Character) -> Iterator[Findable]:
    text = _joined(who.subtitle, texts_of(who, "notes", "gm_notes"))
    label = "Creature" if who.is_creature else "Character"
    yield Findable(who.id, who.kind, label, who.name, text, Opening("side", as_link=True))


def _zone(zone: Zone) -> Iterator[Findable]:
    text = _joined(texts_of(zone, "text", "notes"), *(marker.name for marker in zone.markers))
    opening = Opening("board", as_link=True)
    yield Findable(zone.id, zone.kind, "Zone", zone.name, text, opening, within=zone.map)


def _map(map: Map) -> Iterator[Findable]:
    opening = Opening("board", f"map={map.id}")
    yield Findable(map.id, map.kind, "Map", map.name, opening=opening)


def _handout(handout: Handout) -> Iterator[Findable]:
    yield Findable(handout.id, handout.kind, "Handout", handout.title, handout.text, IN_THE_BINDER)


def _desk(desk: Desk) -> Iterator[Findable]:
    opening = Opening("binder", "page=", "own-notes")
    yield Findable(desk.id, desk.kind, "Private", "Your notes", desk.notes, opening)


def _cue(cue: Cue) -> Iterator[Findable]:
    typed = (step.get(field) for step in cue.steps for field in ("text", "title", "name"))
    text = _joined(*(each for each in typed if isinstance(each, str)))
    opening = Opening("binder", f"page={cue.id}")
    yield Findable(cue.id, cue.kind, "Cue", cue.title, text, opening, within=cue.page)


def _random_table(table: RandomTable) -> Iterator[Findable]:
    opening = Opening("binder", f"page={table.id}")
    yield Findable(
        table.id, table.kind, "Table", table.title, table.dice, opening, within=table.page
    )
    for row in table.rows:
        focus, element = f"page={table.id}&step={row.id}", f"random-table-{table.id}-{row.id}"
        yield Findable(
            *(table.id, table.kind, f"Table · {Range.of(row)}" if row.is_numbered else "Table", ""),
            text=row.text,
            opening=Opening("binder", focus, element),
            row=row.id,
            part_of=table.title,
        )


def _rule_table(table: AnyTable) -> Iterator[Findable]:
    opening = Opening("drawer", f"table={table.id}&row=", f"table-{table.id}")
    yield Findable(table.id, table.kind, "Rule table", table.title, opening=opening)
    for row in table.rows:
        notes = [text for text in _prose_in(row) if text not in row.summary]
        in_its_list = opening._replace(element=f"row-{table.id}-{row.id}")
        # What its summary leaves out can be read only in the grid.
        in_the_grid = Opening("drawer", f"table={table.id}&row={row.id}")
        yield Findable(
            *(table.id, table.kind, table.title, row.name),
            text=_joined(row.summary, *notes),
            opening=in_the_grid if notes else in_its_list,
            row=row.id,
            part_of=table.title,
        )


def _prose_in(row: Row) -> Iterator[str]:
    for name, field in type(row).model_fields.items():
        if any(getattr(each, "max_length", 0) == LONGEST_TEXT for each in field.metadata):
            yield getattr(row, name)


SHARED_KINDS: FindableKinds = {
    Character: _character,
    Zone: _zone,
    Page: _page,
    Handout: _handout,
    Cue: _cue,
    RandomTable: _random_table,
    Desk: _desk,
    Map: _map,
    RuleTable: _rule_table,
}
"""Of things that fit equally well, the kind that is first here is listed first."""


def strangers(view: View) -> Iterator[Findable]:
    """Those whose sheets a seat cannot see, under the names that it knows them by."""
    if view.seat.sees_all:
        return
    contacts = [each for each in view.all(BaseContact) if isinstance(each, BaseContact)]
    tokens = [each for each in view.all(BaseToken) if isinstance(each, BaseToken)]
    for contact in contacts:
        if not character_behind(view, contact.id):
            yield _stranger(view, contact, contact.name, view.find(BaseToken, contact.token))
    with_contacts = {contact.token for contact in contacts}
    for token in tokens:
        has_sheet = token.shows("character") and view.find(Character, token.character)
        if not has_sheet and token.id not in with_contacts:
            yield _stranger(view, token, token.name, token)


def _stranger(view: View, who: Entity, name: str, token: BaseToken | None) -> Findable:
    focus, text = f"target={token.id}&pick=" if token else "", ""
    if token and (zone := view.find(Zone, vars(token).get("zone"))):
        focus, text = f"map={zone.map}&pick={zone.id}", f"In {zone.name}."
    return Findable(who.id, who.kind, "In sight", name, text, Opening("board", focus))
