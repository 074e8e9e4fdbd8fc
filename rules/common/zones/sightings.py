"""Telling each seat as much of what happens on the map as its characters saw."""

from itertools import groupby, pairwise

from rules.boards.zones.plan import Border, SightRule, Zone, ways_of
from rules.common.wording import listed
from rules.common.zones.meeting import meet_those_in_sight
from rules.common.zones.options import MapOptions
from rules.common.zones.token import Token
from rules.engine import (
    Play,
    Seat,
    View,
    World,
    consequence,
    view_of,
)


def tell_of_move(play: Play, token: Token, *passed: World) -> None:
    """Tell each seat what it saw of a move. `passed` holds the world after each earlier step."""
    meet_those_in_sight(play)
    worlds = (play.before, *passed, play.world)

    def sentence_for(seat: Seat) -> str:
        name, trail = "", []
        for world in worlds:
            view = view_of(play.system, world, seat)
            seen = view.find(Token, token.id)
            zone = view.find(Zone, seen.zone) if seen else None
            name = seen.name if seen else name
            trail.append(zone.name if zone else "")
        return f"{name} {_in_words(trail)}." if any(trail) else ""

    hearing = [seat for seat in play.viewpoints() if _saw_a_door_open(play, seat, token, worlds)]
    play.tell_each(lambda seat: sentence_for(seat) if seat in hearing else "", sound="door")
    play.tell_each(lambda seat: "" if seat in hearing else sentence_for(seat))


def _saw_a_door_open(play: Play, seat: Seat, token: Token, worlds: tuple[World, ...]) -> bool:
    """Only if it saw both ends of a step and knows no other way, so that a sound adds nothing."""
    views = (view_of(play.system, world, seat) for world in worlds)
    for before, after in pairwise(views):
        was, now = before.find(Token, token.id), after.find(Token, token.id)
        if was and now and was.zone and now.zone:
            ways = [way for way in ways_of(after, was.zone) if way.beyond(was.zone) == now.zone]
            if ways and all(isinstance(x, Border) and x.is_door and not x.propped for x in ways):
                return True
    return False


def _in_words(trail: list[str]) -> str:
    """`trail` holds the name of the zone where the token was seen at each step, or "" if unseen."""
    origin, *between, goal = trail
    if goal:
        return f"goes from {origin} to {goal}" if origin else f"enters {goal}"
    crossed = listed([zone for zone, _ in groupby(between) if zone])
    if origin:
        return f"leaves {origin} by way of {crossed}" if crossed else f"leaves {origin}"
    return f"passes through {crossed}"


@consequence
def announce_sightings(play: Play) -> None:
    """Say so when one of the GM's characters comes into sight without having moved."""
    if play.has_changed(Token, Border, Zone, SightRule, MapOptions):
        meet_those_in_sight(play)
        play.tell_each(lambda seat: _sightings(play, seat), tone="harm")


def _sightings(play: Play, seat: Seat) -> str:
    if seat.sees_all:
        return ""
    before, after = play.view_before(seat), play.view(seat)
    return " ".join(
        f"{token.name} is {whereabouts(after, token)}."
        for token in after.all(Token)
        if token.npc and before.find(Token, token.id) is None and not _moved(play, token)
    )


def _moved(play: Play, token: Token) -> bool:
    old, new = play.before.find(Token, token.id), play.get(Token, token.id)
    return old is None or (old.zone, old.peeking) != (new.zone, new.peeking)


def whereabouts(view: View, token: Token) -> str:
    zone = view.find(Zone, token.zone)
    return f"in {zone.name}" if zone else "behind a door"
