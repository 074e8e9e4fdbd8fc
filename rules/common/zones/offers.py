"""What a seat can do on a zone map."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from rules.boards.zones.geometry import way_out
from rules.boards.zones.plan import Border, Zone, borders_of
from rules.common.characters.character import Character
from rules.common.zones.doors import Peek, SetDoor, StopPeeking, state_of
from rules.common.zones.moves import MoveToken, PlaceToken, RemoveToken
from rules.common.zones.token import Token, token_of
from rules.engine.entity import Entity
from rules.engine.offers import Choice, Need, Offer
from rules.engine.view import View


@dataclass(frozen=True)
class Exit:
    border: Border
    name: str
    """The zone beyond if it is known, or else the way there, such as "north hatch"."""


def zone_offers(view: View, subject: Entity | None) -> Iterator[Offer]:
    if isinstance(subject, Token):
        for exit in view.recall(exits_of, subject.zone):
            yield go(subject, exit)
            yield from at_door(subject, exit)
        yield from token_offers(view, subject)
    elif isinstance(subject, Border):
        yield from door_offers(subject)
    elif isinstance(subject, Character):
        yield from placement(view, subject.id)


def exits_of(view: View, id: str) -> tuple[Exit, ...]:
    zone = view.find(Zone, id)
    if zone is None:
        return ()
    exits = []
    used: Counter[str] = Counter()
    for border in sorted(borders_of(view, id), key=lambda border: border.line):
        if border.is_way:
            beyond = view.find(Zone, border.beyond(id))
            name = beyond.name if beyond else f"{way_out(zone.outline, border.line)} {border.type}"
            used[name] += 1
            exits.append(Exit(border, f"{name} {used[name]}" if used[name] > 1 else name))
    return tuple(exits)


def go(token: Token, exit: Exit) -> Offer:
    return Offer(f"Go: {exit.name}", MoveToken(token=token.id, to=exit.border.beyond(token.zone)))


def at_door(token: Token, exit: Exit) -> Iterator[Offer]:
    door = exit.border
    if door.is_door and not door.propped and token.peeking != door.id:
        yield Offer(f"Peek: {exit.name}", Peek(token=token.id, border=door.id))
    yield from door_offers(door, f": {exit.name}")


def door_offers(door: Border, suffix: str = "") -> Iterator[Offer]:
    if not door.is_door:
        return
    labels = {"propped": "Prop open", "shut": "Unlock" if door.locked else "Shut", "locked": "Lock"}
    for state, label in labels.items():
        if state != state_of(door):
            yield Offer(label + suffix, SetDoor.model_validate({"border": door.id, "state": state}))


def token_offers(view: View, token: Token) -> Iterator[Offer]:
    if token.peeking:
        yield Offer("Stop peeking", StopPeeking(token=token.id))
    if view.seat.is_gm:
        zones = view.recall(_zone_choices)
        if elsewhere := next((zone for zone in zones if zone.value != token.zone), None):
            need = Need(field="to", label="Zone", type="choice", choices=zones)
            yield Offer("Move to…", MoveToken(token=token.id, to=elsewhere.value), (need,), True)
        yield Offer("Take off the map", RemoveToken(token=token.id))


def placement(view: View, character: str) -> Iterator[Offer]:
    if view.seat.is_gm and not token_of(view, character) and (zones := view.recall(_zone_choices)):
        need = Need(field="zone", label="Zone", type="choice", choices=zones)
        place = PlaceToken(character=character, zone=zones[0].value)
        yield Offer("Put on the map…", place, (need,), asks=True)


def _zone_choices(view: View) -> tuple[Choice, ...]:
    zones = sorted(view.all(Zone), key=lambda zone: zone.name.casefold())
    return tuple(Choice(value=zone.id, label=zone.name) for zone in zones)
