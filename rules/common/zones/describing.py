"""How a reveal warning words what a seat would learn from a change to its map."""

from collections.abc import Iterator, Mapping

from rules.boards.zones.plan import Border, Link, Way, Zone, zones_on
from rules.boards.zones.shapes import overlap
from rules.common.pictures import Picture
from rules.common.zones.token import Token
from rules.engine import (
    Comparison,
    Describer,
    Entity,
    Reveal,
    as_a_stranger,
    as_nothing,
    newly_shown,
)


def _zone(views: Comparison, shown: Zone) -> Iterator[Reveal]:
    for true in _ground_under(views, shown):
        old = views.before.find(Zone, true.id)
        if old is None or (shown.explored and not old.explored):
            yield Reveal(true.name, secret=true.veiled)


def _ground_under(views: Comparison, shown: Zone) -> list[Zone]:
    """The zones that stood where this one does now, since it may have been split or merged."""
    true = views.truth.find(Zone, shown.id)
    if true and true.outline == shown.outline:
        return [true]
    zones = zones_on(views.truth, shown.map)
    return [zone for zone in zones if zone is true or overlap(zone.outline, shown.outline)]


def _way(views: Comparison, shown: Way) -> Iterator[Reveal]:
    true = views.truth.find(type(shown), shown.id)
    if true and true.secret and views.before.find(type(shown), shown.id) is None:
        zone = views.after.get(Zone, shown.zones[0])
        yield Reveal(f"a secret {true.type} in {zone.name}", secret=True)


def _token(views: Comparison, shown: Token) -> Iterator[Reveal]:
    """Seeing another member of the party needs no warning, unless they were hidden."""
    true = views.truth.find(Token, shown.id)
    if shown.npc or (true and true.hidden):
        yield from as_a_stranger(views, shown)
    else:
        yield from (reveal for reveal in newly_shown(views, shown) if reveal.secret)


DESCRIBERS: Mapping[type[Entity], Describer] = {
    Zone: _zone,
    Border: _way,
    Link: _way,
    Token: _token,
    Picture: as_nothing,
}
