"""When a cue falls due.

The command that sets a cue off, which is often a player's, only opens a question for the GM. A cue
that runs by itself is then sent as the GM's own command, in an entry of its own. So it cannot fail
the player's command, and none of it is the player's to edit or undo.
"""

from collections.abc import Iterator, Mapping
from typing import Annotated, ClassVar

from rules.common.binder.cues.cue import Cue, Trigger, in_order
from rules.common.binder.cues.game import occasions_of
from rules.common.binder.cues.running import RunCue, SkipCue
from rules.common.names import name_key
from rules.common.seats import gm_of
from rules.engine import (
    Id,
    Malformed,
    Offer,
    Outcome,
    Play,
    Prompt,
    Ref,
    Seat,
    System,
    View,
    World,
)

MOST_AT_ONCE = 10
"""How many cues one command can set running. Any others ask."""


class DueCue(Prompt):
    """Dismissing it leaves the cue ready for the next time."""

    topic = "due_cue"
    shown: ClassVar[tuple[str, ...]] = (*Prompt.shown, "cue", "cause")
    bookkeeping: ClassVar[bool] = True
    is_a_cause: ClassVar[bool] = True

    cue: Annotated[Id, Ref("cue")]
    cause: str

    def offers(self, view: View) -> Iterator[Offer]:
        yield Offer("Run it", RunCue(cue=self.cue))
        yield Offer("Skip", SkipCue(cue=self.cue))

    def resume(self, play: Play, answer: tuple[str, ...]) -> None:
        """It has no choices, and is settled by its offers."""

    def is_needed(self, world: World) -> bool:
        return world.get(Cue, self.cue).state == "ready"


def question_about(cue: Cue) -> str:
    return f"The cue “{cue.title}” is due."


def fall_due(play: Play) -> None:
    """A step of upkeep. It takes no id and no die, so that the rest plays as it would without."""
    if not (play.happenings and (waiting := play.world.recall(_waiting))):
        return
    gm = play.system.seating(play.world, play.get(Seat, gm_of(play.world)))
    for happening in (each for each in play.happenings if each.is_open or gm.sees_all):
        for which in ("", *happening.which):
            for cue in waiting.get((happening.what, name_key(which)), ()):
                _ask_about(play, cue, happening.news)


def _ask_about(play: Play, cue: Cue, cause: str) -> None:
    """A second cause is noted too, so that the cue stays due if the first is undone."""
    if asked := play.world.find(DueCue, cue.due_id):
        play.change(asked, cause=cause)
    else:
        question = question_about(cue)
        play.create(DueCue, id=cue.due_id, cue=cue.id, question=question, cause=cause, choices=())


def _waiting(world: World) -> Mapping[tuple[str, str], list[Cue]]:
    waiting: dict[tuple[str, str], list[Cue]] = {}
    for cue in in_order(world):
        if cue.trigger and cue.state == "ready":
            waiting.setdefault((cue.trigger.on, name_key(cue.trigger.which)), []).append(cue)
    return waiting


def set_off_by(outcome: Outcome) -> list[RunCue]:
    """What to send as the GM, once a command is stored.

    An undo or a redo sets nothing running. Nor does a cue that ran by itself, since nobody asks
    this of it: a cue that it makes due waits for the GM, and so cues cannot loop.
    """
    new = () if outcome.amended else (each.after for each in outcome.changes if not each.before)
    cues = (outcome.world.get(Cue, each.cue) for each in new if isinstance(each, DueCue))
    automatic = [cue for cue in cues if cue.trigger and cue.trigger.automatic]
    return [RunCue(cue=cue.id, if_due=True) for cue in automatic[:MOST_AT_ONCE]]


def check_trigger(view: View, trigger: Trigger) -> None:
    occasions = occasions_of(System.of(view))
    if (occasion := occasions.get(trigger.on)) is None:
        known = ", ".join(occasions) or "nothing"
        raise Malformed(f"A cue cannot wait for “{trigger.on}”. Here it can wait for: {known}.")
    need = occasion.which(view) if occasion.which else None
    if need is None:
        if trigger.which:
            raise Malformed(f"“{occasion.label}” takes no “which”.")
    elif not trigger.which:
        if not need.optional:
            raise Malformed(f"“{occasion.label}” needs a “which”.")
    elif need.type == "number":
        if trigger.which not in map(str, range(need.minimum or 1, (need.maximum or 1) + 1)):
            raise Malformed(f"Give a whole number from {need.minimum} to {need.maximum}.")
    elif trigger.which not in {choice.value for choice in need.choices}:
        raise Malformed(f"“{trigger.which}” is not one of the choices for “{occasion.label}”.")
