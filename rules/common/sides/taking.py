"""Taking a side, and leaving it."""

from collections.abc import Iterator
from typing import Literal

from pydantic import Field

from rules.common.sides.consent import ConsentPrompt, lapse_consent, require_right
from rules.common.sides.side import Side, both_sides, side_of
from rules.engine.command import Command
from rules.engine.entity import Entity
from rules.engine.events import Mention
from rules.engine.offers import Offer
from rules.engine.play import Play
from rules.engine.prompts import Prompt
from rules.engine.refusals import NotAllowed, Refusal
from rules.engine.seat import Seat
from rules.engine.view import View


class TakeSide(Command):
    """Play a side that nobody holds. A GM who does so no longer sees the other side's secrets."""

    type: Literal["take_side"] = "take_side"
    side: str = Field(description="The side's key.")

    def check(self, view: View) -> None:
        side = side_of(view, self.side)
        if view.seat.side:
            raise NotAllowed("You already hold a side. Leave it first.")
        if holder := view.find(Seat, side.seat):
            raise Refusal(f"{holder.name} already holds {side.name}.")

    def run(self, play: Play) -> None:
        side = play.change(side_of(play.world, self.side), seat=play.seat.id)
        play.tell(play.actor, f" takes command of {side.name}.")


class LeaveSide(Command):
    """Give up your side, for someone else to take. The GM can also relieve the computer."""

    type: Literal["leave_side"] = "leave_side"
    side: str = Field(description="The side's key.")

    def check(self, view: View) -> None:
        holder = view.find(Seat, side_of(view, self.side).seat)
        if holder and holder.computer and view.seat.is_gm:
            return
        if view.seat.side != self.side:
            raise NotAllowed("That is not your side.")
        if view.seat.is_gm:
            require_right(view, "look", "leave your side, which would show you theirs")

    def run(self, play: Play) -> None:
        side = side_of(play.world, self.side)
        play.change(side, seat=None)
        lapse_consent(play)
        for prompt in play.world.all(Prompt):
            if isinstance(prompt, ConsentPrompt):
                play.remove(prompt)
            elif prompt.seat == side.seat:
                play.change(prompt, seat=None)
        play.tell(Mention(seat=side.seat or play.seat.id), f" gives up command of {side.name}.")


def side_offers(view: View, subject: Entity | None) -> Iterator[Offer]:
    for side in both_sides(view):
        if subject is None or subject.id == side.id:
            yield seat_offer(side)


def seat_offer(side: Side) -> Offer:
    if side.seat:
        return Offer(f"Leave {side.name}", LeaveSide(side=side.key))
    return Offer(f"Play {side.name}", TakeSide(side=side.key))
