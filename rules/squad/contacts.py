"""Aliens and civilians as the squad knows them, and naming them only to those who see them."""

from collections.abc import Callable, Iterator, Sequence

from rules.common.zones.aliases import known_as
from rules.common.zones.fog import shown_tokens
from rules.common.zones.token import Token, sees
from rules.common.zones.witness import contact_id
from rules.engine import EVERYONE, Audience, Entity, Id, Play, Seat, Tone, View, World
from rules.squad.characters.alien_action import AlienAction
from rules.squad.sheet import Sheet, cast, soldiers

UNSEEN = "something unseen"


class Contact(Entity):
    """What a move is aimed at. It is never stored: each view has one for each NPC in sight."""

    kind = "contact"

    name: str
    civilian: bool
    dead: bool
    in_sight_of: tuple[Id, ...]
    """Of the soldiers whom this seat acts for, those who can see it."""
    in_reach_of: tuple[Id, ...]


def behind(world: World, contact: str | None) -> Sheet | None:
    return next((npc for npc in cast(world) if contact_id(npc.id) == contact), None)


def shown_contacts(world: World, seat: Seat) -> Iterator[Contact]:
    own = [each for each in soldiers(world) if seat.is_gm or each.seat == seat.id]
    tokens = {token.id for token in shown_tokens(world, seat)}
    for npc in cast(world):
        token = Token.of(world, npc.id)
        watchers = [soldier for soldier in own if in_sight(world, soldier, npc)]
        if seat.sees_all or watchers or (token.id in tokens if token else npc.in_scene):
            yield Contact(
                id=contact_id(npc.id),
                name=npc.name if seat.sees_all else known_as(world, npc),
                civilian=npc.civilian,
                dead=npc.is_dead,
                in_sight_of=tuple(each.id for each in watchers),
                in_reach_of=tuple(each.id for each in watchers if _in_reach(world, each, npc)),
            )


def in_sight(world: World, soldier: Sheet, npc: Sheet) -> bool:
    action = _action_of(world, npc)
    if action and soldier.id in action.exposed_to:
        return True
    own, other = Token.of(world, soldier.id), Token.of(world, npc.id)
    if other is None:
        return npc.in_scene
    return own is not None and sees(world, own, other)


def contacts_of(view: View, soldier: Sheet) -> list[Contact]:
    """The living whom a soldier can see: aliens before civilians, and the nearest first."""
    seen = (each for each in view.all(Contact) if soldier.id in each.in_sight_of and not each.dead)
    return sorted(seen, key=lambda c: (c.civilian, soldier.id not in c.in_reach_of, c.name))


def name_for(world: World, soldier: Sheet, other: Sheet) -> str:
    """What one soldier would call someone, for a question put to that soldier's player."""
    return known_as(world, other) if not other.npc or in_sight(world, soldier, other) else UNSEEN


def as_shown(world: World, seat: Seat, character: str | None) -> Contact | None:
    """The contact for a character, for the lens of something that refers to one."""
    return world.recall(_shown_by_id, seat).get(contact_id(character)) if character else None


def _shown_by_id(world: World, seat: Seat) -> dict[str, Contact]:
    return {contact.id: contact for contact in shown_contacts(world, seat)}


def onlookers(play: Play, sheet: Sheet) -> Audience:
    if not sheet.npc:
        return EVERYONE
    return Audience.of(seat for seat in play.viewpoints() if _name(play.view(seat), sheet))


def tell_of(
    play: Play, people: Sequence[Sheet], sentence: Callable[..., str], tone: Tone = "plain"
) -> None:
    """Tell a sentence made from these people's names, to each seat that knows of any of them."""
    if not any(each.npc for each in people):
        play.tell(sentence(*(each.name for each in people)), tone=tone)
        return

    def sentence_for(seat: Seat) -> str:
        names = [_name(play.view(seat), each) for each in people]
        return opening(sentence(*(name or UNSEEN for name in names))) if any(names) else ""

    play.tell_each(sentence_for, tone=tone)


def opening(sentence: str) -> str:
    """Names keep their own case at the start of a sentence, but the lack of one takes a capital."""
    return sentence[0].upper() + sentence[1:] if sentence.startswith(UNSEEN) else sentence


def _name(view: View, sheet: Sheet) -> str | None:
    if not sheet.npc:
        return sheet.name
    contact = view.find(Contact, contact_id(sheet.id))
    return contact.name if contact else None


def _action_of(world: World, npc: Sheet) -> AlienAction | None:
    return next((action for action in world.all(AlienAction) if action.alien == npc.id), None)


def _in_reach(world: World, soldier: Sheet, npc: Sheet) -> bool:
    """In the same zone, or coming at a watcher. Off the map, the table is the judge of it."""
    own, other = Token.of(world, soldier.id), Token.of(world, npc.id)
    if own is None or other is None or own.zone == other.zone:
        return True
    action = _action_of(world, npc)
    return action is not None and soldier.id in action.exposed_to and action.to == own.zone
