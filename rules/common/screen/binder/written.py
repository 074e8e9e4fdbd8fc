"""Markdown with all that a template needs to draw its links, pictures and buttons for one seat."""

from typing import NamedTuple

from rules.common.binder.editing import may_write_in
from rules.common.binder.links import Target, target_of
from rules.common.binder.markup import Link, links_in, picture_key
from rules.common.binder.page import Page, pictures_of
from rules.engine import View


class Written(NamedTuple):
    """Draw it with `{% document written %}`."""

    text: str
    targets: tuple[tuple[Link, Target], ...] = ()
    is_gm: bool = False
    can_roll: bool = False
    page: str = ""
    """The page that this is the text of, if the seat may write in it."""
    pictures: tuple[tuple[str, str], ...] = ()
    """Each file, by its `picture_key`."""
    has_asides: bool = False
    has_readers: bool = False
    """Whether a link may be a gap to others, which the GM is then shown."""


def written(view: View, text: str, source: str = "") -> Written | None:
    """For notes of any kind. `source` is the id of what holds them."""
    if not text.strip():
        return None
    return Written(
        text,
        targets=view.recall(_targets, links_in(text), source) if "[" in text else (),
        is_gm=view.seat.is_gm,
        can_roll=not view.seat.watched,
    )


def page_text(view: View, page: Page) -> Written | None:
    text = written(view, page.text, page.id)
    pictures = view.recall(pictures_of, page.id)
    is_gms_own = view.seat.is_gm and not page.journal
    return text and text._replace(
        page=page.id if may_write_in(view, page) else "",
        pictures=tuple((picture_key(each.name), each.file) for each in pictures),
        has_asides=is_gms_own,
        has_readers=is_gms_own and bool(page.everyone or page.seats),
    )


def _targets(view: View, links: tuple[Link, ...], source: str) -> tuple[tuple[Link, Target], ...]:
    return tuple((link, target) for link in links if (target := target_of(view, link, source)))
