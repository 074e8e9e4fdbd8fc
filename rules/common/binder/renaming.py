"""Keeping links whole when the GM renames what they lead to."""

from collections.abc import Iterator, Mapping
from contextlib import suppress

from pydantic import ValidationError

from rules.common.binder.links import (
    LINKABLE,
    linking_fields,
    linking_kinds,
    links_of,
    named,
)
from rules.common.binder.markup import (
    FILE_LINK,
    Link,
    can_be_linked,
    link_to,
    links_in,
    with_links_as,
)
from rules.common.binder.page import Page
from rules.common.binder.random_table import RandomTable
from rules.common.names import name_key, name_of
from rules.common.tables.table import RuleTable
from rules.engine import Play, Value, consequence


@consequence
def follow_renames(play: Play) -> None:
    """The journal is left as the players wrote it, since the new name may be a secret."""
    if not play.seat.is_gm or not (renamed := dict(_renamed(play))):
        return
    for kind in linking_kinds(play.view(play.seat)):
        for thing in play.view(play.seat).all(kind):
            is_journal = isinstance(thing, Page) and thing.journal
            if not is_journal and any(_relinked(link, renamed) for link in links_of(thing)):
                # A text that the new name would make too long keeps the old link, marked.
                with suppress(ValidationError):
                    play.change(thing, **_changes_to(thing, renamed))


def _renamed(play: Play) -> Iterator[tuple[str, str]]:
    """Each old name that is left only in the journal, with the new one if a link can hold it."""
    for kind in filter(play.has_changed, LINKABLE):
        for thing in play.touched(kind):
            old, name = play.before.find(kind, thing.id), name_of(thing)
            if old is None or name_of(old) == name or not can_be_linked(name):
                continue
            if all(each.in_journal for each in named(play.view(play.seat), name_of(old))):
                yield name_key(name_of(old)), name


def _changes_to(thing: Value, renamed: Mapping[str, str]) -> dict[str, object]:
    def mended(text: str) -> str:
        text = with_links_as(text, lambda link: _relinked(link, renamed))
        return FILE_LINK.sub(lambda old: _relinked_file(old[0], renamed), text)

    if isinstance(thing, RandomTable | RuleTable):
        return {"rows": [row.but(**_changes_to(row, renamed)) for row in thing.rows]}
    return {field: mended(vars(thing)[field]) for field in linking_fields(type(thing))}


def _relinked_file(typed: str, renamed: Mapping[str, str]) -> str:
    links = (link for link in links_in(typed) if not link.embedded)
    return next(filter(None, (_relinked(link, renamed) for link in links)), typed)


def _relinked(link: Link, renamed: Mapping[str, str]) -> str | None:
    name = next(filter(None, (renamed.get(name_key(name)) for name in link.names)), None)
    return name and link_to(name, link.words, embedded=link.embedded)
