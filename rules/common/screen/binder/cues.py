"""Cues in the binder: their cards, the one that is open, and the question that a due one asks."""

from collections.abc import Callable, Hashable
from functools import cache
from typing import NamedTuple, cast

from rules.common.binder.cues import offers
from rules.common.binder.cues.cue import MOST_STEPS, Cue, Trigger, in_order
from rules.common.binder.cues.editing import EditCue, MoveStep
from rules.common.binder.cues.names import Word
from rules.common.binder.cues.outlook import Outlook, outlook_of
from rules.common.binder.cues.triggers import DueCue, check_trigger
from rules.common.binder.cues.wording import LONGEST_OPENING, step_in_words, trigger_in_words
from rules.common.binder.page import Page
from rules.common.needs import without_needs
from rules.common.screen.binder.trail import trail_to
from rules.common.seats import player_choices
from rules.engine import (
    Command,
    Focus,
    Offer,
    Panel,
    Refusal,
    Surroundings,
    View,
    World,
    checked_offer,
    checked_offers,
    open_prompts,
    panels_in,
)

MOST_LISTED = 20
MOST_REHEARSED = 3
"""Of the cues that are due. Each is played through again after every entry."""


class ListedStep(NamedTuple):
    words: tuple[Word, ...]
    reading: str = ""
    """The whole of a text to read aloud, if that is more than one short line."""
    offers: tuple[tuple[str, Offer], ...] = ()
    """Each with the name of its icon."""
    misfit: str = ""
    warning: str = ""


def cue_list(view: View, page: str | None) -> Panel:
    """The cues under a page. With None, those at the front, and any others that are due."""
    own, due = view.recall(listed_on, page), view.recall(_due)
    elsewhere = () if page else (id for id in due if id not in own)
    ids = (*elsewhere, *own)
    ready = set(view.recall(_ready))
    wanted = set(sorted(ids, key=lambda id: (id not in due, id not in ready))[:MOST_LISTED])
    return Panel(
        "binder/cues/list.html",
        "cues",
        page=page or "",
        cards=tuple(view.recall(_card, id) for id in ids if id in wanted),
        count=len(own) if len(ids) > MOST_LISTED else 0,
        has_none=not view.all(Cue),
        new=checked_offer(view, offers.new_cue(page)),
    )


def listed_on(view: View, page: str | None) -> tuple[str, ...]:
    return tuple(cue.id for cue in in_order(view) if cue.page == page)


def _ready(view: View) -> tuple[str, ...]:
    return tuple(cue.id for cue in view.all(Cue) if cue.state == "ready")


def _due(view: View) -> tuple[str, ...]:
    return tuple(prompt.cue for prompt in open_prompts(view, DueCue))


def _card(view: View, id: str) -> Panel:
    cue = view.get(Cue, id)
    if question := view.find(DueCue, cue.due_id):
        return Panel("binder/cues/due.html", f"cue-{id}", **view.recall(_when_due, question))
    is_ready = cue.state == "ready"
    return Panel(
        "binder/cues/card.html",
        f"cue-{id}",
        cue=cue.showing(("title", "state", "ticked_at", "trigger")),
        trigger=trigger_in_words(view, cue) if is_ready else (),
        is_adrift=_is_adrift(view, cue),
        run=checked_offer(view, offers.run(cue)) if is_ready and cue.steps else None,
    )


def due_question(view: View, question: DueCue) -> Panel:
    """It stands among the other questions, which come to the GM on any tab."""
    inputs = view.recall(_when_due, question)
    return Panel("binder/cues/due.html", f"prompt-{question.id}", question=question.id, **inputs)


def _when_due(view: View, question: DueCue) -> dict[str, Hashable]:
    cue = view.get(Cue, question.cue)
    return {
        "cue": cue.showing(("title", "trigger")),
        "trigger": trigger_in_words(view, cue),
        "cause": question.cause,
        "steps": tuple(ListedStep(step_in_words(view, cue, step)) for step in cue.steps),
        "run": checked_offer(view, offers.run(cue)),
        "skip": checked_offer(view, offers.skip_or_rearm(cue)),
    }


