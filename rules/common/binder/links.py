"""Where a link leads, and what links to a thing. Both are read from a view."""

import re
from collections.abc import Iterator, Mapping
from typing import ClassVar, NamedTuple

from rules.boards.zones.plan import Zone
from rules.common.binder.markup import Link, links_in
from rules.common.binder.page import Page, in_natural_order
from rules.common.binder.random_table import RandomRow, RandomTable
from rules.common.characters.character import Character
from rules.common.folding import folded
from rules.common.names import name_key, name_of
from rules.common.tables.table import Row, RuleTable
from rules.common.talk.handouts import Handout
from rules.engine import Entities, Entity, Value, View

LINKABLE: tuple[type[Entity], ...] = (Page, Zone, Character, Handout, RandomTable)
"""Where things share a name, a link leads to the kind that is first here."""

LINKING_FIELDS: Mapping[str, tuple[str, ...]] = {
    Page.kind: ("text",),
    Zone.kind: ("notes",),
    Character.kind: ("gm_notes",),
}
"""Text that may link to a secret, since it never reaches a player as it was typed."""

UNLINKABLE = re.compile(r"[][|]|%%")
"""In a link, such a name would end it, or turn the asides after it inside out."""


class HasLinks:
    """For a game's own kind of entity. A backlink to one opens the side page named as its kind."""

    linking: ClassVar[tuple[str, ...]]
    """The fields that may hold `[[links]]`, which its lens must keep from players."""


class Target(NamedTuple):
    kind: str
    id: str
    name: str
    within: str | None = None
    """A zone's map, a page's parent, or a row's table."""
    in_journal: bool = False

    @classmethod
    def of(cls, thing: Entity) -> "Target":
        fields = vars(thing)
        within = fields.get("map") or fields.get("parent")
        return cls(thing.kind, thing.id, name_of(thing), within, fields.get("journal", False))


def target_of(entities: Entities, link: Link, source: str = "") -> Target | None:
    """Of several pages with one name, it takes one that the link's path names, or a near one."""
    found = next(filter(None, (named(entities, name) for name in link.names)), ())
    if len(found) < 2:
        return found[0] if found else None
    folder = name_key(link.path[-2]) if link.path[1:] else None
    here = entities.find(Page, source)

    def distance(target: Target) -> tuple[int, ...]:
        parent = entities.find(Page, target.within)
        return (
            target.id == source,
            target.in_journal != bool(here and here.journal),
            link.embedded and target.kind != RandomTable.kind,
            [kind.kind for kind in LINKABLE].index(target.kind),
            not (parent and name_key(parent.title) == folder),
            not (here and target.within in (here.id, here.parent)),
        )

    return min(found, key=distance)


def named(entities: Entities, name: str) -> tuple[Target, ...]:
    key = name_key(name)
    return tuple(each for kind in LINKABLE for each in entities.recall(by_name, kind).get(key, ()))


def by_name(entities: Entities, kind: type[Entity]) -> Mapping[str, tuple[Target, ...]]:
    """Recall it. There is one for each kind, so that a change to a sheet rereads no page."""
    targets: dict[str, tuple[Target, ...]] = {}
    for target in entities.recall(_targets, kind):
        key = name_key(target.name)
        targets[key] = (*targets.get(key, ()), target)
    return targets


def _targets(entities: Entities, kind: type[Entity]) -> tuple[Target, ...]:
    return tuple(map(Target.of, entities.all(kind)))


def known_names(entities: Entities, but: frozenset[str] = frozenset()) -> frozenset[str]:
    """For `naming_only`. The journal's titles do not count, or a good guess would fill a gap."""
    targets = (each for kind in LINKABLE for each in entities.recall(_targets, kind))
    return frozenset(
        name_key(each.name) for each in targets if not (each.in_journal or each.id in but)
    )


def completions(entities: Entities, typed: str) -> list[Target]:
    """What a half-written link may mean: first the names that start so, and then the others."""
    wanted = folded(name_key(typed))
    by_kind = (entities.recall(by_name, kind) for kind in LINKABLE)
    names = ((folded(key), targets[0]) for each in by_kind for key, targets in each.items())
    fitting = [
        (not name.startswith(wanted), f" {wanted}" not in name, name, target)
        for name, target in names
        if wanted in name and not UNLINKABLE.search(target.name)
    ]
    return [each[-1] for each in sorted(fitting, key=lambda each: each[:-1])]


def linking_to(view: View, thing: Entity) -> tuple[Target, ...]:
    """What holds a link with its name. So a zone also lists what links to a page about it."""
    return view.recall(_linking_to, thing.id, name_key(name_of(thing)))


def _linking_to(view: View, id: str, key: str) -> tuple[Target, ...]:
    found = (x for kind in linking_kinds(view) for x in view.recall(_sources, kind).get(key, ()))
    others = (each for each in found if each.id != id)
    return tuple(sorted(others, key=lambda each: in_natural_order(each.name)))


def linking_kinds(view: View) -> tuple[type[Entity], ...]:
    others = (kind for kind in view.system.kinds if issubclass(kind, RuleTable | HasLinks))
    return (*LINKABLE, *others)


def _sources(entities: Entities, kind: type[Entity]) -> Mapping[str, list[Target]]:
    sources: dict[str, list[Target]] = {}
    for source, links in entities.recall(_links_by_source, kind):
        for key in {name_key(name) for link in links for name in link.names}:
            sources.setdefault(key, []).append(source)
    return sources


def _links_by_source(entities: Entities, kind: type[Entity]) -> list[tuple[Target, list[Link]]]:
    """Each row of a rule table is a source by itself, as an Act is."""
    pairs: list[tuple[Target, list[Link]]] = []
    for thing in entities.all(kind):
        if isinstance(thing, RuleTable):
            pairs += ((Target("row", x.id, x.name, thing.id), [*links_of(x)]) for x in thing.rows)
        else:
            pairs.append((Target.of(thing), [*links_of(thing)]))
    return [(source, links) for source, links in pairs if links]


def links_of(thing: Value) -> Iterator[Link]:
    if isinstance(thing, RandomTable | RuleTable):
        for row in thing.rows:
            yield from links_of(row)
    for text in (vars(thing).get(field, "") for field in linking_fields(type(thing))):
        yield from links_in(text) if "[" in text else ()


def linking_fields(model: type[Value]) -> tuple[str, ...]:
    if issubclass(model, Row | HasLinks):
        return model.linking
    if issubclass(model, Entity):
        return LINKING_FIELDS.get(model.kind, ())
    return ("text",) if model is RandomRow else ()
