"""Preparing a cue: its title, its steps and its trigger."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import ClassVar, Literal

from pydantic import Field

from rules.common.binder.cues.cue import MOST_STEPS, Cue, Steps, Trigger, Which, mark_of
from rules.common.binder.cues.names import with_names
from rules.common.binder.cues.running import CueCommand, stop_asking, tell_of_cue
from rules.common.binder.cues.stand_ins import ids_in, maker_of, with_maker, with_step_ids
from rules.common.binder.cues.steps import command_in
from rules.common.binder.cues.triggers import check_trigger, question_about
from rules.common.binder.page import require_own_page
from rules.common.seats import tell_gm_alone
from rules.engine import (
    LONGEST_NAME,
    Command,
    Conflict,
    Id,
    Json,
    Malformed,
    Name,
    Play,
    Prompt,
    Refusal,
    System,
    View,
)

COPY = " (copy)"


class CreateCue(Command):
    """Prepare a cue (GM).

    Its steps are ordinary commands. They need not be possible yet, only when their turn comes.
    """

    can_be_prepared = False

    type: Literal["create_cue"] = "create_cue"
    title: Name
    steps: Steps = ()
    trigger: Trigger | None = None
    page: str | None = Field(default=None, description="The page that lists it.")

    def check(self, view: View) -> None:
        view.require_gm("prepare a cue")
        require_own_page(view, self.page)
        _check_steps(view, self.steps)
        if self.trigger:
            check_trigger(view, self.trigger)

    def run(self, play: Play) -> None:
        _create(play, **self.arguments("page"), page=self.page or None)


class CopyCue(CueCommand):
    """Make a copy of a cue, which is ready to run (GM)."""

    type: Literal["copy_cue"] = "copy_cue"

    def run(self, play: Play) -> None:
        cue = play.get(Cue, self.cue)
        title = cue.title[: LONGEST_NAME - len(COPY)] + COPY
        _create(play, title=title, **cue.model_dump(include={"steps", "trigger", "page", "names"}))


class EditCue(CueCommand):
    """Change a cue's `title`, or all of its `steps` (GM)."""

    type: Literal["edit_cue"] = "edit_cue"
    changes: Json

    def check(self, view: View) -> None:
        super().check(view)
        if not self.changes.keys() <= {"title", "steps"}:
            raise Malformed("Only a cue's title and steps can be changed here.")
        cue = view.get(Cue, self.cue).but(**self.changes)
        if "steps" in self.changes:
            _check_steps(view, cue.steps)

    def run(self, play: Play) -> None:
        cue = _change(play, self.cue, **self.changes)
        if question := play.world.find(Prompt, cue.due_id):
            play.change(question, question=question_about(cue))
        # Without its title, so that the saves of one spell of typing fold into one entry.
        tell_gm_alone(play, "the binder", "A cue is changed.", about=cue.id)


class MoveCue(CueCommand):
    """List a cue under a `page`, or by default at the front of the binder (GM)."""

    type: Literal["move_cue"] = "move_cue"
    page: str | None = None

    def check(self, view: View) -> None:
        super().check(view)
        require_own_page(view, self.page)

    def run(self, play: Play) -> None:
        cue = _change(play, self.cue, page=self.page or None, position=_next_position(play))
        tell_of_cue(play, cue, "is moved")


class DeleteCue(CueCommand):
    """Delete a cue (GM)."""

    discards: ClassVar[bool] = True

    type: Literal["delete_cue"] = "delete_cue"

    def run(self, play: Play) -> None:
        cue = play.get(Cue, self.cue)
        play.remove(cue)
        tell_of_cue(play, cue, "is deleted")


class SetTrigger(CueCommand):
    """Say when a cue falls due. With no `on`, it runs only by hand (GM)."""

    type: Literal["set_cue_trigger"] = "set_cue_trigger"
    on: Id | None = Field(default=None, description="The occasion. A cue's offers list them.")
    which: Which = Field(default="", description="The zone, number or name. By default, any.")
    automatic: bool = Field(default=False, description="Run it by itself, without asking.")

    @property
    def trigger(self) -> Trigger | None:
        return Trigger(**self.arguments("cue")) if self.on else None

    def check(self, view: View) -> None:
        super().check(view)
        if self.trigger and self.trigger != view.get(Cue, self.cue).trigger:
            check_trigger(view, self.trigger)

    def run(self, play: Play) -> None:
        cue = _change(play, self.cue, trigger=self.trigger)
        stop_asking(play, cue)
        tell_of_cue(play, cue, "has a new trigger" if self.on else "has no trigger")


