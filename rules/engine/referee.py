"""Checks a command and runs it, from a world to the changes and events that follow."""

from dataclasses import dataclass

from rules.dice.cup import Cup, DiceError
from rules.engine.checking import check_command
from rules.engine.command import Command
from rules.engine.entry import Entry, Past
from rules.engine.events import Event
from rules.engine.options import Options
from rules.engine.play import Play, Subcommand, Surroundings
from rules.engine.refusals import Refusal, plain_errors
from rules.engine.seat import Seat
from rules.engine.system import System
from rules.engine.view import view_of
from rules.engine.world import Change, World

MOST_ENTITIES = 100_000


@dataclass(frozen=True)
class Outcome:
    world: World
    changes: tuple[Change, ...]
    events: tuple[Event, ...]
    amended: tuple[Entry, ...] = ()
    undoable: bool = False
    revealed: bool = False
    extended: Past | None = None
    """An earlier entry that now holds these changes too, since it began the same typing."""
    subcommands: tuple[Subcommand, ...] = ()
    """If the command ran others in turn, each of those."""


def resolve(
    system: System, world: World, seat: Seat, command: Command, outside: Surroundings
) -> Outcome:
    check_command(view_of(system, world, seat), command)
    dice = Cup(outside.dice, command.faces_by_hand, allow_extra_faces=seat.sees_all)
    play = Play(system, world, seat, outside, dice)
    try:
        with plain_errors():
            run_command(play, command)
        after_last_upkeep = play.subcommands[-1].after if play.subcommands else play.before
        if play.world is not after_last_upkeep:
            run_upkeep(play)
        dice.require_all_faces_used()
    except DiceError as error:
        raise Refusal(str(error)) from error
    if len(play.world) > max(MOST_ENTITIES, len(world)):
        raise Refusal(f"A campaign can hold at most {MOST_ENTITIES:,} things.")

    changes = play.changes
    rolled = any(event.roll for event in play.events)
    undoable = bool(changes or rolled) and not command.is_talk and not play.amended
    return Outcome(
        world=play.world,
        changes=changes,
        events=tuple(play.events),
        amended=tuple(play.amended),
        undoable=undoable,
        revealed=undoable and not (rolled or command.discards) and _revealed(play, changes),
        subcommands=tuple(play.subcommands),
    )


def run_command(play: Play, command: Command) -> None:
    """Run a command, with the game's rules around it if it is a character's action."""
    rules = System.of(play).action_rules
    if not (rules and (action := command.as_action(play.view(play.seat)))):
        command.run(play)
    elif not rules.prevent(play, action):
        rules.pay(play, action)
        if not rules.interrupt(play, action):
            command.run(play)
            rules.follow(play, action)


def run_as_if_sent(play: Play, command: Command) -> Outcome:
    """Run a command with its own check, dice and upkeep, as a part of a longer one."""
    outcome = resolve(System.of(play), play.world, play.seat, command, play.outside)
    play.take_on(Subcommand(command.type, play.world, outcome.world), outcome.changes)
    play.events += outcome.events
    return outcome


def resume_command(play: Play, sender: Seat, command: Command) -> bool:
    """Run an action that was interrupted, as its sender. False if it can no longer be."""
    sender = play.system.seating(play.world, sender)
    answerer = (play.seat, play.dice)
    # Faces that were entered for it are dropped, since the pool may have changed meanwhile.
    play.seat, play.dice = sender, Cup(play.outside.dice)
    try:
        with play.all_or_nothing(), plain_errors():
            check_command(play.view(sender), command)
            command.run(play)
    except Refusal:
        return False
    finally:
        play.seat, play.dice = answerer
    return True


def begin_campaign(
    system: System, gm: Seat, outside: Surroundings, *, starter: bool, hand_dice: bool
) -> Outcome:
    """The first state of a new campaign."""
    play = Play(system, World([gm]), gm, outside, Cup(outside.dice))
    play.create(Options, hand_dice=hand_dice)
    system.set_up(play)
    if starter:
        system.starter(play)
    run_upkeep(play)
    return Outcome(play.world, play.changes, tuple(play.events))


def run_upkeep(play: Play) -> None:
    for step in System.of(play).upkeep:
        step(play)


def _revealed(play: Play, changes: tuple[Change, ...]) -> bool:
    """Whether the sender now sees something anew that the command itself did not change."""
    if play.seat.sees_all:
        return False
    before = play.view_before(play.seat)
    put, _ = play.view(play.system.seating(play.world, play.seat)).since(before)
    changed = {change.entity.id for change in changes}
    return any(entity.id not in changed for entity in put)
