"""What links to a page, a zone, a character, a handout or a table."""

from rules.common.binder.links import Target, linking_to, named
from rules.common.names import name_of
from rules.engine import Entity, View

MOST_LISTED = 30


def backlinks(view: View, thing: Entity) -> tuple[Target, ...]:
    """For binder/backlinks.html. Whatever shares its name comes first, such as a zone's page."""
    namesakes = (each for each in named(view, name_of(thing)) if each.kind != thing.kind)
    return tuple(dict.fromkeys((*namesakes, *linking_to(view, thing))))[:MOST_LISTED]
