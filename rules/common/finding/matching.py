"""Everything in a view that fits some typed words."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple
from weakref import WeakKeyDictionary

from rules.common.binder.plain_text import plain
from rules.common.finding.findable import Findable, FindableKinds, FindRules
from rules.common.finding.things import SHARED_KINDS, strangers
from rules.common.finding.words import Fit, Query
from rules.common.folding import folded
from rules.engine import Entity, Offer, System, View


class Indexed(NamedTuple):
    """A thing, with its words folded for `Query.fit`."""

    thing: Findable
    titles: str
    text: str
    part_of: str

    @classmethod
    def of(cls, thing: Findable) -> "Indexed":
        titles = "\n".join(filter(None, (thing.title, thing.other_title)))
        text = thing.text and folded(plain(thing.text))
        return cls(thing, folded(titles), text, folded(thing.part_of))


class Match(NamedTuple):
    fit: Fit
    thing: Findable
    offer: Offer | None = None
    """If it is itself something to do."""
    subject: str = ""
    """The id of the entity that this offer is about."""


_index: WeakKeyDictionary[Entity, tuple[Indexed, ...]] = WeakKeyDictionary()
"""Not recalled, since a memo is one view's: all who are shown the same copy of an entity share
this, and it goes when the entity does."""


def indexed_in(view: View) -> Iterator[Indexed]:
    yield from map(Indexed.of, strangers(view))
    for kind, findables_in in _kinds_in(System.of(view)).items():
        for entity in view.all(kind):
            indexed = _index.get(entity)
            if indexed is None:
                indexed = _index[entity] = tuple(map(Indexed.of, findables_in(entity)))
            yield from indexed


def matches_among(query: Query, indexed: Iterable[Indexed]) -> Iterator[Match]:
    for thing, titles, text, part_of in indexed:
        if (fit := query.fit(titles, text, part_of)) is not None:
            yield Match(fit, thing)


def best_first(matches: Iterable[Match]) -> list[Match]:
    """Among equals, kinds and rows and offers keep their order, and the rest go by title."""
    kinds: dict[str, int] = {}

    def rank(match: Match) -> tuple[Fit, int, str]:
        thing = match.thing
        title = "" if thing.row or match.offer else thing.title.casefold()
        return match.fit, kinds.setdefault(thing.kind, len(kinds)), title

    return sorted(matches, key=rank)


@cache
def _kinds_in(system: System) -> FindableKinds:
    """By class, since a game from another package may have a "page" or a "zone" of its own."""
    shared = {
        kind: findables_in
        for base, findables_in in SHARED_KINDS.items()
        for kind in system.kinds
        if issubclass(kind, base)
    }
    own = {kind: each for rules in system.declared(FindRules) for kind, each in rules.kinds.items()}
    return {**shared, **own}
