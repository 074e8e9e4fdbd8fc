"""Who reads a page, and what is kept out of their copy."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

from pydantic import Field

from rules.common.binder.editing import PageCommand
from rules.common.binder.links import LINKABLE, name_of
from rules.common.binder.markup import (
    links_in,
    name_key,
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
    in_natural_order,
    pictures_of,
)
from rules.common.moments import caption
from rules.common.seats import SeatIds, tell_gm_alone
from rules.engine import EVERYONE, Audience, Lens, Malformed, Play, Refusal, Seat, View, World


@dataclass(frozen=True, eq=False)
class PageLens:
    """A reader's copy has no asides, and names only what the game's other `lenses` show them."""

    lenses: Mapping[str, Lens]

    def __call__(self, world: World, seat: Seat) -> tuple[Page, ...]:
        if seat.is_gm:
            return world.all(Page)
        readable = enumerate(world.recall(_readable, seat))
        return tuple(world.recall(self._copy, seat, id, place) for place, id in readable)

    def _copy(self, world: World, seat: Seat, id: str, place: int) -> Page:
        """Its own position and parent would tell of the pages around it."""
        page = world.get(Page, id)
        parent = next((each.id for each in above(world, page) if is_read_by(each, seat)), None)
        if page.journal:
            fields = ("title", "text", "journal", "author")
            return page.showing(fields, parent=parent, position=place)
        text = without_asides(page.text)
        if links_in(text):
            files = {picture_key(each.name): each.file for each in world.recall(pictures_of, id)}
            text = naming_only(world.recall(self._known, seat), text, files)
        return page.showing(("title", "journal"), text=text, parent=parent, position=place)

    def _known(self, world: World, seat: Seat) -> frozenset[str]:
        others = (self.lenses[kind.kind] for kind in LINKABLE if kind.kind in self.lenses)
        things = [thing for lens in others for thing in world.seen_through(lens, seat)]
        things += [world.get(Page, id) for id in world.recall(_readable, seat)]
        return frozenset(name_key(name_of(thing)) for thing in things)


def is_read_by(page: Page, seat: Seat) -> bool:
    return page.journal or page.everyone or seat.id in page.seats


def _readable(world: World, seat: Seat) -> tuple[str, ...]:
    pages = [page for page in world.recall(_shared) if is_read_by(page, seat)]
    pages.sort(key=lambda page: (page.position, in_natural_order(page.title)))
    return tuple(page.id for page in pages)


def _shared(world: World) -> tuple[Page, ...]:
    return tuple(page for page in world.all(Page) if page.journal or page.everyone or page.seats)


def shown_page_pictures(world: World, seat: Seat) -> Iterator[PagePicture]:
    """A reader gets only those that their copy shows, under the names that it gives them."""
    if seat.is_gm:
        yield from world.all(PagePicture)
        return
    for id in world.recall(_readable, seat):
        if pictures := world.recall(pictures_of, id):
            page = world.get(Page, id)
            shown = pictures_in(page.text if page.journal else without_asides(page.text))
            for each in (each for each in pictures if picture_key(each.name) in shown):
                yield each if page.journal else each.showing_all(name=each.file)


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
