"""Finding, naming and choosing among a campaign's seats."""

from collections.abc import Container
from typing import Annotated

from pydantic import Field

from rules.common.needs import choices_of
from rules.common.wording import listed
from rules.engine import Audience, Choice, Entities, Entity, Lens, Play, Seat

SeatIds = Annotated[tuple[str, ...], Field(max_length=300)]


def gm_of(entities: Entities) -> str:
    return next(seat.id for seat in entities.all(Seat) if seat.is_gm)


def gm_alone(entities: Entities) -> Audience:
    """Unlike `ALL_SEEING`, this reaches a GM who plays a side."""
    return Audience(seats=(gm_of(entities),))


def gms_own(kind: type[Entity]) -> Lens:
    """A lens for preparation. Unlike `in_secret`, it shows it to a GM who plays a side."""
    return lambda world, seat: world.all(kind) if seat.is_gm else ()


def tell_gm_alone(play: Play, edited: str, sentence: str, about: str | None = None) -> None:
    """Tell of an edit to something that only the GM ever keeps, such as the handouts."""
    play.tell_edit(edited, sentence, to=gm_alone(play.world), about=about)


def names_of(entities: Entities, seats: Container[str]) -> str:
    """Such as "Ines and Tomas", or "" if none of these seats is left."""
    return listed(sorted(seat.name for seat in entities.all(Seat) if seat.id in seats))


def player_choices(entities: Entities) -> tuple[Choice, ...]:
    players = (seat for seat in entities.all(Seat) if seat.role == "player" and not seat.computer)
    return choices_of(sorted(players, key=lambda seat: seat.name))
