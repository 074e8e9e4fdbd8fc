"""A table with no server: the rules, a fixed cast, and dice that do as they are told."""

import random
from collections import deque
from contextlib import suppress
from datetime import UTC, datetime

from campaigns.core.games import systems
from rules.common.binder.cues.triggers import set_off_by
from rules.common.reveal_warnings import preview_with_reveals
from rules.dice.cup import Cup
from rules.engine import (
    Entry,
    Past,
    Play,
    Refusal,
    Seat,
    Surroundings,
    begin_campaign,
    offers,
    resolve_with_typing,
    run_upkeep,
    view_of,
)

GAMES = [slug for slug in systems() if slug != "toy"]

CAST = (
    Seat(id="gm", name="Mara", role="gm", sees_all=True),
    Seat(id="ines", name="Ines", role="player"),
    Seat(id="tomas", name="Tomas", role="player"),
    Seat(id="watcher", name="Wen", role="spectator"),
)


class Game:
    def __init__(self, system="stress", *, starter=False, hand_dice=False, seed=None):
        """With no seed, every die must be scripted."""
        self.system = systems()[system]
        self.log = []
        self.script = deque()
        self._luck = None if seed is None else random.Random(seed)
        self._ids = random.Random(seed or 0)
        self.outside = Surroundings(
            self._die,
            self._new_id,
            self._history,
            {seat.id: seat.name for seat in CAST},
            lambda seq: self.log[seq - 1].entry if 0 < seq <= len(self.log) else None,
        )
        first = begin_campaign(
            self.system, CAST[0], self.outside, starter=starter, hand_dice=hand_dice
        )
        self.world = first.world.changed(put=CAST)
        self.gm, self.ines, self.tomas, self.watcher = (Person(self, seat.id) for seat in CAST)
        self.people = (self.gm, self.ines, self.tomas, self.watcher)

    def arrange(self, step):
        """Change the world directly, outside the log."""
        play = Play(self.system, self.world, CAST[0], self.outside, Cup(self._die))
        result = step(play)
        run_upkeep(play)
        self.world = play.world
        return result

    def named(self, kind, name):
        (entity,) = (each for each in self.gm.view.all(kind) if each.name == name)
        return entity

    def resolve(self, seat, command, *, by_itself=False):
        outcome = resolve_with_typing(self.system, self.world, seat, command, self.outside)
        self.world = outcome.world
        entry = Entry(
            seq=len(self.log) + 1,
            at=datetime(2026, 1, 1, tzinfo=UTC),
            seat=seat.id,
            type=command.type,
            events=outcome.events,
            amends=tuple(each.seq for each in outcome.amended),
            undoable=outcome.undoable,
            revealed=outcome.revealed,
        )
        for amended in outcome.amended:
            self.log[amended.seq - 1] = Past(amended, self.log[amended.seq - 1].changes)
        if outcome.extended:
            self.log[outcome.extended.entry.seq - 1] = outcome.extended
        self.log.append(Past(entry, outcome.changes))
        for cue in () if by_itself else set_off_by(outcome):
            with suppress(Refusal):
                self.resolve(self.gm.seat, cue, by_itself=True)
        return entry

    def _history(self):
        return (each for each in self.log[::-1] if each.entry.undoable or each.entry.type == "undo")

    def _die(self, sides):
        if self.script or self._luck is None:
            assert self.script, "The rules rolled more dice than were scripted."
            return self.script.popleft()
        return self._luck.randint(1, sides)

    def _new_id(self):
        return f"{self._ids.getrandbits(56):014x}"


class Person:
    def __init__(self, game, id):
        self.game = game
        self.id = id

    @property
    def seat(self):
        return self.game.system.seating(self.game.world, self.game.world.get(Seat, self.id))

    @property
    def view(self):
        return view_of(self.game.system, self.game.world, self.seat)

    @property
    def heard(self):
        """The whole log, as this seat reads it now."""
        events = (event for past in self.game.log for event in past.entry.events_for(self.seat))
        return [event.text(self.game.outside.names) for event in events]

    def does(self, type, /, dice=(), **fields):
        self.game.script = deque(dice)
        entry = self.game.resolve(self.seat, self.game.system.parse({"type": type, **fields}))
        assert not self.game.script, "The rules rolled fewer dice than were scripted."
        return entry

    def warning(self, type, /, **fields):
        game, command = self.game, self.game.system.parse({"type": type, **fields})
        return preview_with_reveals(
            game.system, game.world, self.seat, command, game.outside
        ).warning

    def takes(self, label, subject=None, dice=(), **fields):
        command = {**self.offers(subject)[label].command.as_json(), **fields}
        return self.does(command.pop("type"), dice, **command)

    def offers(self, subject=None):
        """The offers about an entity's id, by label."""
        return {o.label: o for o in offers(self.view, subject and self.view.anything(subject))}

    def sees(self, kind):
        return sorted(each.name for each in self.view.all(kind))
