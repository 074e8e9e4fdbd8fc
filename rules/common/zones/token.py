"""Tokens on a zone map, and what each can see and hear."""

from typing import Annotated

from rules.boards.zones.plan import Border, Zone
from rules.boards.zones.sight import seen_from
from rules.common.characters.character import Character
from rules.common.tokens import BaseToken
from rules.engine import Entities, Entity, Id, Line, Mark, Ref, View


class Token(BaseToken):
    zone: Annotated[Id, Ref("zone")]
    peeking: Annotated[Id | None, Ref("border")] = None
    alias: Line = ""
    """The GM's view shows its character's alias here. Only older campaigns store one here."""
    npc: Mark[bool] = False
    creature: Mark[bool] = False
    """Whether it is plainly no person. An alias keeps this from players, along with its name."""

    def place_name(self, view: View) -> str:
        return view.get(Zone, self.zone).name


class Sight(Entity):
    """What a seat's characters see now. It is never stored, and one who sees all has none."""

    kind = "sight"

    zones: tuple[Id, ...]
    dark: tuple[Id, ...]
    emergency: tuple[Id, ...]
    """Those on emergency light."""


def can_see(entities: Entities, token: Token) -> bool:
    """The dead see and hear nothing."""
    return token.character not in entities.recall(_the_dead)


def sight_of(entities: Entities, token: Token) -> frozenset[str]:
    """The zones that a token sees: those seen from its own, and the one behind a peeked door."""
    if not can_see(entities, token):
        return frozenset()
    return entities.recall(_sight_from, token.zone, token.peeking)


def sight_from(entities: Entities, zone: str) -> frozenset[str]:
    """The zones that anyone would see who stood in this one."""
    return entities.recall(_sight_from, zone, None)


def watched_by(entities: Entities, token: Token) -> frozenset[str]:
    """The zones whose occupants a token sees. A dark zone shows them only to those inside."""
    if not can_see(entities, token):
        return frozenset()
    return entities.recall(_watched_from, token.zone, token.peeking)


def sees(entities: Entities, watcher: Token, other: Token) -> bool:
    """Whether one token has another in sight, which a hidden one never is.

    This needs the whole map, so pass a world or the GM's view. For a player, look in their view.
    """
    if other.hidden or not can_see(entities, watcher):
        return other.id == watcher.id
    return other.zone in watched_by(entities, watcher) or peeked_at(entities, other) == watcher.zone


def within_earshot(entities: Entities, character: str) -> list[str]:
    """The speaker, and the living in the speaker's zone or in one that is in sight from there."""
    token = Token.of(entities, character)
    zones = entities.recall(_sight_from, token.zone, token.peeking) if token else frozenset()
    near = (each for each in entities.all(Token) if each.zone in zones)
    return [each.character for each in near if each == token or can_see(entities, each)]


def peeked_at(entities: Entities, token: Token) -> str | None:
    door = entities.find(Border, token.peeking) if token.peeking else None
    return door.beyond(token.zone) if door else None


def is_in_sight(view: View, zone: str) -> bool:
    return view.seat.sees_all or any(zone in sight.zones for sight in view.all(Sight))


def _sight_from(entities: Entities, zone: str, peeking: str | None) -> frozenset[str]:
    door = entities.find(Border, peeking)
    seen = seen_from(entities, zone) | ({door.beyond(zone)} if door else set())
    return frozenset(id for id in seen if id == zone or not entities.get(Zone, id).veiled)


def _watched_from(entities: Entities, zone: str, peeking: str | None) -> frozenset[str]:
    seen = entities.recall(_sight_from, zone, peeking)
    return frozenset(id for id in seen if id == zone or not entities.get(Zone, id).dark)


def _the_dead(entities: Entities) -> frozenset[str]:
    return frozenset(each.id for each in entities.all(Character) if each.is_dead)
