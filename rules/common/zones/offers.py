"""What a seat can do in play on a zone map."""

from collections.abc import Iterator

from rules.boards.map import Map
from rules.boards.zones.plan import Border, Zone, zones_on
from rules.common.characters.character import Character, by_name
from rules.common.needs import among, choices_of, several
from rules.common.zones.aliases import SetAlias, alias_of
from rules.common.zones.doors import Peek, SetDoor, StopPeeking, state_of
from rules.common.zones.exits import Exit, exits_of
from rules.common.zones.lights import light_offers
from rules.common.zones.moves import MoveToken, MoveTokens
from rules.common.zones.options import SetMapOptions, map_options
from rules.common.zones.placing import EditToken, GatherParty, PlaceToken, RemoveToken
from rules.common.zones.reveals import HandOutPlan, HideZone, RevealZone
from rules.common.zones.token import Token
from rules.engine import Choice, Entity, Need, Offer, View

DISGUISE = (
    Need(field="alias", label="Alias, which players read for its name", type="text", optional=True),
    Need(field="hidden", label="Hidden, even in plain view", type="flag", optional=True),
)


def zone_offers(view: View, subject: Entity | None) -> Iterator[Offer]:
    if subject is None:
        yield from option_offers(view)
    elif isinstance(subject, Token):
        for exit in view.recall(exits_of, subject.zone):
            yield go(subject, exit)
            yield from at_door(subject, exit)
        yield from token_offers(view, subject)
    elif isinstance(subject, Border):
        yield from door_offers(subject)
    elif isinstance(subject, Character):
        yield from placement(view, subject.id)
    elif isinstance(subject, Zone):
        own = (token for token in view.all(Token) if token.mine)
        yield from (go_to((token,), subject.id) for token in own)
        yield from fog_offers(view, subject)
        yield from place_someone(view, subject) if view.seat.is_gm else ()
        yield from light_offers(view, subject)
    elif isinstance(subject, Map) and view.seat.is_gm:
        yield hand_out_plan(view, subject)
        yield from light_offers(view, subject)
        tokens, zones = view.all(Token), view.recall(zone_choices)
        if tokens and zones:
            needs = (several("tokens", "Who", choices_of(tokens)), among("to", "Zone", zones))
            move = MoveTokens(tokens=(tokens[0].id,), to=zones[0].value)
            yield Offer("Move several…", move, needs, asks=True)


def go(token: Token, exit: Exit) -> Offer:
    return Offer(f"Go: {exit.name}", MoveToken(token=token.id, to=exit.way.beyond(token.zone)))


def go_to(tokens: tuple[Token, ...], goal: str) -> Offer:
    if len(tokens) == 1:
        return Offer(f"Move {tokens[0].name} here", MoveToken(token=tokens[0].id, to=goal))
    move = MoveTokens(tokens=tuple(token.id for token in tokens), to=goal)
    return Offer(f"Move all {len(tokens)} here", move)


def at_door(token: Token, exit: Exit) -> Iterator[Offer]:
    door = exit.way
    if isinstance(door, Border):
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
    if not view.seat.is_gm:
        return
    zones = view.recall(zone_choices)
    if elsewhere := next((zone for zone in zones if zone.value != token.zone), None):
        move = MoveToken(token=token.id, to=elsewhere.value)
        yield Offer("Move to…", move, (among("to", "Zone", zones),), asks=True)
    hiding = EditToken(token=token.id, hidden=not token.hidden)
    yield Offer("Stop hiding" if token.hidden else "Hide from players", hiding)
    yield alias_offer(view, token.character)
    yield Offer("Take off the map", RemoveToken(token=token.id))


def placement(view: View, character: str) -> Iterator[Offer]:
    if not view.seat.is_gm or Token.of(view, character):
        return
    is_npc = view.get(Character, character).npc
    if zones := view.recall(zone_choices):
        place = PlaceToken(
            character=character, zone=zones[0].value, alias=alias_of(view, character) or None
        )
        needs = (among("zone", "Zone", zones), *(DISGUISE if is_npc else ()))
        yield Offer("Put on the map…", place, needs, asks=True)
    if is_npc:
        yield alias_offer(view, character)


def where_to_stand(view: View) -> tuple[Need, ...]:
    """The needs of a command that makes a character, and may put it on the map."""
    return (among("zone", "Where", view.recall(zone_choices), optional=True), *DISGUISE)


def place_someone(view: View, zone: Zone) -> Iterator[Offer]:
    here = {token.character for token in view.all(Token) if token.zone == zone.id}
    if others := [each for each in by_name(view) if each.id not in here]:
        needs = (among("character", "Who", choices_of(others)), *DISGUISE)
        yield Offer("Place…", PlaceToken(character=others[0].id, zone=zone.id), needs, asks=True)


def alias_offer(view: View, character: str) -> Offer:
    if alias := alias_of(view, character):
        return Offer(f"Drop the alias “{alias}”", SetAlias(character=character, alias=""))
    name = Need(field="alias", label="What players see it called", type="text")
    return Offer("Give an alias…", SetAlias(character=character, alias="A shape"), (name,), True)


def fog_offers(view: View, zone: Zone) -> Iterator[Offer]:
    if view.seat.is_gm:
        yield Offer("Reveal…", RevealZone(zone=zone.id), (view.recall(_learners),), asks=True)
        yield Offer("Hide again" if zone.veiled else "Hide", HideZone(zone=zone.id))
        yield Offer("Bring the party", GatherParty(zone=zone.id))


def hand_out_plan(view: View, map: Map) -> Offer:
    needs = (view.recall(_learners), view.recall(_plan_start, map.id))
    return Offer("Hand out the plan…", HandOutPlan(map=map.id), needs, asks=True)


def option_offers(view: View) -> Iterator[Offer]:
    if view.seat.is_gm and view.all(Map):
        options = map_options(view)
        pause = SetMapOptions(paused=not options.paused)
        yield Offer("Let players move" if options.paused else "Pause players' movement", pause)
        share = SetMapOptions(shared_sight=not options.shared_sight)
        yield Offer(
            "Stop sharing sight" if options.shared_sight else "Share the party's sight", share
        )


def zone_choices(view: View) -> tuple[Choice, ...]:
    maps = {map.id: f"{map.name}: " if len(view.all(Map)) > 1 else "" for map in view.all(Map)}
    choices = (Choice(value=zone.id, label=maps[zone.map] + zone.name) for zone in view.all(Zone))
    return tuple(sorted(choices, key=lambda choice: choice.label.casefold()))


def _plan_start(view: View, map: str) -> Need:
    zones = sorted(zones_on(view, map), key=lambda zone: zone.name.casefold())
    return among("start", "Public side, if not the party's", choices_of(zones), optional=True)


def _learners(view: View) -> Need:
    party = [each for each in by_name(view) if not each.npc]
    return several("characters", "To", choices_of(party), usual=(each.id for each in party))
