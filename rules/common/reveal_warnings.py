"""The warning that a GM gets before a reveal, since an undo cannot make players forget it.

It is worked out from the whole world, so only a seat that sees everything is ever given one.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import count

from rules.common.wording import listed
from rules.engine import (
    Command,
    Outcome,
    Preview,
    Refusal,
    Reveal,
    Seat,
    Subcommand,
    Surroundings,
    System,
    World,
    check_command,
    preview_command,
    resolve,
    reveals_between,
    view_of,
)

MOST_NAMED = 12
DUMMY_ID = "draft-"


class WouldReveal(Refusal):
    """The sender asked to be stopped before a reveal. The message is the warning."""

    code = "would_reveal"


def preview_with_reveals(
    system: System,
    world: World,
    seat: Seat,
    command: Command,
    outside: Surroundings,
    *,
    careful: bool = False,
) -> Preview:
    """A command's preview, with who would learn what. Offers lack this, as it runs the command.

    With `careful`, it mentions a reveal only if that would stop a command sent as careful.
    """
    view = view_of(system, world, seat)
    check_command(view, command)
    preview = preview_command(view, command)
    if not (seat.sees_all and _can_warn(type(command))):
        return preview
    try:
        draft = resolve(system, world, seat, command, with_dummies(outside))
    except Refusal:
        if command.runs_others:  # Their checks are made only as it runs.
            raise
        return preview
    learnt, stops = _reveals_of(system, world, draft, seat, command)
    if careful and not stops:
        return preview
    return preview.but(warning=f"{preview.warning} {_in_words(learnt)}".strip())


def require_no_reveal(
    system: System, before: World, outcome: Outcome, seat: Seat, command: Command
) -> None:
    """Refuse a command that shows a secret. Ordinary exploring, as by opening a door, is let by."""
    if seat.sees_all:
        learnt, stops = _reveals_of(system, before, outcome, seat, command)
        if stops:
            raise WouldReveal(_in_words(learnt))


def _reveals_of(
    system: System, before: World, outcome: Outcome, gm: Seat, command: Command
) -> tuple[dict[Seat, list[Reveal]], bool]:
    """What each seat learns, and whether the GM must confirm that.

    Each subcommand is judged by itself, since the next may hide again what it has shown.
    """
    learnt: dict[Seat, list[Reveal]] = {}
    stops = False
    for each in outcome.subcommands or (Subcommand(command.type, before, outcome.world),):
        if _can_warn(kind := system.command_of(each.type)):
            for seat, reveals in reveals_between(system, each.before, each.after, gm).items():
                learnt.setdefault(seat, []).extend(reveals)
                stops = stops or kind.warns == "of anything" or any(x.secret for x in reveals)
    return learnt, stops


def _can_warn(kind: type[Command]) -> bool:
    return not kind.is_talk and kind.warns != "never"


def with_dummies(outside: Surroundings) -> Surroundings:
    """Dummy dice and ids, so that a trial run neither uses up the real ones nor gives them away."""
    numbers = count()
    return replace(
        outside,
        dice=lambda sides: next(numbers) % sides + 1,
        new_id=lambda: f"{DUMMY_ID}{next(numbers)}",
    )


def _in_words(learnt: Mapping[Seat, Sequence[Reveal]]) -> str:
    """One sentence for each group of people who learn the same."""
    groups: dict[tuple[str, ...], list[str]] = {}
    for seat in sorted(learnt, key=lambda seat: (seat.is_spectator, seat.name)):
        things = tuple(dict.fromkeys(reveal.what for reveal in learnt[seat]))
        name = "the spectators" if seat.is_spectator and things in groups else seat.name
        groups.setdefault(things, []).append(name)
    return " ".join(
        f"{listed(names)} will learn of {_abridged(things)}." for things, names in groups.items()
    )


def _abridged(things: Sequence[str]) -> str:
    rest = len(things) - MOST_NAMED
    return listed([*things[:MOST_NAMED], f"{rest} more"] if rest > 1 else things)
