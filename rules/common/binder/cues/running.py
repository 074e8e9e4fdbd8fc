"""Running a cue, skipping it, and making it ready again."""

from typing import ClassVar, Literal

from pydantic import Field

from rules.common.binder.cues.cue import Cue
from rules.common.binder.cues.game import time_in
from rules.common.binder.cues.steps import check_steps, run_steps
from rules.common.seats import gm_alone, tell_gm_alone
from rules.common.wording import counted
from rules.engine import Command, Play, Preview, Prompt, Refusal, Remedy, View


class CueCommand(Command):
    can_be_prepared = False

    cue: str

    def check(self, view: View) -> None:
        view.get(Cue, self.cue)
        view.require_gm("use cues")


class RunCue(CueCommand):
    """Run a cue's steps as one entry, and tick it off (GM).

    Each step is checked and played as if it were sent by itself. If one does not fit, the refusal
    names it, and nothing changes.
    """

    runs_others: ClassVar[bool] = True

    type: Literal["run_cue"] = "run_cue"
    again: bool = Field(default=False, description="Run it even if it has been run already.")
    if_due: bool = Field(default=False, description="Refuse unless its trigger has made it due.")

    def check(self, view: View) -> None:
        super().check(view)
        cue = view.get(Cue, self.cue)
        if self.if_due and not view.find(Prompt, cue.due_id):
            raise Refusal(f"“{cue.title}” is not due.")
        if cue.state == "done" and not self.again:
            remedy = Remedy("Run it again", self.but(again=True).as_json())
            raise Refusal(f"“{cue.title}” has been run already.", remedy=remedy)
        if not cue.steps:
            raise Refusal(f"“{cue.title}” has no steps yet.")
        check_steps(view, cue)

    def preview(self, view: View) -> Preview:
        return Preview(summary=counted(len(view.get(Cue, self.cue).steps), "step"))

    def run(self, play: Play) -> None:
        cue = play.get(Cue, self.cue)
        # It is ticked off first, so that its own steps cannot make it due.
        _tick_off(play, cue, state="done", runs=cue.runs + 1)
        how = "runs by itself" if self.if_due else "runs"
        play.tell(f"The cue “{cue.title}” {how}.", to=gm_alone(play.world), about=cue.id)
        run_steps(play, cue)


class SkipCue(CueCommand):
    """Tick a cue off without running it (GM)."""

    type: Literal["skip_cue"] = "skip_cue"

    def check(self, view: View) -> None:
        super().check(view)
        if (cue := view.get(Cue, self.cue)).state != "ready":
            raise Refusal(f"“{cue.title}” is ticked off already.")

    def run(self, play: Play) -> None:
        cue = play.get(Cue, self.cue)
        _tick_off(play, cue, state="skipped")
        tell_of_cue(play, cue, "is skipped")


class RearmCue(CueCommand):
    """Make a cue that was run or skipped ready again, and its trigger with it (GM)."""

    type: Literal["rearm_cue"] = "rearm_cue"

    def check(self, view: View) -> None:
        super().check(view)
        if (cue := view.get(Cue, self.cue)).state == "ready":
            raise Refusal(f"“{cue.title}” is ready already.")

    def run(self, play: Play) -> None:
        cue = play.change(play.get(Cue, self.cue), state="ready", ticked_at="")
        tell_of_cue(play, cue, "is ready again")


def tell_of_cue(play: Play, cue: Cue, what: str) -> None:
    about = cue.id if play.world.find(Cue, cue.id) else None
    tell_gm_alone(play, "the binder", f"The cue “{cue.title}” {what}.", about)


def stop_asking(play: Play, cue: Cue) -> None:
    if question := play.world.find(Prompt, cue.due_id):
        play.remove(question)


def _tick_off(play: Play, cue: Cue, **fields: object) -> None:
    play.change(cue, ticked_at=time_in(play.view(play.seat)), **fields)
    stop_asking(play, cue)
