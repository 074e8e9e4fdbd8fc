"""One page, to read or to write, and lists of pages."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules.common.binder import offers
from rules.common.binder.editing import EditPage, is_gms_own, may_write_in
from rules.common.binder.markup import links_in
from rules.common.binder.page import Page, children_of, pictures_of
from rules.common.needs import without_needs
from rules.common.screen.binder.backlinks import backlinks
from rules.common.screen.binder.cues import cue_list
from rules.common.screen.binder.paging import MOST_LISTED, part_of
from rules.common.screen.binder.random_tables import table_list
from rules.common.screen.binder.trail import trail_to
from rules.common.screen.binder.written import page_text
from rules.common.seats import names_of, player_choices
from rules.engine import Choice, Offer, Panel, View, checked_offer, checked_offers

UNDER_THIS = "Pages under this"


class ListedPage(NamedTuple):
    id: str
    title: str
    is_shared: bool
    under: tuple["ListedPage", ...]
    more: int
    """How many pages are directly under it, if they are not listed."""


def outline(view: View, label: str, pages: tuple[str, ...], skipped: int) -> Panel:
    """Some of these pages, with as many whole levels of those under them as there is room for."""
    listed, paging = part_of(pages, skipped)
    depth, room, level = 0, MOST_LISTED - len(listed), _under(view, listed)
    while level and len(level) <= room:
        depth, room, level = depth + 1, room - len(level), _under(view, level)
    return Panel(
        "binder/outline.html",
        f"outline-{label.split()[-1].lower()}",
        label=label,
        is_headed=label == UNDER_THIS,
        lines=tuple(_lines(view, listed, depth)),
        **paging,
    )


def _under(view: View, pages: Sequence[str]) -> list[str]:
    return [child for page in pages for child in children_of(view, page)]


def _lines(view: View, pages: Sequence[str], depth: int) -> Iterator[ListedPage]:
    for page in (view.get(Page, id) for id in pages):
        children = children_of(view, page.id)
        under = tuple(_lines(view, children, depth - 1)) if depth else ()
        yield ListedPage(page.id, page.title, page.is_shared, under, 0 if under else len(children))


def open_page(view: View, id: str, skipped: int) -> Panel:
    page = view.get(Page, id)
    has_own_things = is_gms_own(view, page)
    return Panel(
        "binder/page.html",
        f"page-{id}",
        heading=view.recall(_heading, id),
        text=view.recall(_text, id),
        cues=view.recall(cue_list, id) if has_own_things else None,
        tables=view.recall(table_list, id, skipped) if has_own_things else None,
        pages=view.recall(outline, UNDER_THIS, children_of(view, id), skipped),
        foot=view.recall(_foot, id),
    )


def _heading(view: View, id: str) -> Panel:
    page = view.get(Page, id)
    is_writer = may_write_in(view, page)
    more = (offers.new_page(id), *offers.arranging(view, page)) if is_writer else ()
    return Panel(
        "binder/heading.html",
        "page-heading",
        page=id,
        title=page.title,
        trail=trail_to(view, page)[:-1],
        readers=_readers(view, page),
        is_writer=is_writer,
        share=_sharing(view, page),
        more=tuple(map(without_needs, checked_offers(view, more))),
    )


def _sharing(view: View, page: Page) -> Offer | None:
    return checked_offer(view, offers.sharing(view, page)) if is_gms_own(view, page) else None


def _readers(view: View, page: Page) -> str:
    if page.journal:
        return "Everyone reads this, and any player can write in it"
    if not view.seat.is_gm:
        return ""
    names = "everyone" if page.everyone else names_of(view, page.seats)
    return f"Shared with {names}" if names else "Only you"


def _text(view: View, id: str) -> Panel:
    page = view.get(Page, id)
    text = page_text(view, page)
    readers: tuple[Choice, ...] = ()
    if is_gms_own(view, page) and ("%%" in page.text or links_in(page.text)):
        readers = tuple(
            each for each in player_choices(view) if page.everyone or each.value in page.seats
        )
    return Panel(
        "binder/text.html",
        "page-text",
        page=id,
        written=text,
        is_blank=not (text or children_of(view, id)) and may_write_in(view, page),
        has_gaps=bool(readers),
        readers=readers if view.seat.may("look") else (),
    )


def _foot(view: View, id: str) -> Panel:
    page = view.get(Page, id)
    ids = offers.neighbours(view, page)
    later = [view.get(Page, each) for each in ids[ids.index(id) + 1 :][:1]]
    return Panel(
        "binder/foot.html",
        "page-foot",
        backlinks=backlinks(view, page),
        following=(later[0].id, later[0].title) if later else None,
    )


def page_editor(view: View, id: str) -> Panel:
    page = view.get(Page, id)
    removals = map(offers.picture_removal, view.recall(pictures_of, id))
    return Panel(
        "binder/writing.html",
        f"writing-{id}",
        page=id,
        title=page.title,
        text=page.text,
        trail=trail_to(view, page)[:-1],
        readers=_readers(view, page),
        edit=Offer("", EditPage(page=id, changes={})),
        is_gm=view.seat.is_gm,
        journal=page.journal,
        pictures=checked_offers(view, removals),
    )
