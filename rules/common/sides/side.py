"""A side, who holds it, and what holding it does to a seat's rights."""

from collections.abc import Callable, Mapping
from typing import ClassVar

from rules.common.records import SeatRecord
from rules.engine import (
    ALL_SEEING,
    RIGHTS,
    Audience,
    Entities,
    Entity,
    Id,
    Name,
    NotAllowed,
    NotFound,
    Play,
    Right,
    Seat,
    SeatRef,
    View,
    World,
)

HOSTS_ONLY: tuple[Right, ...] = ("edit", "look")


class Side(Entity):
    kind = "side"

    key: Id
    """The game's own word for it. Seats, audiences and the game's entities hold this."""
    name: Name
    seat: SeatRef = None


class Consent(Entity):
    """One seat's permission for its opponent to use a right, until it is withdrawn."""

    kind = "consent"
    bookkeeping: ClassVar[bool] = True

    right: Right
    giver: SeatRef = None
    taker: SeatRef = None


def create_sides(play: Play, names: Mapping[str, str]) -> None:
    """Make the two sides, from their names by key."""
    for key, name in names.items():
        play.create(Side, key=key, name=name)


def both_sides(entities: Entities) -> list[Side]:
    return sorted(entities.all(Side), key=lambda side: side.key)


def side_of(entities: Entities, key: str) -> Side:
    for side in entities.all(Side):
        if side.key == key:
            return side
    keys = " and ".join(side.key for side in both_sides(entities))
    raise NotFound(f"There is no such side. The sides are {keys}.")


def opponent_of(entities: Entities, key: str) -> Seat | None:
    """Whoever holds the other side."""
    (other,) = (side for side in entities.all(Side) if side.key != key)
    return entities.find(Seat, other.seat)


def human_opponent_of(entities: Entities, key: str) -> Seat | None:
    opponent = opponent_of(entities, key)
    return None if opponent is None or opponent.computer else opponent


def insiders(key: str) -> Audience:
    """Those who may know a side's secrets."""
    return ALL_SEEING | Audience(sides=(key,))


def in_command(seat: Seat, key: str) -> bool:
    """A side takes orders from its holder, and from a GM who has taken neither side."""
    return seat.sees_all or seat.side == key


def require_command(view: View, key: str) -> None:
    side = side_of(view, key)
    if not in_command(view.seat, key):
        raise NotAllowed(f"Only whoever holds {side.name} can do that.")


def seating_for(under_way: Callable[[World], bool]) -> Callable[[World, Seat], Seat]:
    """A game's `seating`. A GM on a side needs consent to see all, and in a battle, to edit."""

    def seating(world: World, seat: Seat) -> Seat:
        side = next((side for side in world.all(Side) if side.seat == seat.id), None)
        if side is None:
            return seat
        opponent = opponent_of(world, side.key)
        granted = tuple(
            right
            for right in RIGHTS
            if (seat.is_gm or right not in HOSTS_ONLY)
            and _is_granted(world, seat, opponent, right, in_battle=under_way(world))
        )
        return seat.model_copy(update={"sees_all": False, "side": side.key, "granted": granted})

    return seating


def _is_granted(
    world: World, seat: Seat, opponent: Seat | None, right: Right, *, in_battle: bool
) -> bool:
    if right == "look" and (opponent is None or opponent.computer):
        # Otherwise a host could look by removing their opponent, or putting the computer there.
        return not any(each.sides or each.has_played for each in world.all(SeatRecord))
    if opponent is None:
        return seat.is_gm
    if opponent.computer or (right == "edit" and not in_battle):
        return True
    return any(
        (consent.right, consent.giver, consent.taker) == (right, opponent.id, seat.id)
        for consent in world.all(Consent)
    )
