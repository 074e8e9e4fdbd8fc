"""Characters who turn on the crew, join it, or turn out to be androids.

An android who passes as human plays by human rules, so that nothing tells the others.
"""

from typing import Literal

from rules.common.characters.character import controlled, require_alive
from rules.common.wording import listed
from rules.common.zones.aliases import set_alias
from rules.engine import Audience, Command, NotAllowed, Play, Preview, View
from rules.stress.outcomes import stakes
from rules.stress.scene.party import whole_party
from rules.stress.sheet import Sheet


class TurnTraitor(Command):
    """Make one of the party the GM's own. Its player is free to take another character (GM)."""

    type: Literal["turn_traitor"] = "turn_traitor"
    character: str

    def check(self, view: View) -> None:
        sheet = view.get(Sheet, self.character)
        view.require_gm("take a character over")
        if sheet.npc:
            raise NotAllowed(f"{sheet.name} is already the GM's.")

    def preview(self, view: View) -> Preview:
        name = view.get(Sheet, self.character).name
        return Preview(warning=f"Everyone will be told that {name} has turned on the crew.")

    def run(self, play: Play) -> None:
        stakes.close_rolls_of(play, play.get(Sheet, self.character))
        sheet = play.get(Sheet, self.character)
        play.change(sheet, npc=True, seat=None, stress=0)
        play.tell(f"{sheet.name} turns on the crew, and is the GM's from now on.", tone="harm")
        free = [each.name for each in whole_party(play.world) if each.seat is None]
        if sheet.seat:
            others = (
                f"{listed(free)} can be taken" if free else "Make another, or ask the GM for one"
            )
            play.tell(f"You have no character now. {others}.", to=Audience(seats=(sheet.seat,)))


class JoinParty(Command):
    """Make one of the GM's characters free for a player to take (GM)."""

    type: Literal["join_party"] = "join_party"
    character: str

    def check(self, view: View) -> None:
        sheet = view.get(Sheet, self.character)
        view.require_gm("hand a character over")
        if not sheet.npc or sheet.beast:
            raise NotAllowed(f"{sheet.name} cannot join the party.")
        require_alive(sheet)
        sheet.but(npc=False).require_human_limits(sheet)

    def run(self, play: Play) -> None:
        sheet = play.get(Sheet, self.character)
        in_trouble = bool(sheet.damage or sheet.conditions or sheet.injuries)
        sheet = play.change(sheet, npc=False, played=in_trouble)
        set_alias(play, sheet.id, "")
        play.tell(f"{sheet.name} joins the party, and is free to take.", tone="good")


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
