"""Lenses for the map: a seat sees what its characters see now, and what they remember."""

from collections.abc import Iterable, Iterator

from rules.boards.zones.plan import Border, Map, Zone
from rules.common.characters.character import Character
from rules.common.zones.memory import Glimpse, memories_of
from rules.common.zones.token import Token, sees, sight_of, token_of
from rules.engine.seat import Seat
from rules.engine.world import World


def shown_maps(world: World, seat: Seat) -> Iterable[Map]:
    if seat.sees_all:
        return world.all(Map)
    known = {world.get(Zone, zone).map for zone in world.recall(known_zones, seat)}
    return (world.get(Map, id).showing(("name",)) for id in known)


def shown_zones(world: World, seat: Seat) -> Iterable[Zone]:
    if seat.sees_all:
        return world.all(Zone)
    seen = world.recall(zones_in_sight, seat)
    return (
        world.get(Zone, id).showing(
            ("map", "name", "outline", "centre", "text"), in_sight=id in seen
        )
        for id in world.recall(known_zones, seat)
    )


def shown_borders(world: World, seat: Seat) -> Iterator[Border]:
    """Borders as last seen.

    An unexplored side is given as the border's own id, and a wall is left out until both sides
    are known, so that nothing tells what lies beyond.
    """
    if seat.sees_all:
        yield from world.all(Border)
        return
    known = world.recall(known_zones, seat)
    for glimpse in _latest_glimpses(world, seat):
        border = world.find(Border, glimpse.border)
        if border and (glimpse.type != "wall" or known.issuperset(border.zones)):
            sides = [zone for zone in border.zones if zone in known]
            yield border.showing(
                ("line",),
                zones=(*sides, border.id)[:2],
                type=glimpse.type,
                propped=glimpse.propped,
                locked=glimpse.locked,
            )


def shown_tokens(world: World, seat: Seat) -> Iterator[Token]:
    for token in world.all(Token):
        if seat.sees_all or is_seen(world, token, seat):
            yield world.recall(_shown_token, token.id, seat)


def is_seen(world: World, token: Token, seat: Seat) -> bool:
    return any(sees(world, watcher, token) for watcher in _watchers(world, seat))


def zones_in_sight(world: World, seat: Seat) -> frozenset[str]:
    return frozenset().union(*(sight_of(world, token) for token in _watchers(world, seat)))


def known_zones(world: World, seat: Seat) -> frozenset[str]:
    eyes = world.recall(_eyes, seat)
    return frozenset(memory.zone for each in eyes for memory in memories_of(world, each))


def _eyes(world: World, seat: Seat) -> tuple[str, ...]:
    """The characters through whom a seat sees. Spectators see through every player's."""
    players = (each.id for each in world.all(Seat) if each.role == "player")
    seats = set(players) if seat.is_spectator else {seat.id}
    return tuple(character.id for character in world.all(Character) if character.seat in seats)


def _watchers(world: World, seat: Seat) -> list[Token]:
    return [token for each in world.recall(_eyes, seat) if (token := token_of(world, each))]


def _latest_glimpses(world: World, seat: Seat) -> Iterable[Glimpse]:
    latest: dict[str, Glimpse] = {}
    for character in world.recall(_eyes, seat):
        for memory in memories_of(world, character):
            for glimpse in memory.borders:
                if latest.setdefault(glimpse.border, glimpse).revision < glimpse.revision:
                    latest[glimpse.border] = glimpse
    return latest.values()


def _shown_token(world: World, id: str, seat: Seat) -> Token:
    token = world.get(Token, id)
    character = world.get(Character, token.character)
    marks = {
        "name": character.name,
        "colour": character.colour,
        "npc": character.npc,
        "mine": character.seat == seat.id,
    }
    if seat.sees_all:
        return token.showing_all(**marks)
    # Someone peeking out of an unexplored zone is seen at the door, which stands for that zone.
    zone = token.zone if token.zone in world.recall(known_zones, seat) else token.peeking
    fields = ("peeking",) if character.npc else ("peeking", "character")
    return token.showing(fields, zone=zone, **marks)
