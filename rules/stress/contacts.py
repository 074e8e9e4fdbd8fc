"""Who a seat can name as a target, and who is told what someone does.

A player never sees the sheet of one of the GM's characters. They get a contact: as much as can be
told by looking, for as long as it is in sight or, with no map, in the fight.
"""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from rules.boards.zones.paths import range_between
from rules.boards.zones.plan import Zone
from rules.common.zones.fog import shown_tokens
from rules.common.zones.token import Sight, Token, sees, token_of
from rules.common.zones.witness import known_as
from rules.engine.entity import Entity, Mark, Ref
from rules.engine.events import EVERYONE, Audience, Tone
from rules.engine.play import Play
from rules.engine.refusals import NotFound, Refusal
from rules.engine.seat import Seat
from rules.engine.shelves import Shelves
from rules.engine.values import Id
from rules.engine.view import View
from rules.engine.world import World
from rules.stress.sheet import Sheet
from rules.stress.skills import Band, Size

PREFIX = "at-"

Card = Annotated[int, Field(ge=1, le=10)]


class Contact(Entity):
    """Never stored."""

    kind = "contact"

    name: str
    npc: bool
    size: Size
    helpless: bool
    dead: bool
    token: Id | None
    """Its token, if it is on a map."""
    distance: Band
    """How far off it is when there is no map to say."""

    @property
    def character(self) -> str:
        return self.id.removeprefix(PREFIX)


class Bearings(Entity):
    """Whom one character has in their sights, and has closed with. Never stored."""

    kind = "bearings"

    sees: tuple[Id, ...]
    engaged: tuple[Id, ...]


class Combatant(Entity):
    """Someone in the fight: their cards, and what they have done this Round."""

    kind = "combatant"

    character: Annotated[Id, Ref("character")]
    cards: Annotated[tuple[Card, ...], Field(min_length=1, max_length=5)]
    played: tuple[int, ...] = ()
    slow: int = Field(default=0, ge=0, title="Slow actions used")
    fast: int = Field(default=0, ge=0, title="Fast actions used")
    stalled: bool = False
    """Whether next Round's slow action is already lost."""
    distance: Band = Field(default="medium", title="With no map, its range from the party")
    lurking: bool = Field(default=False, title="With no map, players have yet to notice it")
    contact: Mark[str] = ""
    name: Mark[str] = ""


def shown_contacts(world: World, seat: Seat) -> Iterator[Contact]:
    noticed = () if seat.sees_all else world.recall(_noticed, seat)
    for contact in world.recall(_contacts, seat.sees_all):
        if seat.sees_all or not contact.npc or contact.character in noticed:
            yield contact


def shown_bearings(world: World, seat: Seat) -> Iterator[Bearings]:
    """The GM's are worked out when asked for, since the GM has every character."""
    for character in world.recall(_played_by, seat.id):
        known = tuple(each.character for each in shown_contacts(world, seat))
        yield bearings_of(world, character, known)


def shown_combatants(world: World, seat: Seat) -> Iterator[Combatant]:
    fighters = world.all(Combatant)
    known = {each.character: each for each in shown_contacts(world, seat)} if fighters else {}
    for fighter in fighters:
        if contact := known.get(fighter.character):
            marks = {"contact": contact.id, "name": contact.name}
            if seat.sees_all:
                yield fighter.showing_all(**marks)
            else:
                spent = () if contact.npc else ("character", "slow", "fast", "stalled")
                yield fighter.showing(("cards", "played", *spent), **marks)


def bearings_of(shelves: Shelves, character: str, others: tuple[str, ...]) -> Bearings:
    own, sheet = token_of(shelves, character), shelves.get(Sheet, character)
    seen, engaged = [], []
    for other in others:
        token = token_of(shelves, other)
        if not (own and token) or sees(shelves, own, token):
            seen.append(PREFIX + other)
        if other in sheet.engaged or character in shelves.get(Sheet, other).engaged:
            engaged.append(PREFIX + other)
    return Bearings(id=f"of-{character}", sees=tuple(seen), engaged=tuple(engaged))


def contact(view: View, id: str) -> Contact:
    """Takes a contact's id, or that of a character or token which the seat can see."""
    if sheet := view.find(Sheet, id):
        id = PREFIX + sheet.id
    for each in view.all(Contact):
        if id in (each.id, each.token):
            return each
    raise NotFound("There is nobody like that here.")


