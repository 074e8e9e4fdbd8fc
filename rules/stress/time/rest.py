"""Settling down to rest. What rest restores is worked out as time passes."""

from typing import Literal

from rules.common.characters.character import controlled
from rules.common.telling import tell_of
from rules.engine import Command, Entities, NotAllowed, Play, Refusal, View
from rules.stress.scene.clock import Clock
from rules.stress.scene.party import PartyCommand, set_stance
from rules.stress.sheet import Sheet


class Rest(Command):
    """Settle down somewhere that seems safe, or get up. Each full Turn of rest helps.

    A skill or panic roll, a move, a wound or a fight ends it, and that Turn no longer counts.
    """

    type: Literal["rest"] = "rest"
    character: str
    resting: bool = True

    def check(self, view: View) -> None:
        sheet = controlled(view, Sheet, self.character)
        if sheet.beast or sheet.dead:
            raise NotAllowed(f"{sheet.name} does not rest.")
        if sheet.stance.resting == self.resting:
            raise Refusal(f"{sheet.name} is {'already' if self.resting else 'not'} resting.")

    def run(self, play: Play) -> None:
        sheet = set_stance(play, play.get(Sheet, self.character), resting=self.resting)
        tell_of(play, sheet, "settles down to rest." if self.resting else "stops resting.")
        if self.resting and sheet.rest_ended_in == play.world.the(Clock).turns:
            news = f"{sheet.name}'s rest was interrupted, so this Turn does not count."
            play.tell(news, to=sheet.audience)


class RestTogether(PartyCommand):
    """Have several characters settle down to rest (GM)."""

    type: Literal["rest_together"] = "rest_together"

    def affected(self, entities: Entities) -> list[Sheet]:
        awake = (sheet for sheet in super().affected(entities) if not sheet.stance.resting)
        return [sheet for sheet in awake if not sheet.npc]

    def run(self, play: Play) -> None:
        for sheet in self.affected(play.world):
            set_stance(play, sheet, resting=True)
            play.tell(f"{sheet.name} settles down to rest.")
