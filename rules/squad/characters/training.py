"""A soldier's class, and the version of each move that it gives."""

from typing import Literal

from rules.engine import Command, Entities, NotFound, Play, View
from rules.squad.sheet import Sheet, own_soldier
from rules.squad.tables.playbook import BASIC_CLASS, RULES, Classes, Move, Moves, Rule, SoldierClass


def class_of(entities: Entities, soldier: Sheet) -> SoldierClass:
    """A soldier whose class has been removed is of the basic class again."""
    classes = entities.the(Classes)
    return classes.find(soldier.soldier_class) or classes.row(BASIC_CLASS)


def moves_of(entities: Entities, soldier: Sheet) -> list[Move]:
    """The basic moves and the class's own. A class's version of a basic move replaces it."""
    rows, own = entities.the(Moves).rows, class_of(entities, soldier).moves
    replaced = {move.rule for move in rows if move.id in own} - {"custom"}
    moves = (m for m in rows if m.id in own or (m.everyone and m.rule not in replaced))
    return sorted(moves, key=lambda move: RULES.index(move.rule))


def version_of(entities: Entities, soldier: Sheet, rule: Rule, id: str | None = None) -> Move:
    for move in moves_of(entities, soldier):
        if move.rule == rule and id in (None, move.id):
            return move
    raise NotFound(f"{soldier.name} has no such move.")


class ChooseClass(Command):
    """Give a soldier a class, by the id of its row in the table of classes."""

    type: Literal["choose_class"] = "choose_class"
    character: str
    soldier_class: str

    def check(self, view: View) -> None:
        own_soldier(view, self.character)
        view.the(Classes).row(self.soldier_class)

    def run(self, play: Play) -> None:
        soldier = play.change(play.get(Sheet, self.character), soldier_class=self.soldier_class)
        play.tell_edit(
            "the cast", f"{soldier.name}'s class is {class_of(play.world, soldier).name}."
        )
