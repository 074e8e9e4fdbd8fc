"""Checking a cue's steps, and playing them in turn, for real or in a rehearsal."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from rules.common.binder.cues.cue import Cue
from rules.common.binder.cues.names import gone, plainly
from rules.common.binder.cues.stand_ins import Made, ids_in, made_by, real_id, with_step_ids
from rules.common.binder.cues.wording import step_in_words
from rules.common.binder.editing import TickBox
from rules.common.binder.links import target_of
from rules.common.binder.markup import Link, said, spoken
from rules.common.binder.sharing import SharePage
from rules.common.binder.tables import RANDOM_TABLES
from rules.common.reveal_warnings import with_dummies
from rules.common.sound import SOUND
from rules.common.stage import STAGE
from rules.common.talk import TALK
from rules.common.talk.posts import Say
from rules.dice.cup import Cup
from rules.engine import (
    Command,
    Json,
    Malformed,
    Play,
    Refusal,
    Seat,
    Surroundings,
    System,
    View,
    World,
    check_command,
    preview_command,
    run_as_if_sent,
)

STAGECRAFT = frozenset(
    (*TALK.commands, *STAGE.commands, *SOUND.commands, *RANDOM_TABLES.commands, SharePage, TickBox)
)
"""All that the cues of a GM who plays a side may hold. A cue is refused whole if a step fails, so
orders in one could scout ahead, or be tried until the dice fell well, at no cost."""


class Misfit(Refusal):
    """A step cannot be done as things stand."""

    def __init__(self, view: View, cue: Cue, number: int, cause: str) -> None:
        words = plainly(step_in_words(view, cue, cue.steps[number - 1]))
        super().__init__(f"Step {number} ({words}) does not fit: {cause}")
        self.cause = cause


class Rehearsal(NamedTuple):
    """Some steps played on a draft that is thrown away, as far as they fit."""

    play: Play
    made: Made
    misfits: dict[int, str]
    warnings: dict[int, str]


def command_in(system: System, step: Json) -> Command:
    """A refusal, unless this is a command that a cue can hold."""
    command = system.parse(step)
    if not command.can_be_prepared:
        raise Malformed(f"A cue cannot hold the command {command.type}.")
    if command.typed:
        raise Malformed("A step cannot have “typed”, which is for text that is being typed now.")
    return command


def may_prepare(seat: Seat, command: Command) -> bool:
    return command.can_be_prepared and (seat.sees_all or type(command) in STAGECRAFT)


def run_steps(play: Play, cue: Cue) -> None:
    made: dict[str, str] = {}
    for number in range(1, len(cue.steps) + 1):
        made |= _run_step(play, cue, number, made)


def rehearse(view: View, world: World, outside: Surroundings, cue: Cue, count: int) -> Rehearsal:
    """The first so many steps, with dummy dice. One that does not fit is passed over."""
    outside = with_dummies(outside)
    play = Play(view.system, world, view.seat, outside, Cup(outside.dice))
    made: dict[str, str] = {}
    misfits, warnings = {}, {}
    for number, step in enumerate(cue.steps[:count], 1):
        before = play.view(play.seat)
        try:
            made |= _run_step(play, cue, number, made)
        except Misfit as misfit:
            misfits[number] = misfit.cause
        else:
            warnings[number] = preview_command(before, as_sent(before, step, made)).warning
    return Rehearsal(play, made, misfits, warnings)


def check_steps(view: View, cue: Cue) -> None:
    """Raise any misfit that shows without playing the steps.

    A step can be checked in full until one has changed the world. After that, only for what it is
    and for whether what it names is gone.
    """
    is_unchanged = True
    for number, step in enumerate(cue.steps, 1):
        with _naming(view, cue, number):
            command = _admitted(view, cue, step)
            if is_unchanged:
                check_command(view, as_sent(view, step, {}))
        is_unchanged = is_unchanged and command.is_talk


def as_sent(view: View, step: Json, made: Made) -> Command:
    """A step's command as things now stand."""
    system = System.of(view)
    command = system.parse(with_step_ids(system, step, lambda id: real_id(view, made, id)))
    return command.but(text=_aloud(view, command.text)) if isinstance(command, Say) else command


def _run_step(play: Play, cue: Cue, number: int, made: Made) -> Made:
    view, step = play.view(play.seat), cue.steps[number - 1]
    with _naming(view, cue, number):
        _admitted(view, cue, step)
        return made_by(number, run_as_if_sent(play, as_sent(view, step, made)).changes)


def _admitted(view: View, cue: Cue, step: Json) -> Command:
    command = command_in(System.of(view), step)
    if not may_prepare(view.seat, command):
        raise Refusal("While you play a side, a cue can only tell, show, roll and play sounds.")
    if lost := gone(view, cue, ids_in(System.of(view), step)):
        raise Refusal(f"{lost.name[:1].upper()}{lost.name[1:]} is gone.")
    return command


def _aloud(view: View, text: str) -> str:
    """Text that was pasted from a page is read as it would be there, with no asides or brackets."""

    def as_said(link: Link) -> str | None:
        if target := target_of(view, link):
            return said(link, target.name)
        # What may be a mistyped roll is left for the post to refuse.
        may_be_a_roll = not (link.words or link.embedded) and re.search(r"\d|@", link.written)
        return None if may_be_a_roll else said(link)

    return spoken(text, as_said)


@contextmanager
def _naming(view: View, cue: Cue, number: int) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Misfit(view, cue, number, str(refusal)) from refusal
