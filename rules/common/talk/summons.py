"""The GM naming the players whose posts the story is waiting for."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal

from rules.common.needs import several
from rules.common.seats import SeatIds, gm_of, player_choices
from rules.common.wording import listed
from rules.engine import (
    Audience,
    Command,
    Entity,
    Id,
    Offer,
    Play,
    Ref,
    Refusal,
    Seat,
    View,
    Wait,
    World,
)


class Summons(Entity):
    """Marks a seat as awaited, until that seat posts."""

    kind = "summons"

    seat: Annotated[Id, Ref("seat")]


class PrivateAnswer(Entity):
    """A summons answered by a whisper. Others still see the summons, so the whisper is secret."""

    kind = "private_answer"

    summons: Annotated[Id, Ref("summons")]


class WaitFor(Command):
    """Say whose posts you are waiting for, in place of any before (GM)."""

    can_be_prepared = False
    is_talk: ClassVar[bool] = True

    type: Literal["wait_for"] = "wait_for"
    seats: SeatIds

    def check(self, view: View) -> None:
        view.require_gm("say whom the story waits for")
        for id in self.seats:
            if (seat := view.get(Seat, id)).role != "player" or seat.computer:
                raise Refusal(f"{seat.name} is not a player.")

    def run(self, play: Play) -> None:
        play.remove(*play.world.all(Summons))
        seats = [play.get(Seat, id) for id in dict.fromkeys(self.seats)]
        for seat in seats:
            play.create(Summons, seat=seat.id)
        names = listed([seat.name for seat in seats]) or "nobody"
        play.tell(play.actor, f" is waiting for {names}.", tone="stress")


def answer_summons(play: Play, readers: Audience) -> None:
    """End the sender's summons, if the GM can read their post."""
    gm = play.system.seating(play.world, play.get(Seat, gm_of(play.world)))
    for summons in play.world.all(Summons):
        if summons.seat != play.seat.id:
            continue
        if readers.everyone:
            play.remove(summons)
        elif readers.includes(gm) and summons.id not in _answered(play.world):
            play.create(PrivateAnswer, summons=summons.id)


def shown_summonses(world: World, seat: Seat) -> Iterator[Summons]:
    for summons in world.all(Summons):
        would_know = seat.is_gm or seat.id == summons.seat
        if not (would_know and summons.id in _answered(world)):
            yield summons


def _answered(world: World) -> set[str]:
    return {answer.summons for answer in world.all(PrivateAnswer)}


def summoned(view: View) -> Iterator[Wait]:
    return (Wait(summons.seat, "the GM asks for a post") for summons in view.all(Summons))


def wait_offers(view: View, subject: Entity | None) -> Iterator[Offer]:
    if subject is None and (players := player_choices(view)):
        whom = several("seats", "Until each of these posts", players)
        everyone = WaitFor(seats=tuple(choice.value for choice in players))
        yield Offer("Wait for…", everyone, (whom,), asks=True)
