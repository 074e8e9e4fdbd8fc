"""What can be done with a page."""

from collections.abc import Iterator

from rules.common.binder.editing import (
    FIRST_OF_THE_JOURNAL,
    CreatePage,
    DeletePage,
    EditPage,
    MovePage,
    RemovePagePicture,
    TickBox,
    may_write_in,
)
from rules.common.binder.markup import BOX, LINE_END
from rules.common.binder.page import Page, PagePicture, above, branch, children_of
from rules.common.binder.sharing import SharePage
from rules.common.needs import among, several
from rules.common.seats import player_choices
from rules.engine import Choice, Entity, Need, Offer, View

TITLE = Need(field="title", label="Title", type="text")


def page_offers(view: View, subject: Entity | None) -> Iterator[Offer]:
    if subject is None:
        if view.seat.is_gm:
            yield new_page()
        yield new_journal_page()
    elif isinstance(subject, PagePicture):
        yield picture_removal(subject)
    elif isinstance(subject, Page) and may_write_in(view, subject):
        changes = Need(field="changes", label="Title and text", type="object")
        edit = EditPage(page=subject.id, changes={"title": subject.title})
        yield Offer("Edit", edit, (changes,), asks=True)
        if not subject.journal:
            yield sharing(view, subject)
        yield new_page(subject.id)
        yield from arranging(view, subject)
        yield from _ticks(subject)


def new_page(parent: str | None = None) -> Offer:
    label = "New page under this…" if parent else "New page…"
    return Offer(label, CreatePage(title="The hook", parent=parent), (TITLE,), asks=True)


def new_journal_page() -> Offer:
    command = CreatePage(title=FIRST_OF_THE_JOURNAL, journal=True)
    return Offer("New journal page…", command, (TITLE,), asks=True)


def picture_removal(picture: PagePicture) -> Offer:
    return Offer(f"Remove {picture.name}", RemovePagePicture(picture=picture.id))


def sharing(view: View, page: Page) -> Offer:
    players = player_choices(view)
    needs = [
        Need(field="everyone", label="Everyone, and whoever joins later", type="flag"),
        several("seats", "Or only", players),
    ]
    if children_of(view, page.id):
        needs.append(Need(field="with_those_under", label="Also the pages under it", type="flag"))
    seats = tuple(each.value for each in players if each.value in page.seats)
    command = SharePage(page=page.id, everyone=page.everyone, seats=seats)
    return Offer("Share…", command, tuple(needs), asks=True)


def arranging(view: View, page: Page) -> Iterator[Offer]:
    ids = neighbours(view, page)
    place = ids.index(page.id)
    move = MovePage(page=page.id, parent=page.parent)
    if place > 0:
        yield Offer("Move up", move.but(before=ids[place - 1]))
    if place + 1 < len(ids):
        yield Offer("Move down", move.but(before=next(iter(ids[place + 2 :]), None)))
    own = {each.id for each in branch(view, page.id)}
    if parents := [
        each for each in view.recall(page_choices, page.journal) if each.value not in own
    ]:
        yield Offer("Put under…", move, (among("parent", "Page", parents, optional=True),), True)
    yield Offer("Delete" if len(own) == 1 else "Delete with its pages", DeletePage(page=page.id))


def neighbours(view: View, page: Page) -> tuple[str, ...]:
    """The page and those beside it, in order. The journal stands apart from the rest."""
    return children_of(view, page.parent) if page.parent else view.recall(top_pages, page.journal)


def top_pages(view: View, journal: bool) -> tuple[str, ...]:
    in_journal = view.recall(_journal)
    return tuple(id for id in children_of(view, None) if (id in in_journal) == journal)


def _journal(view: View) -> frozenset[str]:
    return frozenset(page.id for page in view.all(Page) if page.journal)


def page_choices(view: View, journal: bool) -> tuple[Choice, ...]:
    pages = (page for top in top_pages(view, journal) for page in branch(view, top))
    return tuple(
        Choice(value=page.id, label="· " * len([*above(view, page)]) + page.title) for page in pages
    )


def _ticks(page: Page) -> Iterator[Offer]:
    for number, line in enumerate(LINE_END.split(page.text), 1):
        if box := BOX.match(line):
            command = TickBox(page=page.id, line=number, words=box[3], ticked=box[2] == " ")
            yield Offer(f"{'Tick' if command.ticked else 'Untick'} {box[3][:60]}", command)
