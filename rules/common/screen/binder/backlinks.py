"""What links to a page, a zone, a character, a handout or a table."""

from typing import NamedTuple

from rules.common.binder.links import Target, linking_to, named
from rules.common.names import name_of
from rules.engine import Entity, View

MOST_LISTED = 30


class Backlinks(NamedTuple):
    listed: tuple[Target, ...]
    more: int


def backlinks(view: View, thing: Entity) -> Backlinks:
    """For binder/backlinks.html. Whatever shares its name comes first, such as a zone's page."""
    namesakes = (each for each in named(view, name_of(thing)) if each.kind != thing.kind)
    sources = tuple(dict.fromkeys((*namesakes, *linking_to(view, thing))))
    return Backlinks(sources[:MOST_LISTED], len(sources[MOST_LISTED:]))
