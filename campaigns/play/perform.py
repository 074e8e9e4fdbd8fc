"""The one write path. Pages, REST and the socket all come through here."""

from contextlib import suppress

from campaigns.access import Access
from campaigns.limits import COMMANDS
from campaigns.play import cache, store
from campaigns.play.surroundings import surroundings
from campaigns.play.table import Table
from rules.engine import referee
from rules.engine.command import Command
from rules.engine.entry import Entry
from rules.engine.reckoning import Preview
from rules.engine.refusals import Malformed, Refusal

LONGEST_KEY = 200


class Overtaken(Exception):
    """The table has moved on from the `seq` that a command was meant for."""


def perform(access: Access, payload: object, key: str = "", *, at_seq: int | None = None) -> Entry:
    """Carry out a command and return its entry, which is on disk by then.

    A key that the seat has used before returns that first entry, so a retry never rolls twice.
    """
    COMMANDS.spend(access.seat)
    if len(key) > LONGEST_KEY or not key.isprintable():
        raise Malformed(f"A key is at most {LONGEST_KEY} printable characters.")
    # Played out before the lock is taken, so that a slow command holds up no other table.
    held, outcome = cache.held(access.campaign), None
    command = (held or store.current(access.campaign)).system.parse(payload)
    with suppress(Refusal):
        outcome = _resolve(held, access.seat, command) if held else None
    given = command.as_json()
    with store.writing(access.campaign) as ledger:
        table = ledger.table
        if at_seq not in (None, table.seq):
            raise Overtaken
        seat = table.seat(access.seat)
        if key and (earlier := ledger.keyed(seat.id, key)):
            entry, same = earlier
            if same != given:
                raise Refusal("That key has already been used for a different command.")
            return entry
        if outcome is None or table is not held:
            outcome = _resolve(table, seat.id, command)
        return ledger.append(command.type, seat.id, outcome, given, key)


def preview(access: Access, payload: object) -> Preview:
    """A command's reckoning and odds, or the refusal that it would meet."""
    table = store.current(access.campaign)
    view, command = table.view(access.seat), table.system.parse(payload)
    table.require_open()
    referee.admit(view, command)
    return referee.foresee(view, command)


def _resolve(table: Table, seat: str, command: Command) -> referee.Outcome:
    table.require_open()
    outside = surroundings(table.id, table.system, table.names)
    return referee.resolve(table.system, table.world, table.seat(seat), command, outside)
