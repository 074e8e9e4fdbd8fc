"""Carrying pages and random tables to another campaign, of any game that has a binder."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Literal

from rules.common.binder.page import Page, PagePicture, branch, in_natural_order, next_position
from rules.common.binder.random_table import RandomTable
from rules.common.parcels.parcel import Contents, Unpack
from rules.common.seats import tell_gm_alone
from rules.common.wording import counted, listed
from rules.engine import Entity, Malformed, Play, View

NOUNS: dict[type[Entity], str] = {Page: "page", RandomTable: "random table", PagePicture: "picture"}


class UnpackPages(Unpack):
    """Add any number of private pages, pictures and tables (GM). An upload sends this itself."""

    holds = "page"
    kinds = (Page, PagePicture, RandomTable)

    type: Literal["unpack_pages"] = "unpack_pages"

    @classmethod
    def gather(cls, view: View, id: str) -> list[Entity]:
        first, *under = (_without_readers(page) for page in branch(view, id))
        pages = {page.id for page in (first, *under)}
        others = (each for kind in cls.kinds[1:] for each in view.all(kind))
        own = (each for each in others if vars(each)["page"] in pages)
        return [first.but(parent=None), *under, *own]

    @classmethod
    def summary(cls, view: View, id: str) -> str:
        _, *others = cls.gather(view, id)
        return f"With {_counted(others)}" if others else ""

    @classmethod
    def require_allowed(cls, view: View) -> None:
        view.require_gm("bring pages and tables into the binder")

    def main_thing(self, contents: Contents) -> Entity:
        """The first page at the top, or else the first table."""
        tops = (page for page in _in_order(contents) if page.parent is None)
        for thing in (*tops, *contents.all(Page), *contents.all(RandomTable)):
            return thing
        raise Malformed("The file holds no page and no random table.")

    def adapt(self, contents: Contents) -> None:
        if any(page.journal for page in contents.all(Page)):
            contents.warnings.append(
                "What the players wrote in their journal arrives as your own private copy."
            )
        contents.put(*_placed(contents))

    def add_to_world(self, play: Play, contents: Contents) -> None:
        play.put_all(contents.entities)
        first = self.main_thing(contents)
        others = [each for each in contents.entities if each is not first]
        rest = f", with {_counted(others)}" if others else ""
        sentence = f"The {NOUNS[type(first)]} “{vars(first)['title']}” is imported{rest}."
        tell_gm_alone(play, "the binder", sentence, about=first.id)


class UnpackRandomTable(UnpackPages):
    """Add a random table from an exported file (GM). An upload sends this itself."""

    holds = "random table"
    kinds = (RandomTable,)  # type: ignore[assignment]

    type: Literal["unpack_random_table"] = "unpack_random_table"  # type: ignore[assignment]

    @classmethod
    def gather(cls, view: View, id: str) -> list[Entity]:
        return [view.get(RandomTable, id).but(page=None)]

    @classmethod
    def summary(cls, view: View, id: str) -> str:
        table = view.get(RandomTable, id)
        return f"{table.dice}, {counted(len(table.rows), 'row')}"


def _counted(entities: Iterable[Entity]) -> str:
    counts = Counter(map(type, entities))
    return listed([counted(counts[kind], noun) for kind, noun in NOUNS.items() if counts[kind]])


def _without_readers(page: Page) -> Page:
    return page.but(everyone=False, seats=(), author=None)


def _in_order(contents: Contents) -> list[Page]:
    return sorted(
        contents.all(Page), key=lambda page: (page.position, in_natural_order(page.title))
    )


def _placed(contents: Contents) -> Iterator[Page]:
    """Each page keeps its place among its own, and those at the top follow the campaign's."""
    following = Counter[str | None]({None: next_position(contents.view, None)})
    for page in _in_order(contents):
        yield _without_readers(page).but(journal=False, position=following[page.parent])
        following[page.parent] += 1