class StepsCommand(CueCommand):
    deed: ClassVar[str]

    @abstractmethod
    def steps_after(self, system: System, steps: Sequence[Json]) -> Sequence[Json]: ...

    def check(self, view: View) -> None:
        super().check(view)
        cue = view.get(Cue, self.cue)
        cue.but(steps=self.steps_after(System.of(view), cue.steps))

    def run(self, play: Play) -> None:
        steps = self.steps_after(System.of(play), play.get(Cue, self.cue).steps)
        tell_of_cue(play, _change(play, self.cue, steps=steps), self.deed)


class AddStep(StepsCommand):
    """Put a step at the end of a cue (GM)."""

    deed = "gets a step"

    type: Literal["add_cue_step"] = "add_cue_step"
    step: Json = Field(description="An ordinary command.")

    def steps_after(self, system: System, steps: Sequence[Json]) -> Sequence[Json]:
        if len(steps) >= MOST_STEPS:
            raise Refusal(f"A cue can have at most {MOST_STEPS} steps. Go on in another.")
        step = _without_nulls(self.step)
        check_step(system, step, len(steps) + 1)
        return (*steps, step)


class OneStepCommand(StepsCommand):
    number: int = Field(ge=1, le=MOST_STEPS, description="Which step, counting from 1.")
    mark: Id | None = Field(default=None, description="From an offer, in case the step has moved.")

    def step_in(self, steps: Sequence[Json]) -> Json:
        if self.number > len(steps) or self.mark not in (None, mark_of(steps[self.number - 1])):
            raise Conflict(f"Step {self.number} is no longer there, or has been changed.")
        return steps[self.number - 1]


class EditStep(OneStepCommand):
    """Change some fields of a step. With a `type`, the changes take its place altogether (GM)."""

    deed = "has a step changed"

    type: Literal["edit_cue_step"] = "edit_cue_step"
    changes: Json = Field(description="A field that is null goes back to its default.")

    def steps_after(self, system: System, steps: Sequence[Json]) -> Sequence[Json]:
        old = self.step_in(steps)
        step = _without_nulls(self.changes if "type" in self.changes else old | self.changes)
        check_step(system, step, self.number)
        return (*steps[: self.number - 1], step, *steps[self.number :])


class MoveStep(OneStepCommand):
    """Give a step another place in its cue (GM)."""

    deed = "has a step moved"

    type: Literal["move_cue_step"] = "move_cue_step"
    to: int = Field(ge=1, le=MOST_STEPS, description="Its new number.")

    def steps_after(self, system: System, steps: Sequence[Json]) -> Sequence[Json]:
        self.step_in(steps)
        order = [number for number in range(1, len(steps) + 1) if number != self.number]
        order.insert(self.to - 1, self.number)
        return rearranged(system, steps, order)


class RemoveStep(OneStepCommand):
    """Take a step out of a cue (GM)."""

    deed = "loses a step"
    discards: ClassVar[bool] = True

    type: Literal["remove_cue_step"] = "remove_cue_step"

    def steps_after(self, system: System, steps: Sequence[Json]) -> Sequence[Json]:
        self.step_in(steps)
        order = [number for number in range(1, len(steps) + 1) if number != self.number]
        return rearranged(system, steps, order)


def rearranged(system: System, steps: Sequence[Json], order: Sequence[int]) -> list[Json]:
    """The steps with these numbers. Each stand-in follows the step that makes its thing."""

    def renumbered(id: str) -> str:
        maker = maker_of(id)
        return with_maker(id, order.index(maker) + 1) if maker in order else id

    for place, number in enumerate(order):
        for maker in filter(None, map(maker_of, ids_in(system, steps[number - 1]))):
            if maker < number and maker not in order[:place]:
                raise Refusal(f"Step {number} needs what step {maker} makes before it.")
    return [with_step_ids(system, steps[number - 1], renumbered) for number in order]


def _check_steps(view: View, steps: Sequence[Json]) -> None:
    for number, step in enumerate(steps, 1):
        try:
            check_step(System.of(view), step, number)
        except Refusal as refusal:
            raise Malformed(f"Step {number}: {refusal}") from refusal


def check_step(system: System, step: Json, number: int) -> None:
    command_in(system, step)
    for maker in map(maker_of, ids_in(system, step)):
        if maker is not None and not 0 < maker < number:
            raise Malformed("A step can name only what an earlier step makes.")


def _without_nulls(step: Json) -> Json:
    return {name: value for name, value in step.items() if value is not None}


def _create(play: Play, **fields: object) -> None:
    cue = play.create(Cue, position=_next_position(play), **fields)
    tell_of_cue(play, _change(play, cue.id), "is prepared")


def _change(play: Play, id: str, /, **fields: object) -> Cue:
    return play.put(with_names(play.view(play.seat), play.get(Cue, id).but(**fields)))


def _next_position(play: Play) -> int:
    return max((cue.position for cue in play.world.all(Cue)), default=0) + 1
