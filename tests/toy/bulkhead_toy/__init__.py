"""Hide and Seek: a whole game in one package, which uses no part of any other.

Two sides each hide a scout in one of six lockers, and take turns to open one. Whoever is found
is asked whether to give up or to run for it on a die. The GM plays a side, and sees only that.
"""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from rules.common.talk import TALK
from rules.engine import (
    Audience,
    Choice,
    Command,
    Entity,
    Focus,
    Id,
    Json,
    Offer,
    Panel,
    Part,
    Play,
    Prompt,
    Ref,
    Refusal,
    Roll,
    Screen,
    Seat,
    System,
    View,
    World,
    in_the_open,
    offers,
)

LOCKERS = range(1, 7)
Locker = Annotated[int, Field(ge=1, le=6)]


def count_from_one(data: Json) -> Json:
    """Format 1 numbered the lockers from zero, and called them boxes."""
    return {"id": data["id"], "side": data["side"], "locker": int(str(data["box"])) + 1}


class Scout(Entity):
    kind = "scout"
    upgrades = (count_from_one,)
    side: str
    locker: Locker


class Turn(Entity):
    kind = "turn"
    side: str = "guests"
    paused: bool = False


class Hide(Command):
    """Move your scout to another locker, in secret and at any time."""

    type: Literal["hide"] = "hide"
    scout: str
    locker: Locker

    def check(self, view: View) -> None:
        if view.get(Scout, self.scout).locker == self.locker:
            raise Refusal("Your scout is already there.")

    def run(self, play: Play) -> None:
        scout = play.change(play.get(Scout, self.scout), locker=self.locker)
        play.tell(f"Your scout hides in locker {self.locker}.", to=Audience(sides=(scout.side,)))


class Seek(Command):
    """Open one of the other side's lockers."""

    type: Literal["seek"] = "seek"
    locker: Locker

    def check(self, view: View) -> None:
        turn = view.the(Turn)
        if turn.paused or turn.side != view.seat.side:
            raise Refusal("It is not your turn.")

    def run(self, play: Play) -> None:
        (scout,) = (each for each in play.world.all(Scout) if each.side != play.seat.side)
        found = scout.locker == self.locker
        play.change(play.world.the(Turn), side=scout.side, paused=found)
        play.tell(play.actor, f" opens locker {self.locker}: {'found' if found else 'empty'}.")
        if found:
            owner = next((seat.id for seat in play.viewpoints() if seat.side == scout.side), None)
            choices = [Choice(value="yield", label="Give up"), Choice(value="run", label="Run")]
            play.create(Cornered, question="Found!", choices=choices, seat=owner, scout=scout.id)


class Cornered(Prompt):
    topic = "cornered"
    scout: Annotated[Id, Ref("scout")]

    def resume(self, play: Play, answer: tuple[str, ...]) -> None:
        self.dismiss(play)
        if answer == ("yield",):
            play.tell("The scout gives up.")
            return
        (die,) = play.dice.roll(1)
        scout = play.change(play.get(Scout, self.scout), locker=die.face)
        play.tell("The scout runs.")
        roll = Roll(title="Run", dice=(die,), total=die.face)
        play.tell(f"It reaches locker {die.face}.", to=Audience(sides=(scout.side,)), roll=roll)

    def dismiss(self, play: Play) -> None:
        play.change(play.world.the(Turn), paused=False)


def seating(world: World, seat: Seat) -> Seat:
    if seat.is_spectator:
        return seat
    if seat.is_gm:
        return seat.but(sees_all=False, side="hosts", granted=("look",))
    return seat.but(side="guests")


def own_scouts(world: World, seat: Seat) -> Iterator[Scout]:
    return (scout for scout in world.all(Scout) if scout.side == seat.side)


def toy_offers(view: View, subject: Entity | None) -> Iterator[Offer]:
    for locker in LOCKERS if subject is None else ():
        yield Offer(f"Open {locker}", Seek(locker=locker))
        for scout in view.all(Scout):
            yield Offer(f"Hide in {locker}", Hide(scout=scout.id, locker=locker))


def screen(view: View, focus: Focus) -> Screen:
    moves = tuple(offer for offer in offers(view) if isinstance(offer.command, Seek | Hide))
    return Screen(
        side=Panel("toy/side.html", "side", scouts=view.all(Scout)),
        board=Panel("toy/board.html", "board", turn=view.the(Turn).side, offers=moves),
    )


def set_up(play: Play) -> None:
    play.create(Turn)
    for side in ("hosts", "guests"):
        play.create(Scout, side=side, locker=1)


RULES = Part(
    kinds=(Scout, Turn, Cornered),
    commands=(Hide, Seek),
    lenses={Scout: own_scouts, Turn: in_the_open(Turn)},
    offers=(toy_offers,),
)
SYSTEM = System(
    slug="toy",
    title="Hide and Seek",
    parts=(RULES, TALK),
    screen=screen,
    set_up=set_up,
    seating=seating,
    starter=lambda play: play.tell("Ready or not."),
    starter_title="The locker room",
)
