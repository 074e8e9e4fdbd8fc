"""Undo and redo, for every command of every game, with no inverse code."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import islice, takewhile
from typing import Literal

from pydantic import Field

from rules.engine.command import Command
from rules.engine.entry import Past
from rules.engine.events import ALL_SEEING, Audience
from rules.engine.play import Play
from rules.engine.refusals import NotAllowed, NotFound, Refusal, Remedy
from rules.engine.rewriting import DoesNotFit, entangled, rewrite
from rules.engine.seat import Seat
from rules.engine.view import View

LOOK_BACK = 2_000
"""How many entries an undo or redo searches when it is not told which one is meant."""

ASK_TO_UNDO = Remedy("Ask them", {"type": "ask_consent", "right": "undo"})
"""Only a game with sides puts a seat on one, and it has this command."""


class Undo(Command):
    """Take back a change to the game.

    The GM can undo any. A player can undo their own last action if it rolled nothing and
    revealed nothing. With their opponent's consent, someone on a side can undo what the GM could.
    """

    type: Literal["undo"] = "undo"
    seq: int | None = Field(default=None, description="The entry. By default, the latest change.")
    rewind: bool = Field(default=False, description="Also undo later entries that stand on it.")

    def run(self, play: Play) -> None:
        target = self._target(play)
        since = takewhile(lambda past: past.entry.seq > target.entry.seq, play.outside.history())
        later = [past for past in since if _stands(past)][::-1]
        if not play.seat.may("undo"):
            _require_harmless(play, target, later)
        chain = entangled(target, later)
        if chain and not (self.rewind and play.seat.may("undo")):
            raise _in_the_way(play, target, chain)
        try:
            for past in reversed([target, *chain]):
                rewrite(play, (change.reversed() for change in past.changes))
        except DoesNotFit:
            raise Refusal("Too much has changed since for that to be undone.") from None
        _require_same_side(play)
        _announce(play, [target, *chain], undone=True)

    def _target(self, play: Play) -> Past:
        if self.seq is not None:
            target = _numbered(play, self.seq)
            if target.entry.undone:
                raise Refusal("That is already undone.")
            return target
        latest = _latest(play, lambda past: _stands(past) and _is_meant(play, past))
        if latest is None:
            raise Refusal("There is nothing to undo.")
        return latest


class Redo(Command):
    """Bring back what was undone, with the same dice (GM)."""

    type: Literal["redo"] = "redo"
    seq: int | None = Field(default=None, description="The undone entry. By default, the latest.")

    def check(self, view: View) -> None:
        if not view.seat.sees_all:
            raise NotAllowed("Only a GM who sees everything can redo.")

    def run(self, play: Play) -> None:
        targets = self._targets(play)
        try:
            for past in targets:
                rewrite(play, past.changes)
        except DoesNotFit:
            raise Refusal("The same things have changed since, so that cannot be redone.") from None
        _announce(play, targets, undone=False)

    def _targets(self, play: Play) -> list[Past]:
        if self.seq is not None:
            target = _numbered(play, self.seq)
            if not target.entry.undone:
                raise Refusal("That has not been undone.")
            return [target]
        for past in islice(play.outside.history(), LOOK_BACK):
            if past.entry.type == "undo":
                amended = (_numbered(play, seq) for seq in past.entry.amends)
                if targets := [each for each in amended if each.entry.undone]:
                    return targets
        raise Refusal("There is nothing to redo.")


def _stands(past: Past) -> bool:
    return past.entry.undoable and not past.entry.undone


def _is_own(play: Play, past: Past) -> bool:
    return past.entry.seat == play.seat.id


def _is_play(past: Past) -> bool:
    """Asking for consent to undo, and getting it, must not become the thing to be undone."""
    return past.entry.rolled or not all(change.entity.bookkeeping for change in past.changes)


def _is_meant(play: Play, past: Past) -> bool:
    """Whether an undo that names no entry could mean this one."""
    if play.seat.sees_all:
        return True
    within_reach = play.seat.may("undo") and past.entry.reached(play.seat)
    return _is_play(past) and (within_reach or _is_own(play, past))


def _latest(play: Play, wanted: Callable[[Past], bool]) -> Past | None:
    return next(filter(wanted, islice(play.outside.history(), LOOK_BACK)), None)


def _numbered(play: Play, seq: int) -> Past:
    for past in takewhile(lambda past: past.entry.seq >= seq, play.outside.history()):
        known = play.seat.sees_all or past.entry.reached(play.seat)
        if past.entry.seq == seq and past.entry.undoable and known:
            return past
    raise NotFound(f"Entry {seq} is not a change to the game.")


def _require_harmless(play: Play, target: Past, later: Sequence[Past]) -> None:
    if not _is_own(play, target) or any(_is_own(play, past) and _is_play(past) for past in later):
        raise NotAllowed("You can undo only your own last action. The GM can undo any.")
    if target.entry.rolled:
        way = "you need consent to" if play.seat.side else "only the GM can"
        remedy = ASK_TO_UNDO if play.seat.side else None
        raise NotAllowed(f"Your last action rolled dice, so {way} undo it.", remedy=remedy)
    if target.entry.revealed:
        raise NotAllowed("Your last action changed what you can see, so only the GM can undo it.")
    if any(_took_from(play.seat.id, past) for past in later):
        raise NotAllowed("What you hold has changed since, so only the GM can undo that.")
    if play.seat.side and _is_answered(play, target, later):
        raise NotAllowed(
            "Your opponent has played since, so you need consent to undo that.", remedy=ASK_TO_UNDO
        )


def _is_answered(play: Play, target: Past, later: Sequence[Past]) -> bool:
    """Whether others have played in the open since, having seen the target."""
    is_public = any(event.audience.everyone for event in target.entry.events)
    return is_public and any(_is_play(past) and past.entry.reached(play.seat) for past in later)


def _require_same_side(play: Play) -> None:
    """Undoing one's own taking of a side would be a way round the consent that leaving it needs."""
    if play.seat.is_gm and not play.seat.may("look"):
        after = play.system.seating(play.world, play.get(Seat, play.seat.id))
        if after.may("look"):
            raise NotAllowed("That would show you the other side, which takes their consent.")


def _took_from(seat: str, past: Past) -> bool:
    for change in past.changes:
        held = change.before and any(id == seat for _, id in change.before.references())
        holds = change.after and any(id == seat for _, id in change.after.references())
        if held and not holds:
            return True
    return False


def _in_the_way(play: Play, target: Past, chain: Sequence[Past]) -> Refusal:
    seen = [events[0] for past in chain if (events := past.entry.events_for(play.seat))]
    named = [f"“{event.text(play.outside.names)}”" for event in seen[:3]]
    if len(seen) > 3:
        named.append(f"and {len(seen) - 3} more.")
    reason = f"Later play stands on that: {' '.join(named)}" if seen else "Play has moved on."
    if not play.seat.may("undo"):
        return Refusal(reason)
    rewind = Undo(seq=target.entry.seq, rewind=True)
    return Refusal(reason, remedy=Remedy(f"Undo all {len(chain) + 1}", rewind.as_json()))


def _announce(play: Play, targets: Sequence[Past], *, undone: bool) -> None:
    """Tell each entry's own audience, without repeating what has just been withdrawn."""
    audience = ALL_SEEING | Audience(seats=(play.seat.id,))
    for past in targets:
        play.amended.append(replace(past.entry, undone=undone))
        for event in past.entry.events:
            audience |= event.audience
    verb = "undoes" if undone else "redoes"
    play.tell(play.actor, f" {verb} earlier play.", to=audience, kind="undo" if undone else "redo")
