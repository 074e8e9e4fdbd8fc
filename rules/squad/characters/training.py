"""Choosing a class."""

from typing import Literal

from rules.engine import Command, Play, View
from rules.squad.sheet import Sheet, own_soldier
from rules.squad.tables.playbook import Classes, class_of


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
        play.tell(f"{soldier.name}'s class is {class_of(play.world, soldier).name}.")
