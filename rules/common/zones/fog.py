"""Lenses for the map: a seat sees what its characters see now, and what they remember.

What is remembered never depends on where tokens stand, so a move on a large map costs no more
than one on a small map.
"""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from rules.boards.map import Map
from rules.boards.zones.plan import Between, Border, Link, Zone
from rules.common.characters.character import Badge, Character
from rules.common.pictures import Picture
from rules.common.zones.aliases import alias_of
from rules.common.zones.memory import Glimpse, memories_of
from rules.common.zones.options import map_options
from rules.common.zones.token import Sight, Token, can_see, peeked_at, sight_of, watched_by
from rules.engine import Seat, World, shared

ON_A_PLAN = ("map", "name", "outline", "centre", "markers")
EXPLORED = (*ON_A_PLAN, "room", "text", "cluttered", "cramped")


def shown_maps(world: World, seat: Seat) -> Iterable[Map]:
    if seat.sees_all:
        return world.all(Map)
    return (world.get(Map, id).showing(("name",)) for id in _known_maps(world, seat))


def shown_pictures(world: World, seat: Seat) -> Iterable[Picture]:
    """A player learns only that there is a picture, and fetches it one explored zone at a time."""
    maps = () if seat.sees_all else _known_maps(world, seat)
    for picture in world.all(Picture):
        if seat.sees_all:
            yield picture.showing_all(stamp=picture.fingerprint)
        elif picture.map in maps:
            yield picture.showing(("map",), stamp=picture.fingerprint)


def shown_zones(world: World, seat: Seat) -> Iterable[Zone]:
    if seat.sees_all:
        return world.all(Zone)
    known = world.recall(known_zones, seat)
    return (_shown_zone(world.get(Zone, id), explored) for id, explored in known.items())


def shown_borders(world: World, seat: Seat) -> Iterator[Border]:
    """Borders as last seen. Walls are left out, and so a secret door leaves no trace."""
    if seat.sees_all:
        yield from world.all(Border)
        return
    known = world.recall(known_zones, seat)
    for glimpse in _latest_glimpses(world, seat):
        border = world.find(Border, glimpse.border) if glimpse.type != "wall" else None
        if not border or not any(zone in known for zone in border.zones):
            continue
        if line := glimpse.line_in(border.edge):
            state = {"type": glimpse.type, "propped": glimpse.propped, "locked": glimpse.locked}
            yield shared(border.showing((), zones=_sides(border, known), line=line, **state))


def shown_links(world: World, seat: Seat) -> Iterable[Link]:
    if seat.sees_all:
        return world.all(Link)
    known = world.recall(known_zones, seat)
    return (
        link.showing(("type",), zones=_sides(link, known))
        for link in world.all(Link)
        if not link.secret and any(zone in known for zone in link.zones)
    )


def shown_sight(world: World, seat: Seat) -> Iterator[Sight]:
    if not seat.sees_all and (watchers := world.recall(_watchers, seat)):
        zones = sorted(frozenset().union(*(sight_of(world, token) for token in watchers)))
        lights = {id: world.get(Zone, id).lights for id in zones}
        yield Sight(
            id="sight",
            zones=tuple(zones),
            dark=tuple(id for id in zones if lights[id] == "off"),
            emergency=tuple(id for id in zones if lights[id] == "emergency"),
        )


def shown_tokens(world: World, seat: Seat) -> Iterator[Token]:
    copies = world.recall(_token_copies)
    if seat.sees_all:
        yield from (
            each.whole.showing_all(mine=True) if each.player == seat.id else each.whole
            for each in copies
        )
        return
    watchers = world.recall(_watchers, seat)
    watched = frozenset().union(*(watched_by(world, watcher) for watcher in watchers))
    occupied = {watcher.zone for watcher in watchers if can_see(world, watcher)}
    for token, player, _, own, public in copies:
        if player == seat.id:
            # A body can be carried to where its player has never been.
            if can_see(world, token) or token.zone in world.recall(known_zones, seat):
                yield own
        elif token.hidden:
            continue
        elif token.zone in watched:
            yield public
        elif token.peeking and peeked_at(world, token) in occupied:
            # Someone peeking out of an unexplored zone is seen at the door, which stands for it.
            is_known = token.zone in world.recall(known_zones, seat)
            yield public if is_known else public.showing_all(zone=token.peeking)


