"""Taking a side, and leaving it."""

from collections.abc import Iterator
from typing import Literal

from pydantic import Field

from rules.common.characters.character import Character
from rules.common.records import SeatRecord, record_of, record_side, update_record
from rules.common.requests import Request, make_request
from rules.common.sides.consent import lapse_consent, require_right
from rules.common.sides.side import Side, both_sides, human_opponent_of, side_of
from rules.engine import (
    Command,
    Entity,
    Id,
    Mention,
    NotAllowed,
    Offer,
    Play,
    Prompt,
    Refusal,
    Seat,
    View,
    World,
    open_prompts,
)


class TakeSide(Command):
    """Play a side that nobody holds. A GM who does so no longer sees the other side's secrets.

    If the seat has seen the other side's secrets, this asks whoever holds that side, or the GM.
    """

    can_be_prepared = False

    type: Literal["take_side"] = "take_side"
    side: str = Field(description="The side's key.")

    def check(self, view: View) -> None:
        side = side_of(view, self.side)
        if view.seat.side:
            raise NotAllowed("You already hold a side. Leave it first.")
        if holder := view.find(Seat, side.seat):
            raise Refusal(f"{holder.name} already holds {side.name}.")

    def run(self, play: Play) -> None:
        side, opponent = side_of(play.world, self.side), human_opponent_of(play.world, self.side)
        if not _needs_consent(play, side.key, opponent):
            _take(play, side, play.seat.id)
            if play.seat.is_gm and any(each.has_played for each in play.world.all(SeatRecord)):
                play.tell(play.actor, " could see everything until now.")
            return
        make_request(
            play,
            SideRequest,
            question=f"{play.seat.name} has seen the other side. May they play {side.name}?",
            seat=opponent.id if opponent else None,
            wanted=side.key,
        )
        play.tell(play.actor, f" has seen the other side, and asks to play {side.name}.")


class SideRequest(Request):
    topic = "side_request"

    wanted: Id

    def can_be_granted(self, world: World) -> bool:
        """Not once the other side has changed hands, since the wrong person would be answering."""
        holders = {side.key: side.seat for side in world.all(Side)}
        if self.wanted not in holders or holders[self.wanted] or self.taker in holders.values():
            return False
        opponent = human_opponent_of(world, self.wanted)
        return self.seat == (opponent.id if opponent else None)

    def resume(self, play: Play, answer: tuple[str, ...]) -> None:
        if self.taker is None:
            return
        side = side_of(play.world, self.wanted)
        if answer == ("yes",):
            update_record(play, self.taker, sides=(side.key,))
            _take(play, side, self.taker)
        else:
            play.tell(play.actor, " does not let ", Mention(seat=self.taker), f" play {side.name}.")


class LeaveSide(Command):
    """Give up your side, for someone else to take. The GM can also relieve the computer."""

    can_be_prepared = False

    type: Literal["leave_side"] = "leave_side"
    side: str = Field(description="The side's key.")

    def check(self, view: View) -> None:
        holder = view.find(Seat, side_of(view, self.side).seat)
        if holder and holder.computer and view.seat.is_gm:
            return
        if view.seat.side != self.side:
            raise NotAllowed("That is not your side.")
        if view.seat.is_gm and human_opponent_of(view, self.side):
            require_right(view, "look", "leave your side, which would show you theirs")

    def run(self, play: Play) -> None:
        side = side_of(play.world, self.side)
        play.change(side, seat=None)
        lapse_consent(play)
        for prompt in open_prompts(play.world, Prompt, seat=side.seat):
            play.change(prompt, seat=None)
        play.tell(Mention(seat=side.seat or play.seat.id), f" gives up command of {side.name}.")
        if play.seat.is_gm and side.seat == play.seat.id:
            play.tell(play.actor, " now sees both sides.")


def record_who_holds_sides(play: Play) -> None:
    """A step of upkeep, so that it covers a side lost with its seat, or regained by an undo."""
    if play.has_changed(Side):
        for side in (*play.before.all(Side), *play.world.all(Side)):
            if side.seat:
                record_side(play, side.seat, side.key)
    elif play.world.all(Side) and not record_of(play.world, play.seat.id).has_played:
        changed = (change.entity for change in play.changes)
        if any(not (each.bookkeeping or each.confided_to) for each in changed):
            update_record(play, play.seat.id, has_played=True)


def _needs_consent(play: Play, key: str, opponent: Seat | None) -> bool:
    if play.seat.is_gm:
        # A GM on neither side has seen everything, which matters once the opponent has played.
        return opponent is not None and record_of(play.world, opponent.id).has_played
    own = (each.fights_for for each in play.world.all(Character) if each.seat == play.seat.id)
    return bool({*record_of(play.world, play.seat.id).sides, *own} - {key, None})


def _take(play: Play, side: Side, seat: str) -> None:
    play.change(side, seat=seat)
    play.tell(Mention(seat=seat), f" takes command of {side.name}.")


def side_offers(view: View, subject: Entity | None) -> Iterator[Offer]:
    for side in both_sides(view):
        if subject is None or subject.id == side.id:
            yield seat_offer(side)


def seat_offer(side: Side) -> Offer:
    if side.seat:
        return Offer(f"Leave {side.name}", LeaveSide(side=side.key))
    return Offer(f"Play {side.name}", TakeSide(side=side.key))
