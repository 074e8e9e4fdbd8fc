"""Telling each seat as much of what happens on the map as its characters saw."""

from rules.boards.zones.plan import Border, Zone
from rules.common.characters.character import Character
from rules.common.zones.token import Token, token_of
from rules.engine.events import ALL_SEEING, EVERYONE, Audience
from rules.engine.play import Play
from rules.engine.seat import Seat
from rules.engine.shelves import Shelves
from rules.engine.view import View


def witnesses(play: Play, character: Character) -> Audience:
    """Who learns what a character does: everyone, or for one of the GM's own, those who see it."""
    if not character.npc:
        return EVERYONE
    token = token_of(play.world, character.id)
    return play.those_who_see(token) if token else ALL_SEEING


def known_as(shelves: Shelves, character: Character) -> str:
    """The name to use in anything that players may read."""
    token = token_of(shelves, character.id)
    return token.alias if token and token.shows("alias") and token.alias else character.name


def tell_of_move(play: Play, token: Token) -> None:
    def sentence_for(seat: Seat) -> str:
        before, after = play.view_before(seat), play.view(seat)
        left, arrived = before.find(Token, token.id), after.find(Token, token.id)
        origin = left and before.find(Zone, left.zone)
        goal = arrived and after.find(Zone, arrived.zone)
        if arrived and goal:
            way = f"goes from {origin.name} to" if origin else "enters"
            return f"{arrived.name} {way} {goal.name}."
        return f"{left.name} leaves {origin.name}." if left and origin else ""

    play.tell_each(sentence_for)


def announce_sightings(play: Play) -> None:
    """Say so when one of the GM's characters comes into sight without having moved."""
    stirred = any(isinstance(change.entity, Token | Border) for change in play.changes)
    if stirred and not play.amended:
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
    return play.before.find(Token, token.id) != play.world.find(Token, token.id)


def whereabouts(view: View, token: Token) -> str:
    zone = view.find(Zone, token.zone)
    return f"in {zone.name}" if zone else "behind a door"