def cue_editor(view: View, focus: Focus) -> Panel:
    cue = view.get(Cue, focus.page)
    question = view.find(DueCue, cue.due_id)
    skip, *more = map(without_needs, checked_offers(view, offers.arranging(view, cue)))
    return Panel(
        "binder/cues/editor.html",
        f"open-cue-{cue.id}",
        cue=cue.showing(("title", "state", "ticked_at", "trigger", "page")),
        trail=trail_to(view, view.find(Page, cue.page)),
        edit=Offer("", EditCue(cue=cue.id, changes={})),
        more=tuple(more),
        trigger=trigger_in_words(view, cue),
        is_adrift=_is_adrift(view, cue),
        cause=question.cause if question else "",
        triggers=tuple(map(without_needs, checked_offers(view, offers.triggers(view, cue)))),
        steps=tuple(_line(view, cue, number) for number in range(1, len(cue.steps) + 1)),
        has_room=len(cue.steps) < MOST_STEPS,
        run=checked_offer(view, offers.run(cue)),
        skip=skip,
    )


def _line(view: View, cue: Cue, number: int) -> ListedStep:
    step = cue.steps[number - 1]
    text = str(step.get("text", "")) if step.get("type") == "say" else ""
    tools = checked_offers(view, offers.step_offers(cue, number))
    return ListedStep(
        step_in_words(view, cue, step),
        text if len(text) > LONGEST_OPENING or "\n" in text.strip() else "",
        tuple((_icon_for(offer.command), offer) for offer in tools),
    )


def _icon_for(command: Command) -> str:
    if not isinstance(command, MoveStep):
        return "x"
    return "arrow-up" if command.to < command.number else "arrow-down"


def _is_adrift(view: View, cue: Cue) -> bool:
    """Whether it waits for a zone that is gone, or a countdown that nothing will start."""
    if not (cue.trigger and cue.state == "ready") or view.find(DueCue, cue.due_id):
        return False
    return not view.recall(_can_come, cue.trigger)


def _can_come(view: View, trigger: Trigger) -> bool:
    try:
        check_trigger(view, trigger)
    except Refusal:
        return False
    return True


def rehearsing(
    view: View, world: World, outside: Callable[[], Surroundings], focus: Focus
) -> Callable[[Panel], Panel]:
    """Gives a function that adds, to the cues that are due or open, what would come of them.

    That takes the world, which is more than any panel is built from. So it is done afterwards.
    """
    ids = view.recall(_due)[:MOST_REHEARSED] if view.seat.is_gm else ()
    if not (ids := (*ids, focus.page) if view.find(Cue, focus.page) else ids):
        return lambda panel: panel

    @cache
    def outlook(id: str) -> Outlook:
        return outlook_of(view, world, outside(), view.get(Cue, id))

    def completed(panel: Panel) -> Panel:
        inputs = panel.inputs
        if isinstance(cue := inputs.get("cue"), Cue) and "steps" in inputs and cue.id in ids:
            inputs |= _foreseen(
                view, cast("tuple[ListedStep, ...]", inputs["steps"]), outlook(cue.id)
            )
        for name, value in panel.inputs.items():
            if children := tuple(map(completed, panels_in(value))):
                inputs[name] = children if isinstance(value, tuple) else children[0]
        return type(panel)(panel.template, panel.id, **inputs)

    return completed


def _foreseen(view: View, steps: tuple[ListedStep, ...], outlook: Outlook) -> dict[str, Hashable]:
    lines = tuple(
        line._replace(misfit=outlook.misfits.get(n, ""), warning=outlook.warnings.get(n, ""))
        for n, line in enumerate(steps, 1)
    )
    audience = outlook.audience(len(player_choices(view)))
    return {"steps": lines, "audience": audience, "is_rehearsed": True}
