"""A token is where a character stands, and so what they see."""

from collections.abc import Mapping
from typing import Annotated

from rules.boards.zones.plan import Border
from rules.boards.zones.sight import seen_from
from rules.engine.entity import Entity, Mark, Ref
from rules.engine.refusals import NotAllowed
from rules.engine.shelves import Shelves
from rules.engine.values import Id, Line
from rules.engine.view import View


class Token(Entity):
    kind = "token"

    character: Annotated[Id, Ref("character")]
    zone: Annotated[Id, Ref("zone")]
    peeking: Annotated[Id | None, Ref("border")] = None
    alias: Line = ""
    """What players know it as, in place of its character's name."""

    name: Mark[str] = ""
    colour: Mark[str] = ""
    npc: Mark[bool] = False
    mine: Mark[bool] = False


def token_of(shelves: Shelves, character: str) -> Token | None:
    return shelves.recall(_token_of, character)


def sight_of(shelves: Shelves, token: Token) -> frozenset[str]:
    """The zones that a token sees: those seen from its own, and the one behind a peeked door."""
    seen = seen_from(shelves, token.zone)
    door = shelves.find(Border, token.peeking)
    return seen | {door.beyond(token.zone)} if door else seen


def sees(shelves: Shelves, watcher: Token, other: Token) -> bool:
    """Whether one token has a line of sight to another."""
    door = shelves.find(Border, other.peeking)
    at_the_door = door is not None and door.beyond(other.zone) == watcher.zone
    return at_the_door or other.zone in sight_of(shelves, watcher)


def controlled_token(view: View, id: str) -> Token:
    token = view.get(Token, id)
    if not (token.mine or view.seat.is_gm):
        raise NotAllowed(f"You do not play {token.name}.")
    return token


def _token_of(shelves: Shelves, character: str) -> Token | None:
    return shelves.recall(_by_character).get(character)


def _by_character(shelves: Shelves) -> Mapping[str, Token]:
    return {token.character: token for token in shelves.all(Token) if token.shows("character")}
