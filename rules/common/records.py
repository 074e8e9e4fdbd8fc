"""Which characters and sides each seat has held, and so whose secrets it knows."""

from typing import ClassVar

from rules.engine import Entities, Entity, Id, Play, Seat


class SeatRecord(Entity):
    """No view holds one. None is kept for a GM, who may see everything, or for the computer."""

    kind = "seat_record"
    bookkeeping: ClassVar[bool] = True
    outlives_undo: ClassVar[bool] = True

    seat: Id
    """Not a `Ref`, because that would be cleared when the seat is removed or made a spectator."""
    has_had_character: bool = False
    characters: tuple[Id, ...] = ()
    """The characters that it was the last to play."""
    sides: tuple[Id, ...] = ()
    """The keys of the sides whose secrets it has seen."""
    has_played: bool = False
    """Whether it has done more than take a side, in a campaign that has sides."""


def record_of(entities: Entities, seat: str) -> SeatRecord:
    id = f"record-{seat}"
    return entities.find(SeatRecord, id) or SeatRecord(id=id, seat=seat)


def update_record(play: Play, seat: str, **fields: object) -> None:
    person, old = play.world.find(Seat, seat), record_of(play.world, seat)
    if not (person and (person.is_gm or person.computer)) and (new := old.but(**fields)) != old:
        play.put(new)


def record_side(play: Play, seat: str, key: str) -> None:
    update_record(play, seat, sides=sorted({*record_of(play.world, seat).sides, key}))
