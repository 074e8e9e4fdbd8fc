"""What can be done with a cue."""

from collections.abc import Iterator

from rules.common.binder.cues import editing
from rules.common.binder.cues.cue import Cue, mark_of
from rules.common.binder.cues.game import occasions_of
from rules.common.binder.cues.running import RearmCue, RunCue, SkipCue
from rules.common.binder.offers import TITLE, page_choices
from rules.common.binder.page import Page
from rules.common.needs import among
from rules.engine import Entity, Need, Offer, System, View

AUTOMATIC = Need(field="automatic", label="Run by itself, without asking", type="flag")


def cue_offers(view: View, subject: Entity | None) -> Iterator[Offer]:
    if not view.seat.is_gm:
        return
    if subject is None:
        yield new_cue(None)
    elif isinstance(subject, Page) and not subject.journal:
        yield new_cue(subject.id)
    elif isinstance(subject, Cue):
        yield run(subject)
        yield from arranging(view, subject)
        yield from triggers(view, subject)
        yield from _editing(subject)


def new_cue(page: str | None) -> Offer:
    return Offer("New cue…", editing.CreateCue(title="Lights out", page=page), (TITLE,), asks=True)


def run(cue: Cue) -> Offer:
    again = cue.state == "done"
    return Offer("Run it again" if again else "Run it", RunCue(cue=cue.id, again=again))


def skip_or_rearm(cue: Cue) -> Offer:
    if cue.state == "ready":
        return Offer("Skip", SkipCue(cue=cue.id))
    return Offer("Make it ready again", RearmCue(cue=cue.id))


def arranging(view: View, cue: Cue) -> Iterator[Offer]:
    yield skip_or_rearm(cue)
    yield Offer("Copy", editing.CopyCue(cue=cue.id))
    if pages := view.recall(page_choices, False):
        need = among("page", "Page", pages, optional=True)
        yield Offer("Move to a page…", editing.MoveCue(cue=cue.id, page=cue.page), (need,), True)
    yield Offer("Delete", editing.DeleteCue(cue=cue.id))


def triggers(view: View, cue: Cue) -> Iterator[Offer]:
    for key, occasion in occasions_of(System.of(view)).items():
        needs = (occasion.which(view),) if occasion.which else ()
        required = [need for need in needs if not need.optional]
        if required and not required[0].choices:
            continue
        command = editing.SetTrigger(cue=cue.id, on=key)
        if cue.trigger and cue.trigger.on == key:
            command = command.but(**dict(cue.trigger))
        elif required:
            command = command.but(which=required[0].choices[0].value)
        yield Offer(f"{occasion.label}…", command, (*needs, AUTOMATIC), asks=True)
    if cue.trigger:
        yield Offer("Only by hand", editing.SetTrigger(cue=cue.id))


def step_offers(cue: Cue, number: int) -> Iterator[Offer]:
    remove = editing.RemoveStep(cue=cue.id, number=number, mark=mark_of(cue.steps[number - 1]))
    for way, to in (("up", number - 1), ("down", number + 1)):
        if 1 <= to <= len(cue.steps):
            yield Offer(f"Move step {number} {way}", editing.MoveStep(to=to, **remove.arguments()))
    yield Offer(f"Remove step {number}", remove)


def _editing(cue: Cue) -> Iterator[Offer]:
    """For programs. A person gets the cue's own page in the binder."""
    changes = Need(field="changes", label="Title and steps", type="object")
    yield Offer("Edit", editing.EditCue(cue=cue.id, changes={"title": cue.title}), (changes,), True)
    step = Need(field="step", label="A command", type="object")
    add = editing.AddStep(cue=cue.id, step={"type": "say", "text": "The lights flicker."})
    yield Offer("Add a step", add, (step,), asks=True)
    for number in range(1, len(cue.steps) + 1):
        yield from step_offers(cue, number)
