"""Aliens and civilians as the squad knows them."""

from collections.abc import Iterator

from rules.common.contacts import BaseContact, character_behind, contact_id
from rules.common.stage.likenesses import likeness_of
from rules.common.zones.aliases import known_as
from rules.common.zones.fog import shown_tokens
from rules.common.zones.token import Token, sees
from rules.engine import Id, Seat, View, World
from rules.squad.characters.alien_action import action_of
from rules.squad.characters.cast import is_in_scene
from rules.squad.sheet import UNSEEN, Sheet, npcs, soldiers


class Contact(BaseContact):
    civilian: bool
    in_sight_of: tuple[Id, ...]
    """Of the soldiers whom this seat acts for, those who can see it."""
    in_reach_of: tuple[Id, ...]


def shown_contacts(world: World, seat: Seat) -> Iterator[Contact]:
    own = [each for each in soldiers(world) if seat.is_gm or each.seat == seat.id]
    tokens = {token.id for token in shown_tokens(world, seat)}
    for npc in npcs(world):
        token = Token.of(world, npc.id)
        watchers = [soldier for soldier in own if in_sight(world, soldier, npc)]
        seen_token = token.id if token and token.id in tokens else None
        if seat.sees_all or watchers or (seen_token if token else is_in_scene(world, npc)):
            yield Contact(
                id=contact_id(npc.id),
                name=npc.name if seat.sees_all else known_as(world, npc),
                civilian=npc.civilian,
                dead=npc.is_dead,
                token=seen_token,
                likeness=likeness_of(world, npc),
                in_sight_of=tuple(each.id for each in watchers),
                in_reach_of=tuple(each.id for each in watchers if _in_reach(world, each, npc)),
            )


def npc_for(world: World, contact: str | None) -> Sheet | None:
    return world.find(Sheet, character_behind(world, contact))


def in_sight(world: World, soldier: Sheet, npc: Sheet) -> bool:
    action = action_of(world, npc)
    if action and soldier.id in action.exposed_to:
        return True
    own, other = Token.of(world, soldier.id), Token.of(world, npc.id)
    if other is None:
        return is_in_scene(world, npc)
    return own is not None and sees(world, own, other)


def contacts_of(view: View, soldier: Sheet) -> list[Contact]:
    """The living contacts that a soldier can see: aliens before civilians, the nearest first."""
    seen = (each for each in view.all(Contact) if soldier.id in each.in_sight_of and not each.dead)
    return sorted(seen, key=lambda c: (c.civilian, soldier.id not in c.in_reach_of, c.name))


def name_for(world: World, soldier: Sheet, other: Sheet) -> str:
    """What one soldier would call someone, for a question put to that soldier's player."""
    return known_as(world, other) if not other.npc or in_sight(world, soldier, other) else UNSEEN


def shown_contact(world: World, seat: Seat, character: str | None) -> Contact | None:
    """The contact that a seat is shown for a character, for use in other lenses."""
    if character is None:
        return None
    shown = world.seen_through(shown_contacts, seat)
    return next((each for each in shown if each.id == contact_id(character)), None)


def _in_reach(world: World, soldier: Sheet, npc: Sheet) -> bool:
    """Whether it is in the same zone, or moving into it. Off the map, the players decide."""
    own, other = Token.of(world, soldier.id), Token.of(world, npc.id)
    if own is None or other is None or own.zone == other.zone:
        return True
    action = action_of(world, npc)
    return action is not None and soldier.id in action.exposed_to and action.to == own.zone
