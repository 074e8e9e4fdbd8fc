"""Undo and redo, for every command of every game, with no inverse code."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from itertools import islice, takewhile
from typing import ClassVar, Literal

from pydantic import Field

from rules.engine.command import Command
from rules.engine.entry import Entry, Past
from rules.engine.events import ALL_SEEING, Audience
from rules.engine.play import Play
from rules.engine.refusals import NotAllowed, NotFound, Refusal, Remedy
from rules.engine.rewriting import DoesNotFit, dependents, rewrite
from rules.engine.seat import Seat
from rules.engine.view import View

LOOK_BACK = 2_000
"""How many entries an undo or redo searches when it is not told which one is meant."""
MOST_AT_ONCE = 500
"""How many entries one undo can take back. All of them are rewritten under the write lock."""

AFTER_A_DISCARD = 5
"""How many more actions a player can take, and still bring back something that they deleted."""

ASK_TO_UNDO = Remedy("Ask them", {"type": "ask_consent", "right": "undo"})
"""Offered only to a seat on a side, and every game with sides has this command."""


class Undo(Command):
    """Take back a change to the game.

    The GM can undo any. A player can undo their own last action if it rolled nothing and
    revealed nothing, or a recent deletion of theirs. With their opponent's consent, someone on a
    side can undo what the GM could.
    """

    undoes: ClassVar[bool] = True
    can_be_prepared = False

    type: Literal["undo"] = "undo"
    seq: int | None = Field(default=None, description="The entry. By default, the latest change.")
    rewind: bool = Field(default=False, description="Also undo later entries that stand on it.")

    def run(self, play: Play) -> None:
        target, *later = _standing_from(play, self._target(play))
        if not play.seat.may("undo"):
            _require_harmless(play, target, later)
        chain = list(islice(dependents(target, later, play.seat), MOST_AT_ONCE))
        if len(chain) == MOST_AT_ONCE and play.seat.may("undo"):
            raise Refusal(
                f"Too much later play stands on that: an undo takes back at most {MOST_AT_ONCE} "
                "entries at once. Undo a later entry first."
            )
        if chain and not (self.rewind and play.seat.may("undo")):
            raise _in_the_way(play, target, chain)
        try:
            for past in reversed([target, *chain]):
                rewrite(play, (change.reversed() for change in past.changes))
        except DoesNotFit:
            raise Refusal("Too much has changed since for that to be undone.") from None
        _require_same_side(play)
        _announce(play, [target, *chain], undone=True)

    def _target(self, play: Play) -> Entry:
        if self.seq is not None:
            target = _numbered(play, self.seq)
            if target.undone:
                raise Refusal("That is already undone.")
            return target
        latest = _latest(play, lambda past: _stands(past) and _is_meant(play, past))
        if latest is None:
            raise Refusal("There is nothing to undo.")
        return latest.entry


class Redo(Command):
    """Bring back what was undone, with the same dice (GM)."""

    redoes: ClassVar[bool] = True
    can_be_prepared = False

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
            if not _numbered(play, self.seq).undone:
                raise Refusal("That has not been undone.")
            return _still_undone(play, {self.seq})
        for past in islice(play.outside.history(), LOOK_BACK):
            if not past.entry.undoable:  # Then it is an undo.
                amended = filter(None, map(play.outside.entry, past.entry.amends))
                if any(entry.undone for entry in amended):
                    return _still_undone(play, set(past.entry.amends))
        raise Refusal("There is nothing to redo.")


def _stands(past: Past) -> bool:
    return past.entry.undoable and not past.entry.undone


def _is_own(play: Play, past: Past) -> bool:
    return past.entry.seat == play.seat.id


def _is_game_action(past: Past) -> bool:
    """Whether it rolled dice or changed more than bookkeeping, such as the consent to undo."""
    return past.entry.rolled or not all(change.entity.bookkeeping for change in past.changes)


def _is_meant(play: Play, past: Past) -> bool:
    """Whether an undo that names no entry could mean this one."""
    if play.seat.sees_all:
        return True
    within_reach = play.seat.may("undo") and past.entry.reached(play.seat)
    return _is_game_action(past) and (within_reach or _is_own(play, past))


def _latest(play: Play, wanted: Callable[[Past], bool]) -> Past | None:
    return next(filter(wanted, islice(play.outside.history(), LOOK_BACK)), None)


def _numbered(play: Play, seq: int) -> Entry:
    entry = play.outside.entry(seq) if 0 < seq < 2**62 else None
    if entry and entry.undoable and (play.seat.sees_all or entry.reached(play.seat)):
        return entry
    raise NotFound(f"Entry {seq} is not a change to the game.")


def _back_to(play: Play, seq: int) -> Iterator[Past]:
    return takewhile(lambda past: past.entry.seq >= seq, play.outside.history())


def _still_undone(play: Play, seqs: Collection[int]) -> list[Past]:
    named = (past for past in _back_to(play, min(seqs)) if past.entry.seq in seqs)
    return [past for past in named if past.entry.undone][::-1]


def _standing_from(play: Play, target: Entry) -> list[Past]:
    """The target and the later entries that are not undone. It stops early to refuse a player."""
    not_yours = NotAllowed("You can undo only your own last action. The GM can undo any.")
    limited = not play.seat.may("undo")
    if limited and target.seat != play.seat.id:
        raise not_yours
    actions_left = AFTER_A_DISCARD if play.system.discards(target.type) else 0
    standing = []
    for past in filter(_stands, _back_to(play, target.seq)):
        if (
            limited
            and past.entry.seq != target.seq
            and _is_own(play, past)
            and _is_game_action(past)
        ):
            actions_left -= 1
            if actions_left < 0:
                raise not_yours
        standing.append(past)
    if not standing or standing[-1].entry.seq != target.seq:  # Another process was quicker.
        raise Refusal("That is already undone.")
    return standing[::-1]


def _require_harmless(play: Play, target: Past, later: Sequence[Past]) -> None:
    if target.entry.rolled:
        way = "you need consent to" if play.seat.side else "only the GM can"
        remedy = ASK_TO_UNDO if play.seat.side else None
        raise NotAllowed(f"Your last action rolled dice, so {way} undo it.", remedy=remedy)
    if target.entry.revealed:
        raise NotAllowed("Your last action changed what you can see, so only the GM can undo it.")
    if any(_unassigned_something_from(play.seat.id, past) for past in later):
        raise NotAllowed("What you hold has changed since, so only the GM can undo that.")
    if play.seat.side and _others_have_played_since(play, target, later):
        raise NotAllowed(
            "Your opponent has played since, so you need consent to undo that.", remedy=ASK_TO_UNDO
        )


def _others_have_played_since(play: Play, target: Past, later: Sequence[Past]) -> bool:
    """Whether others have played in the open since, having seen the target."""
    is_public = any(event.audience.everyone for event in target.entry.events)
    return is_public and any(
        _is_game_action(past) and past.entry.reached(play.seat) for past in later
    )


def _require_same_side(play: Play) -> None:
    """Refuse an undo that would let a GM on one side see both, which needs consent."""
    if play.seat.is_gm and not play.seat.may("look"):
        after = play.system.seating(play.world, play.get(Seat, play.seat.id))
        if after.may("look"):
            raise NotAllowed("That would show you the other side, which takes their consent.")


def _unassigned_something_from(seat: str, past: Past) -> bool:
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
