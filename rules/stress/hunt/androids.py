"""An android who passes as human plays by human rules, so that nothing tells the others."""

from typing import Literal

from rules.common.characters.character import controlled
from rules.engine import Command, NotAllowed, Play, Preview, View
from rules.stress.sheet import Sheet


class RevealAndroid(Command):
    """Stop passing as human. Those who see it gain one stress."""

    type: Literal["reveal_android"] = "reveal_android"
    character: str

    def check(self, view: View) -> None:
        sheet = controlled(view, Sheet, self.character)
        if not sheet.secret_android:
            raise NotAllowed(f"{sheet.name} is not passing as human.")

    def preview(self, view: View) -> Preview:
        """Only the GM gets reveal warnings, so a player is given this general one."""
        return Preview(warning="" if view.seat.sees_all else "The others will learn of it.")

    def run(self, play: Play) -> None:
        play.put(play.get(Sheet, self.character).edited({"android": True}))
