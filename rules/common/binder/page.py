"""A page of the binder, its pictures, and its place in the tree."""

import re
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Annotated

from pydantic import Field

from rules.common.binder.markup import keeps_asides
from rules.engine import Entities, Entity, Id, Name, Play, Ref, Refusal, SeatRef, Text

MOST_PAGES = 3_000
DEEPEST = 12
PageRef = Annotated[Id | None, Ref("page")]


class Page(Entity):
    kind = "page"

    title: Name
    text: Text = Field(default="", title="Text, in Markdown")
    parent: PageRef = None
    position: int = Field(default=0, ge=0, le=10**9)
    """Pages under one parent stand in this order, and then by title."""
    everyone: bool = False
    seats: tuple[Id, ...] = ()
    journal: bool = False
    """One of the players' own, which everyone reads and any player writes in."""
    author: SeatRef = None
    """Who began a page of the journal."""

    @property
    def is_shared(self) -> bool:
        """Whether the GM has chosen readers for it. A reader's copy does not say."""
        return self.shows("seats") and bool(self.everyone or self.seats)

    def can_merge(self, first: str, second: str, both: str) -> bool:
        return self.journal or keeps_asides(first, second, both)


class PagePicture(Entity):
    """A page shows it by writing `![[name]]` or `![words](name)`."""

    kind = "page_picture"

    page: Annotated[Id, Ref("page")]
    name: Name
    file: Id


def in_natural_order(title: str) -> tuple[str | int, ...]:
    """A key by which “Deck 2” comes before “Deck 10”."""
    parts = re.split(r"([0-9]+)", title.casefold())
    return tuple(int(part) if place % 2 else part for place, part in enumerate(parts))


def children_of(entities: Entities, parent: str | None) -> tuple[str, ...]:
    """The ids of the pages directly under one, in order. None is the top of the tree."""
    return entities.recall(_children).get(parent, ())


def _children(entities: Entities) -> Mapping[str | None, tuple[str, ...]]:
    children: dict[str | None, list[str]] = {}
    for _, _, id, parent in entities.recall(_places):
        children.setdefault(parent, []).append(id)
    return {parent: tuple(ids) for parent, ids in children.items()}


def _places(entities: Entities) -> list[tuple[int, tuple[str | int, ...], str, str | None]]:
    return sorted(
        (page.position, in_natural_order(page.title), page.id, page.parent)
        for page in entities.all(Page)
    )


def above(entities: Entities, page: Page) -> Iterator[Page]:
    """Its parent, and so on to the top."""
    while parent := entities.find(Page, page.parent):
        yield (page := parent)


def branch(entities: Entities, page: str) -> Iterator[Page]:
    """A page and all those under it, in reading order."""
    yield entities.get(Page, page)
    for child in children_of(entities, page):
        yield from branch(entities, child)


def next_position(entities: Entities, parent: str | None) -> int:
    last = children_of(entities, parent)[-1:]
    return entities.get(Page, last[0]).position + 1 if last else 0


def require_own_page(entities: Entities, page: str | None) -> None:
    if page and entities.get(Page, page).journal:
        raise Refusal("The journal is the players', so it lists no cues or tables.")


def pictures_of(entities: Entities, page: str) -> tuple[PagePicture, ...]:
    return tuple(picture for picture in entities.all(PagePicture) if picture.page == page)


def keep_the_tree(play: Play) -> None:
    """A step of upkeep, since an import or an undo can put a page under itself as a move can."""
    if not play.has_changed(Page):
        return
    if any(was is None or was.parent != page.parent for was, page in _touched(play)):
        require_a_tree(play.world)


def require_a_tree(entities: Entities) -> None:
    for page in entities.all(Page):
        line = [each.id for each in islice(above(entities, page), DEEPEST)]
        if page.id in line:
            raise Refusal(f"“{page.title}” would be under itself.")
        if len(line) == DEEPEST:
            raise Refusal(f"Pages can stand at most {DEEPEST} deep.")
        if line and entities.get(Page, line[0]).journal != page.journal:
            raise Refusal("A page cannot be moved into the players' journal, or out of it.")


def _touched(play: Play) -> Iterator[tuple[Page | None, Page]]:
    return ((play.before.find(Page, page.id), page) for page in play.touched(Page))