def known_zones(world: World, seat: Seat) -> Mapping[str, bool]:
    """Each zone that a seat knows, with whether it was explored or only read off a plan."""
    known: dict[str, bool] = {}
    for character in world.recall(_characters_seen_through, seat):
        for memory in memories_of(world, character):
            known[memory.zone] = known.get(memory.zone, False) or not memory.from_plan
    return known


def _known_maps(world: World, seat: Seat) -> set[str]:
    return {world.get(Zone, zone).map for zone in world.recall(known_zones, seat)}


def _sides(way: Between, known: Mapping[str, bool]) -> tuple[str, ...]:
    """The two zones of a border or link, with its own id in place of one that is unexplored."""
    return (*(zone for zone in sorted(way.zones) if zone in known), way.id)[:2]


def _characters_seen_through(world: World, seat: Seat) -> tuple[str, ...]:
    """The characters through whom a seat sees. Spectators see through every player's."""
    players = {each.id for each in world.all(Seat) if each.role == "player"}
    seats = players if seat.is_spectator or map_options(world).shared_sight else {seat.id}
    return tuple(character.id for character in world.all(Character) if character.seat in seats)


def _watchers(world: World, seat: Seat) -> tuple[Token, ...]:
    characters = world.recall(_characters_seen_through, seat)
    return tuple([token for token in world.all(Token) if token.character in characters])


def _latest_glimpses(world: World, seat: Seat) -> Iterable[Glimpse]:
    latest: dict[str, Glimpse] = {}
    for character in world.recall(_characters_seen_through, seat):
        for memory in memories_of(world, character):
            for glimpse in memory.borders:
                if latest.setdefault(glimpse.border, glimpse).revision < glimpse.revision:
                    latest[glimpse.border] = glimpse
    return latest.values()


@lru_cache(maxsize=8192)
def _shown_zone(zone: Zone, explored: bool) -> Zone:
    return zone.showing(EXPLORED if explored else ON_A_PLAN, explored=explored)


class Appearance(NamedTuple):
    """What a token takes from its character."""

    seat: str | None
    name: str
    colour: str
    portrait: str | None
    badges: tuple[Badge, ...]
    npc: bool
    creature: bool
    alias: str


class TokenCopies(NamedTuple):
    """A token as each kind of seat is shown it. Seats share these copies, and so their panels."""

    token: Token
    player: str | None
    whole: Token
    own: Token
    public: Token


def _token_copies(world: World) -> tuple[TokenCopies, ...]:
    by_character = world.recall(_appearances)
    return tuple([_copies_of(token, by_character[token.character]) for token in world.all(Token)])


def _appearances(world: World) -> Mapping[str, Appearance]:
    return {
        each.id: _appearance_of(each, alias_of(world, each.id)) for each in world.all(Character)
    }


@lru_cache(maxsize=2048)
def _appearance_of(who: Character, alias: str) -> Appearance:
    return Appearance(
        who.seat, who.name, who.colour, who.portrait, who.badges, who.npc, who.is_creature, alias
    )


@lru_cache(maxsize=4096)
def _copies_of(token: Token, looks: Appearance) -> TokenCopies:
    marks = looks._asdict()
    del marks["seat"], marks["alias"]
    fields = ("zone", "peeking") if looks.npc else ("zone", "peeking", "character")
    portrait = None if looks.creature else looks.portrait
    disguise = {"name": looks.alias, "creature": False, "portrait": portrait} if looks.alias else {}
    return TokenCopies(
        token,
        looks.seat,
        whole=token.showing_all(alias=looks.alias, **marks),
        own=token.showing((*fields, "hidden"), mine=True, **marks),
        public=token.showing(fields, mine=False, **{**marks, **disguise}),
    )
