"""Who reads a page, and what is kept out of their copy."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from pydantic import Field

from rules.common.binder.editing import PageCommand
from rules.common.binder.guesses import guessers
from rules.common.binder.links import LINKABLE, known_names
from rules.common.binder.markup import (
    links_in,
    naming_only,
    picture_key,
    pictures_in,
    without_asides,
)
from rules.common.binder.page import (
    Page,
    PagePicture,
    above,
    branch,
    children_of,
)
from rules.common.moments import caption
from rules.common.names import name_key, name_of
from rules.common.seats import SeatIds, tell_gm_alone
from rules.engine import (
    EVERYONE,
    Audience,
    Comparison,
    Lens,
    Malformed,
    Play,
    Refusal,
    Reveal,
    Seat,
    View,
    World,
    newly_shown,
)

Files = tuple[tuple[str, str], ...]
"""A page's pictures: each file, after its `picture_key`."""


@dataclass(frozen=True, eq=False)
class PageLens:
    """A reader's copy has no asides, and names only what the game's other `lenses` show them."""

    lenses: Mapping[str, Lens]

    def __call__(self, world: World, seat: Seat) -> Iterable[Page]:
        return world.all(Page) if seat.is_gm else self._copies(world, seat)

    def _copies(self, world: World, seat: Seat) -> Iterator[Page]:
        """A page's own position and parent would tell of the pages around it."""
        readable = world.recall(_readable, seat)
        has_links = any(links_in(page.text) for page, _ in readable if not page.journal)
        known = world.recall(self._known, seat) if has_links else frozenset()
        for place, (page, parent) in enumerate(readable):
            if page.journal:
                fields = ("title", "text", "journal", "author")
                yield page.showing(fields, parent=parent, position=place)
            else:
                files = world.recall(_files).get(page.id, ())
                names = _names_in(page.text)
                in_use = world.recall(known_names) & names if _has_dice(page.text) else frozenset()
                text = _as_read(page.text, known & names, in_use, files)
                yield page.showing(("title", "journal"), text=text, parent=parent, position=place)

    def _known(self, world: World, seat: Seat) -> frozenset[str]:
        others = (self.lenses[kind.kind] for kind in LINKABLE if kind.kind in self.lenses)
        names = (world.recall(_names_through, lens, seat) for lens in others)
        return world.recall(_titles, seat).union(*names)


def _names_through(world: World, lens: Lens, seat: Seat) -> frozenset[str]:
    shown, guessed = world.seen_through(lens, seat), world.recall(guessers)
    return frozenset(name_key(name_of(thing)) for thing in shown if thing.id not in guessed)


def _titles(world: World, seat: Seat) -> frozenset[str]:
    """Not those of the journal: see `known_names`."""
    pages = (page for page, _ in world.recall(_readable, seat) if not page.journal)
    return frozenset(name_key(page.title) for page in pages)


@lru_cache(maxsize=4_096)
def _names_in(text: str) -> frozenset[str]:
    links = links_in(without_asides(text))
    return frozenset(name_key(name) for link in links for name in link.names)


@lru_cache(maxsize=4_096)
def _has_dice(text: str) -> bool:
    return any(link.is_dice for link in links_in(without_asides(text)))


@lru_cache(maxsize=4_096)
def _as_read(text: str, known: frozenset[str], in_use: frozenset[str], files: Files) -> str:
    return naming_only(known, without_asides(text), in_use, dict(files))


def _files(world: World) -> Mapping[str, Files]:
    files: dict[str, Files] = {}
    for each in world.all(PagePicture):
        files[each.page] = (*files.get(each.page, ()), (picture_key(each.name), each.file))
    return files


def _is_read_by(page: Page, seat: Seat) -> bool:
    return page.journal or page.everyone or seat.id in page.seats


def _readable(world: World, seat: Seat) -> tuple[tuple[Page, str | None], ...]:
    """In reading order, each with the nearest page above it that this seat reads too."""
    pages = (page for page in world.recall(_shared) if _is_read_by(page, seat))
    return tuple(
        (page, next((each.id for each in above(world, page) if _is_read_by(each, seat)), None))
        for page in pages
    )


def _shared(world: World) -> tuple[Page, ...]:
    """The journal comes last, so that the GM's private moves cannot change the order."""
    if not any(map(_has_readers, world.all(Page))):
        return ()
    pages = (page for top in children_of(world, None) for page in branch(world, top))
    return tuple(sorted(filter(_has_readers, pages), key=lambda page: page.journal))


def _has_readers(page: Page) -> bool:
    return page.journal or page.is_shared


def shown_page_pictures(world: World, seat: Seat) -> Iterator[PagePicture]:
    """A reader gets only those that their copy shows, under the names that it gives them."""
    if seat.is_gm:
        yield from world.all(PagePicture)
        return
    readable = {page.id: page for page, _ in world.recall(_readable, seat)}
    for picture in world.all(PagePicture):
        if (page := readable.get(picture.page)) is None:
            continue
        text = page.text if page.journal else without_asides(page.text)
        if picture_key(picture.name) in pictures_in(text):
            yield picture if page.journal else picture.showing_all(name=picture.file)


class SharePage(PageCommand):
    """Say who reads a page: `everyone`, or these `seats`. With neither, it is private (GM)."""

    type: Literal["share_page"] = "share_page"
    everyone: bool = False
    seats: SeatIds = ()
    with_those_under: bool = Field(default=False, description="Also every page under it.")

    def check(self, view: View) -> None:
        page = view.get(Page, self.page)
        view.require_gm("share a page")
        if page.journal:
            raise Refusal("Everyone reads the journal.")
        if any(view.get(Seat, seat).is_spectator for seat in self.seats):
            raise Malformed("Spectators read only the pages that everyone does.")

    def run(self, play: Play) -> None:
        old = play.get(Page, self.page)
        for page in [*branch(play.world, old.id)] if self.with_those_under else [old]:
            play.change(page, everyone=self.everyone, seats=sorted(set(self.seats)))
        fresh = {*self.seats} - {*old.seats}
        if old.everyone or not (self.everyone or fresh):
            tell_gm_alone(play, "the binder", f"The readers of “{old.title}” are changed.")
            return
        play.tell(
            play.actor,
            f" shares the page “{old.title}”.",
            to=EVERYONE if self.everyone else Audience(seats=tuple(sorted({*fresh, play.seat.id}))),
            kind="page",
            about=old.id,
            moment=caption("Page"),
        )


def as_a_page(views: Comparison, shown: Page) -> Iterator[Reveal]:
    """For the reveal warning, where a bare title could pass for a zone or a character."""
    for reveal in newly_shown(views, shown):
        yield Reveal(f"the page “{shown.title}”") if reveal.what == shown.title else reveal
