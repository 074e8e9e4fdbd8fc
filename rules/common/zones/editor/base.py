"""What every edit of the map has in common."""

from typing import ClassVar

from rules.engine import ALL_SEEING, Command, Play, View, Warns


class MapEdit(Command):
    """Only the GM gives these, and only the GM reads of them. Players just see the map change."""

    warns: ClassVar[Warns] = "of anything"

    def check(self, view: View) -> None:
        view.require_gm("edit the map")
        self.check_edit(view)

    def check_edit(self, view: View) -> None:
        """Raise a refusal if the edit does not fit the map."""


def tell_gm(play: Play, sentence: str, about: str | None = None) -> None:
    play.tell_edit("the map", sentence, to=ALL_SEEING, about=about)
