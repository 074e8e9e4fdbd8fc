"""Whom a seat can name as a target.

A player never sees the sheet of one of the GM's characters. They get a contact: as much as can be
told by looking, for as long as it is in sight or, with no map, in the fight or the scene.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from rules.common.contacts import BaseContact, character_behind, contact_id
from rules.common.stage.likenesses import likeness_of
from rules.common.stage.scenes import cast_of
from rules.common.zones.aliases import known_as
from rules.common.zones.fog import shown_tokens
from rules.common.zones.meeting import meet
from rules.common.zones.token import Token
from rules.engine import (
    GALLERY,
    Comparison,
    Entities,
    Id,
    Likeness,
    NotFound,
    Play,
    Refusal,
    Reveal,
    Seat,
    View,
    World,
    as_a_stranger,
)
from rules.stress.scene.combatant import Combatant
from rules.stress.sheet import Sheet
from rules.stress.stats.skills import Band, Size


class Contact(BaseContact):
    npc: bool
    size: Size
    helpless: bool
    on_map: bool
    distance: Band
    """How far off it is when there is no map to say."""
    character: Id | None
    """Its sheet, if this seat can see that."""


def shown_contacts(world: World, seat: Seat) -> Iterator[Contact]:
    noticed = () if seat.sees_all else world.recall(_noticed, seat)
    for contact in world.recall(_contacts, seat.sees_all):
        if seat.sees_all or contact.id in noticed:
            yield contact
        elif not contact.npc:
            yield contact.but(token=None)


def shown_combatants(world: World, seat: Seat) -> Iterator[Combatant]:
    fighters = world.all(Combatant)
    known = {each.id: each for each in shown_contacts(world, seat)} if fighters else {}
    for fighter in fighters:
        if contact := known.get(contact_id(fighter.character)):
            marks = {"contact": contact.id, "name": contact.name}
            if seat.sees_all:
                yield fighter.showing_all(**marks)
            else:
                spent = () if contact.npc else ("character", "slow", "fast", "stalled", "cover_due")
                yield fighter.showing(("cards", "played", *spent), **marks)


def describe(views: Comparison, shown: Contact) -> Iterable[Reveal]:
    return as_a_stranger(views, shown) if shown.npc else ()


def contact(view: View, id: str) -> Contact:
    """Takes a contact's id, or that of a character or token which the seat can see."""
    if sheet := view.find(Sheet, id):
        id = contact_id(sheet.id)
    for each in view.all(Contact):
        if id in (each.id, each.token):
            return each
    raise NotFound("There is nobody like that here.")


def other_contact(view: View, sheet: Sheet, id: str) -> Contact:
    target = contact(view, id)
    if target.character == sheet.id:
        raise Refusal(f"{sheet.name} cannot do that to themselves.")
    return target


def sheet_behind(entities: Entities, contact: str) -> Sheet:
    """The sheet that a contact stands for. Ask a world, or the GM's view."""
    return entities.get(Sheet, character_behind(entities, contact))


def sheet_of(play: Play, target: str) -> Sheet:
    """The sheet of a command's target, which its sender may know only as a contact."""
    return sheet_behind(play.world, contact(play.view(play.seat), target).id)


def meet_contacts(play: Play) -> None:
    meet(play, [sheet_behind(play.world, each.id) for each in play.view(GALLERY).all(Contact)])


def _contacts(world: World, by_true_name: bool) -> tuple[Contact, ...]:
    tokens = world.recall(_token_ids)
    distances = {each.character: each.distance for each in world.all(Combatant)}
    return tuple(
        _contact(
            sheet,
            name=sheet.name if by_true_name else known_as(world, sheet),
            character=sheet.id if by_true_name or not sheet.npc else None,
            token=tokens.get(sheet.id),
            distance=distances.get(sheet.id, "medium"),
            likeness=likeness_of(world, sheet) if sheet.npc else None,
        )
        for sheet in world.all(Sheet)
    )


@lru_cache(maxsize=2_048)
def _contact(
    sheet: Sheet,
    name: str,
    character: str | None,
    token: str | None,
    distance: Band,
    likeness: Likeness | None,
) -> Contact:
    return Contact(
        id=contact_id(sheet.id),
        name=name,
        character=character,
        npc=sheet.npc,
        size=sheet.size,
        helpless=bool(sheet.why_helpless),
        dead=sheet.dead,
        on_map=token is not None,
        token=token,
        distance=distance,
        likeness=likeness,
    )


def _token_ids(world: World) -> dict[str, str]:
    return {token.character: token.id for token in world.all(Token)}


def _noticed(world: World, seat: Seat) -> frozenset[str]:
    tokens = world.seen_through(shown_tokens, seat)
    seen = {world.get(Token, each.id).character for each in tokens}
    placed = world.recall(_token_ids)
    fighting = (each.character for each in world.all(Combatant) if not each.lurking)
    off_the_map = (each for each in (*fighting, *cast_of(world)) if each not in placed)
    return frozenset(map(contact_id, seen.union(off_the_map)))