def other(view: View, sheet: Sheet, id: str) -> Contact:
    target = contact(view, id)
    if target.character == sheet.id:
        raise Refusal(f"{sheet.name} cannot do that to themselves.")
    return target


def band_to(view: View, sheet: Sheet, target: Contact) -> Band | None:
    """The range to a target, or None if it is out of sight."""
    bearings = view.find(Bearings, f"of-{sheet.id}")
    bearings = bearings or bearings_of(view, sheet.id, (target.character,))
    own, theirs = token_of(view, sheet.id), view.find(Token, target.token)
    if target.id in bearings.engaged:
        return "engaged"
    if own is None or target.token is None:
        # A distance is from the party, and friends are taken to be together.
        if sheet.npc == target.npc:
            return "short"
        return (contact(view, sheet.id) if sheet.npc else target).distance
    if theirs is None or target.id not in bearings.sees:
        return None
    zones = range_between(view, own.zone, theirs.zone)
    if zones is None or zones > 4:
        return "extreme"
    return "short" if zones == 0 else "medium" if zones == 1 else "long"


def require_beside(view: View, sheet: Sheet, target: Contact) -> None:
    if target.character != sheet.id and band_to(view, sheet, target) not in ("engaged", "short"):
        raise Refusal(f"{sheet.name} must be in the same zone as {target.name}.")


def in_the_dark(view: View, target: Contact) -> bool:
    token = view.find(Token, target.token)
    if token and view.seat.sees_all:
        return view.get(Zone, token.zone).dark
    return token is not None and any(token.zone in sight.dark for sight in view.all(Sight))


def combatant_of(shelves: Shelves, character: str) -> Combatant | None:
    own = (each for each in shelves.all(Combatant) if each.shows("character"))
    return next((each for each in own if each.character == character), None)


def onlookers(play: Play, *sheets: Sheet) -> Audience:
    """Those who have all of these characters before them."""
    strangers = [PREFIX + sheet.id for sheet in sheets if sheet.npc]
    if not strangers:
        return EVERYONE
    return Audience.of(
        seat
        for seat in play.viewpoints()
        if all(play.view(seat).find(Contact, id) for id in strangers)
    )


def tell_of(play: Play, sheet: Sheet, deed: str, *others: Sheet, tone: Tone = "plain") -> None:
    """Tell what a character does. Each `{}` stands for one of the others."""
    name, *names = (known_as(play.world, each) for each in (sheet, *others))
    parts = deed.split("{}", len(names))
    sentence = "".join(part + name for part, name in zip(parts, (*names, ""), strict=True))
    joint = "" if deed.startswith("'s") else " "
    play.tell(f"{name}{joint}{sentence}", to=onlookers(play, sheet, *others), tone=tone)


def _contacts(world: World, by_true_name: bool) -> tuple[Contact, ...]:
    tokens = world.recall(_token_ids)
    return tuple(
        Contact(
            id=PREFIX + sheet.id,
            name=sheet.name if by_true_name else tokens.get(sheet.id, ("", ""))[1] or sheet.name,
            npc=sheet.npc,
            size=sheet.size,
            helpless=bool(sheet.why_helpless),
            dead=sheet.dead,
            token=tokens[sheet.id][0] if sheet.id in tokens else None,
            distance=fighter.distance if (fighter := combatant_of(world, sheet.id)) else "medium",
        )
        for sheet in world.all(Sheet)
    )


def _token_ids(world: World) -> dict[str, tuple[str, str]]:
    return {token.character: (token.id, token.alias) for token in world.all(Token)}


def _noticed(world: World, seat: Seat) -> frozenset[str]:
    tokens = world.seen_through(shown_tokens, seat)
    seen = {world.get(Token, each.id).character for each in tokens if each.npc}
    placed = world.recall(_token_ids)
    fighting = (each.character for each in world.all(Combatant) if not each.lurking)
    return frozenset(seen).union(each for each in fighting if each not in placed)


def _played_by(world: World, seat: str) -> tuple[str, ...]:
    return tuple(sheet.id for sheet in world.all(Sheet) if sheet.seat == seat)
