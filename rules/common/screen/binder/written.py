"""Markdown with all that a template needs to draw its links, pictures and buttons for one seat."""

import re
from typing import NamedTuple

from rules.common.binder.editing import is_gms_own, may_write_in
from rules.common.binder.links import Target, target_of
from rules.common.binder.markup import Link, links_in, picture_key
from rules.common.binder.page import Page, pictures_of
from rules.common.binder.random_table import RandomTable
from rules.engine import EventLink, View

MARKUP = re.compile(r"[*_`|~[]|^\s*(?:[#>+-]|\d+[.)] )", re.MULTILINE)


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
    dice: tuple[tuple[str, str], ...] = ()
    """Those of each random table that it embeds, by the table's id."""


def written(view: View, text: str, source: str = "") -> Written | None:
    """For notes of any kind. `source` is the id of what holds them."""
    if not text.strip():
        return None
    targets = view.recall(_targets, links_in(text), source) if "[" in text else ()
    tables = (view.find(RandomTable, target.id) for link, target in targets if link.embedded)
    return Written(
        text,
        targets=targets,
        dice=tuple((table.id, table.dice) for table in tables if table),
        is_gm=view.seat.is_gm,
        can_roll=not view.seat.watched,
    )


def if_marked_up(view: View, text: str | None, source: str = "") -> Written | None:
    """For a field that is always open to typing. Plain words look the same in it as drawn."""
    return written(view, text, source) if text and MARKUP.search(text) else None


def as_told(text: str, links: tuple[EventLink, ...]) -> Written:
    """An event's words, whose links lead where they did when it was told."""
    found = {each.written: Target(each.kind, each.id, each.name, each.within) for each in links}
    targets = tuple((link, found[link.written]) for link in links_in(text) if link.written in found)
    return Written(text, targets, has_asides=True)


def page_text(view: View, page: Page) -> Written | None:
    text = written(view, page.text, page.id)
    pictures = view.recall(pictures_of, page.id)
    return text and text._replace(
        page=page.id if may_write_in(view, page) else "",
        pictures=tuple((picture_key(each.name), each.file) for each in pictures),
        has_asides=is_gms_own(view, page),
    )


def _targets(view: View, links: tuple[Link, ...], source: str) -> tuple[tuple[Link, Target], ...]:
    return tuple((link, target) for link in links if (target := target_of(view, link, source)))
