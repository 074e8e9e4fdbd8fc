"""Positions that last while a soldier stays put: dug in with hold, or on watch."""

from abc import abstractmethod
from collections.abc import Iterator
from typing import Annotated, Literal, TypeVar

from rules.boards.zones.plan import Zone
from rules.common.characters.character import PerCharacter
from rules.common.zones.token import Token
from rules.engine import Command, Id, Mark, Play, Ref, Refusal, Seat, View, World
from rules.squad.characters.alien_action import Post
from rules.squad.contacts import shown_contact
from rules.squad.sheet import Sheet, own_soldier

OWN_POSITION = "the position"


class Position(PerCharacter):
    zone: Id | None = None
    """Where it was taken up, if that was on a map. Views leave it out, as the fog may hide it."""

    @abstractmethod
    def loss(self, name: str) -> str:
        """The sentence to log when the position is given up."""


class Hold(Position):
    kind = "hold"

    amount: int
    source: str
    opening: int
    """The forward that opening an attacker up gives."""
    ward: Annotated[Id | None, Ref("character")] = None
    post: str = ""
    """The place or thing guarded, when the ward is not a character."""

    text: Mark[str] = ""

    def guards(self, post: Post) -> bool:
        """Places and things are known by name, except a soldier's own position."""
        if self.post.casefold() != post.name.casefold():
            return False
        return self.post != OWN_POSITION or self.zone == post.zone

    def loss(self, name: str) -> str:
        return f"{name} is out of cover, and loses {self.amount} hold."


class Watch(Position):
    kind = "watch"

    source: str
    penalty: int

    def loss(self, name: str) -> str:
        return f"{name} is no longer in Overwatch."


P = TypeVar("P", bound=Position)


def guarded_post(world: World, id: str | None) -> Post | None:
    """The place or thing that a hold guards, if this is the id of such a hold."""
    hold = world.find(Hold, id)
    if hold is None or not hold.post:
        return None
    return Post(name=hold.post, zone=hold.zone, guard=hold.character)


def take_up(play: Play, kind: type[P], soldier: Sheet, **fields: object) -> P:
    return play.create(kind, character=soldier.id, zone=_zone_of(play.world, soldier.id), **fields)


def give_up(play: Play, kind: type[Position], soldier: Sheet) -> None:
    if position := kind.of(play.world, soldier.id):
        play.remove(position)
        play.tell(position.loss(soldier.name))


def drop_lost_positions(play: Play) -> None:
    """A position is lost by falling, or by moving: between zones, onto the map or off it."""
    for position in (*play.world.all(Hold), *play.world.all(Watch)):
        soldier = play.get(Sheet, position.character)
        if _has_moved(play, position) or not soldier.is_up:
            give_up(play, type(position), soldier)
        elif (zone := _zone_of(play.world, soldier.id)) != position.zone:
            play.change(position, zone=zone)


def _has_moved(play: Play, position: Position) -> bool:
    """It does not count as a move when the GM merges a soldier's zone into another."""
    start = position.zone or _zone_of(play.before, position.character)
    now = _zone_of(play.world, position.character)
    merged = start and now and play.world.find(Zone, start) is None
    return now != start and not merged


def shown_holds(world: World, seat: Seat) -> Iterator[Hold]:
    for hold in world.all(Hold):
        guarded = hold.post
        if ward := world.find(Sheet, hold.ward):
            contact = shown_contact(world, seat, ward.id)
            guarded = contact.name if contact else "someone out of sight" if ward.npc else ward.name
        guarding = f" guarding {guarded}" if guarded else ""
        text = f"Hold {hold.amount}{guarding}, from {hold.source}"
        yield hold.showing(("character", "amount", "source", "post"), text=text)


def shown_watches(world: World, seat: Seat) -> Iterator[Watch]:
    return (watch.showing(("character", "source", "penalty")) for watch in world.all(Watch))


class LeaveCover(Command):
    """Come out of cover, and lose any hold. On a map, moving does this by itself."""

    type: Literal["leave_cover"] = "leave_cover"
    character: str

    def check(self, view: View) -> None:
        soldier = own_soldier(view, self.character)
        if Hold.of(view, soldier.id) is None:
            raise Refusal(f"{soldier.name} is not entrenched.")

    def run(self, play: Play) -> None:
        give_up(play, Hold, play.get(Sheet, self.character))


class LeaveOverwatch(Command):
    """Stop waiting for the enemy. On a map, moving does this by itself."""

    type: Literal["leave_overwatch"] = "leave_overwatch"
    character: str

    def check(self, view: View) -> None:
        soldier = own_soldier(view, self.character)
        if Watch.of(view, soldier.id) is None:
            raise Refusal(f"{soldier.name} is not in Overwatch.")

    def run(self, play: Play) -> None:
        give_up(play, Watch, play.get(Sheet, self.character))


def _zone_of(world: World, character: str) -> str | None:
    token = Token.of(world, character)
    return token.zone if token else None
