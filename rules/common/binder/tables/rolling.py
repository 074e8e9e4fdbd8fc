"""Rolling on a random table, and telling each seat as much of the row as it may know."""

from abc import abstractmethod
from collections.abc import Iterator
from typing import Literal

from pydantic import Field

from rules.common.binder.guesses import guessers
from rules.common.binder.links import known_names, target_of
from rules.common.binder.markup import links_in, naming_only
from rules.common.binder.random_table import Dice, RandomTable, Rows
from rules.common.binder.tables.coverage import top_face
from rules.common.binder.tables.drawing import Draw, Words
from rules.common.seats import gm_alone
from rules.dice.cup import Cup
from rules.engine import (
    Audience,
    Event,
    EventLink,
    Name,
    Play,
    Preview,
    Refusal,
    Roll,
    RollingCommand,
    Seat,
    View,
)

ROW = "table_row"
"""The kind of the event that holds a row's words."""


class TableRoll(RollingCommand):
    secret: bool = Field(default=False, description="Nobody but the GM learns of the roll.")
    modifier: int = Field(default=0, ge=-1_000, le=1_000, description="Added to the dice.")

    @abstractmethod
    def rolled_on(self, view: View) -> RandomTable: ...

    @property
    def faces_by_hand(self) -> tuple[int, ...] | None:
        """It reads its faces itself, since `00` means something only once the dice are known."""
        return None if self.faces is None else ()

    def check(self, view: View) -> None:
        table = self.rolled_on(view)
        view.require_gm("roll on a table")
        if not table.rows:
            raise Refusal(f"“{table.title}” has no rows yet.")

    def preview(self, view: View) -> Preview:
        dice = self.rolled_on(view).dice
        return Preview(dice=f"{dice}{self.modifier:+}" if self.modifier else dice)

    def run(self, play: Play) -> None:
        view, gm = play.view(play.seat), gm_alone(play.world)
        table = self.rolled_on(view)
        cup = Cup(play.outside.dice, self._faces(table), allow_extra_faces=play.seat.sees_all)
        draw = Draw(view, cup)
        roll, words = draw.first(table, self.modifier)
        cup.require_all_faces_used()

        _tell_roll(play, roll.but(title=f"{table.title} · {table.dice}"), gm)
        _tell_row(play, view, words.whole, gm)
        for note in dict.fromkeys(draw.notes):
            play.tell(note, to=gm)
        for each, _ in draw.rolls:
            _tell_roll(play, each, gm)
        if not self.secret:
            _tell_the_others(play, roll, words, [each for each, is_open in draw.rolls if is_open])

    def _faces(self, table: RandomTable) -> tuple[int, ...] | None:
        """A d100 may also be entered as its tens and units."""
        top = top_face(table.dice)
        if not (self.faces and top):
            return self.faces
        first, *rest = self.faces
        if top == 100 and len(rest) == 1 and 0 <= first <= 9 and 0 <= rest[0] <= 9:
            first = 10 * first + rest.pop()
        return (first or top, *rest)


class RollOnTable(TableRoll):
    """Roll on a random table (GM). The others are told the row, but never the table's title."""

    type: Literal["roll_on_table"] = "roll_on_table"
    table: str

    def rolled_on(self, view: View) -> RandomTable:
        return view.get(RandomTable, self.table)


class RollOnRows(TableRoll):
    """Roll on rows that are kept as no random table, such as those written in a page (GM)."""

    type: Literal["roll_on_rows"] = "roll_on_rows"
    title: Name = "Table"
    dice: Dice
    rows: Rows

    def rolled_on(self, view: View) -> RandomTable:
        return RandomTable(id="rows", title=self.title, dice=self.dice, rows=self.rows)


def _tell_the_others(play: Play, roll: Roll, words: Words, later: list[Roll]) -> None:
    others = [seat for seat in play.viewpoints() if not seat.is_gm]
    readers: dict[tuple[str, tuple[EventLink, ...]], list[Seat]] = {}
    in_use = play.view(play.seat).recall(known_names)
    for seat in others:
        view = play.view(seat)
        known = view.recall(known_names, play.world.recall(guessers))
        text = naming_only(known, words.spoken, in_use).strip()
        readers.setdefault((text, tuple(_links(view, text))), []).append(seat)
    _tell_roll(play, roll.but(title=f"Table · {roll.title}"), _only(others))
    for (text, _), seats in readers.items():
        _tell_row(play, play.view(seats[0]), text, _only(seats))
    for each in later:
        _tell_roll(play, each, _only(others))


def _only(seats: list[Seat]) -> Audience:
    """The GM has a fuller version, and must not get this one as well."""
    return Audience.of(seats).but(all_seeing=False)


def _tell_roll(play: Play, roll: Roll, to: Audience) -> None:
    play.tell(play.actor, f" rolls {roll.title}: {roll.total}.", to=to, roll=roll)


def _tell_row(play: Play, view: View, text: str, to: Audience) -> None:
    if text:
        links = tuple(_links(view, text))
        play.events.append(Event(kind=ROW, sentence=(text,), audience=to, links=links))


def _links(view: View, text: str) -> Iterator[EventLink]:
    for link in links_in(text):
        if target := target_of(view, link):
            yield EventLink(
                written=link.written,
                kind=target.kind,
                id=target.id,
                name=target.name,
                within=target.within,
            )
