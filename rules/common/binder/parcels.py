"""Carrying pages, with their tables and cues, to a campaign of any game that has a binder."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Literal

from rules.common.binder.cues.carrying import fit_cues, for_a_parcel, species_named
from rules.common.binder.cues.cue import Cue
from rules.common.binder.page import Page, PagePicture, branch, in_natural_order, next_position
from rules.common.binder.random_table import RandomTable
from rules.common.names import name_of
from rules.common.parcels.parcel import Contents, Names, Unpack
from rules.common.seats import tell_gm_alone
from rules.common.wording import counted, listed
from rules.engine import Entity, Malformed, Play, View

NOUNS: Mapping[type[Entity], str] = {
    Page: "page",
    RandomTable: "random table",
    Cue: "cue",
    PagePicture: "picture",
}


class UnpackIntoBinder(Unpack):
    """Whatever arrives is the GM's alone, whoever could read it before."""

    @classmethod
    def require_allowed(cls, view: View) -> None:
        view.require_gm("bring pages and tables into the binder")

    def add_to_world(self, play: Play, contents: Contents) -> None:
        play.put_all(contents.entities)
        first = self.main_thing(contents)
        others = [each for each in contents.entities if each is not first]
        rest = f", with {_counted(others)}" if others else ""
        sentence = f"The {NOUNS[type(first)]} “{name_of(first)}” is imported{rest}."
        tell_gm_alone(play, "the binder", sentence, about=first.id)


class UnpackPages(UnpackIntoBinder):
    """Add any number of private pages, with their pictures, tables and cues (GM).

    An upload sends this itself.
    """

    holds = "page"
    kinds = (Page, PagePicture, RandomTable, Cue)

    type: Literal["unpack_pages"] = "unpack_pages"

    @classmethod
    def summary(cls, view: View, id: str) -> str:
        _, *others = cls.gather(view, id)
        return f"With {_counted(others)}" if others else ""

    @classmethod
    def gather(cls, view: View, id: str) -> list[Entity]:
        first, *under = (_without_readers(page) for page in branch(view, id))
        pages = {page.id for page in (first, *under)}
        return [
            *(first.but(parent=None, position=0), *under),
            *(each for each in view.all(PagePicture) if each.page in pages),
            *(each for each in view.all(RandomTable) if each.page in pages),
            *(for_a_parcel(view, each) for each in view.all(Cue) if each.page in pages),
        ]

    @classmethod
    def names_beyond(cls, view: View, entities: Sequence[Entity]) -> Names:
        return species_named(view, (each for each in entities if isinstance(each, Cue)))

    def main_thing(self, contents: Contents) -> Entity:
        """The first page at the top, or else the first table."""
        pages = sorted(_in_order(contents), key=lambda page: page.parent is not None)
        things: list[Entity] = [*pages, *contents.all(RandomTable)]
        if not things:
            raise Malformed("The file holds no page and no random table.")
        return things[0]

    def adapt(self, contents: Contents) -> None:
        if any(page.journal for page in contents.all(Page)):
            contents.warnings.append(
                "What the players wrote in their journal arrives as your own private copy."
            )
        contents.put(*_placed(contents))

    def link(self, contents: Contents, new_ids: Mapping[str, str]) -> None:
        fit_cues(contents, new_ids, self.rows)


class UnpackRandomTable(UnpackIntoBinder):
    """Add a random table from an exported file (GM). An upload sends this itself."""

    holds = "random table"
    kinds = (RandomTable,)

    type: Literal["unpack_random_table"] = "unpack_random_table"

    @classmethod
    def summary(cls, view: View, id: str) -> str:
        table = view.get(RandomTable, id)
        return f"{counted(len(table.rows), 'row')}{'' if table.weighted else f' on {table.dice}'}"

    @classmethod
    def gather(cls, view: View, id: str) -> list[Entity]:
        return [view.get(RandomTable, id).but(page=None)]

    def adapt(self, contents: Contents) -> None:
        """A table holds itself to every rule that its commands do."""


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
