"""The binder's column: its front or the one thing that is open, and what a link has opened."""

from rules.common.binder import offers
from rules.common.binder.cues.cue import Cue
from rules.common.binder.editing import may_write_in
from rules.common.binder.page import Page
from rules.common.binder.random_table import RandomTable
from rules.common.screen.binder import cues, pages, random_tables
from rules.common.screen.binder.backlinks import backlinks
from rules.common.screen.stage import can_show
from rules.common.talk.handouts import Handout
from rules.engine import Focus, Panel, View, checked_offer

NO_BINDER = Panel("binder/binder.html", "binder-pages", at_front=True)


def binder(view: View, focus: Focus) -> Panel:
    if Page.kind not in view.system.lenses:
        return NO_BINDER
    own = Focus(page=focus.page, writing=focus.writing, step=focus.step, skipped=focus.skipped)
    return view.recall(_binder, own, focus.linked)


def _binder(view: View, focus: Focus, linked: str) -> Panel:
    opened = _opened(view, focus)
    return Panel(
        "binder/binder.html",
        "binder-pages",
        at_front=opened is None,
        body=opened or view.recall(_front, focus.skipped),
        linked=view.recall(_linked, linked),
    )


def _opened(view: View, focus: Focus) -> Panel | None:
    if page := view.find(Page, focus.page):
        if focus.writing and may_write_in(view, page):
            return view.recall(pages.page_editor, page.id)
        return view.recall(pages.open_page, page.id, focus.skipped)
    if view.find(Cue, focus.page):
        return view.recall(cues.cue_editor, focus)
    if view.find(RandomTable, focus.page):
        return view.recall(random_tables.open_table, focus)
    return None


def _front(view: View, skipped: int) -> Panel:
    own, journal = (view.recall(offers.top_pages, in_journal) for in_journal in (False, True))
    is_gm = view.seat.is_gm
    return Panel(
        "binder/front.html",
        "binder-front",
        is_gm=is_gm,
        has_pages=bool(own),
        has_anything=bool(own or journal or view.all(RandomTable) or view.all(Cue)),
        pages=view.recall(pages.outline, "Pages", own, skipped),
        new_page=checked_offer(view, offers.new_page()) if is_gm else None,
        cues=view.recall(cues.cue_list, None) if is_gm else None,
        tables=view.recall(random_tables.table_list, None, skipped) if is_gm else None,
        has_journal=bool(journal),
        journal=view.recall(pages.outline, "Journal", journal, skipped),
        new_journal_page=checked_offer(view, offers.new_journal_page()),
    )


def _linked(view: View, id: str) -> Panel:
    """A handout or a table, which opens under the page that links to it."""
    body = None
    if handout := view.find(Handout, id):
        body = Panel(
            "binder/linked_handout.html",
            "linked-handout",
            handout=handout.showing(("title", "text", "picture")),
            can_show=view.seat.is_gm and can_show(view),
            backlinks=backlinks(view, handout),
        )
    elif view.find(RandomTable, id):
        body = view.recall(random_tables.table_at_a_glance, id)
    return Panel("binder/linked.html", "linked", body=body)
