"""What Shoot to Kill and Close Quarters Combat have in common."""

from typing import Annotated

from pydantic import Field

from rules.common.telling import tell_of
from rules.engine import Id, Play, Ref, Refusal, View, World
from rules.squad.contacts import Contact
from rules.squad.fight.attacks import hit
from rules.squad.moves.rolled_move import Attempt, RolledMove
from rules.squad.rolls.cards import roll_damage
from rules.squad.rolls.prompts import PlayerPrompt
from rules.squad.sheet import Sheet, Weapon
from rules.squad.tables.ladder import Blow


def deal(play: Play, soldier: Sheet, target: Sheet | None, blow: Blow) -> None:
    if target:
        hit(play, soldier, target, blow)
    else:
        roll_damage(play, soldier, "Damage dealt", blow)


class Strike(RolledMove):
    weapon: str | None = Field(default=None, description="By default, the first that will do.")

    def check(self, view: View) -> None:
        super().check(view)
        if self.target is not None and (contact := view.get(Contact, self.target)).dead:
            raise Refusal(f"{contact.name} is already dead.")

    def tell_attack(
        self, play: Play, attempt: Attempt, verb: str, weapon: Weapon, sound: str | None = None
    ) -> None:
        tell_of(
            play,
            attempt.soldier,
            f"{verb} ",
            attempt.target or "an enemy",
            f" ({weapon.name}).",
            sound=sound,
        )


class StrikePrompt(PlayerPrompt):
    """A hit whose damage waits for a choice."""

    mid_exchange: bool = True
    target: Annotated[Id | None, Ref("character")] = None
    blow: Blow

    def is_needed(self, world: World) -> bool:
        """A soldier who falls has no choice left, but the hit was made, and so still lands."""
        target = world.find(Sheet, self.target)
        return self.soldier(world).is_up and not (target and target.is_dead)

    def doer(self, world: World) -> str:
        return self.character

    def land(self, play: Play, steps: int = 0) -> None:
        target = play.world.find(Sheet, self.target)
        deal(play, self.soldier(play.world), target, self.blow.stepped(steps))

    def dismiss(self, play: Play) -> None:
        self.land(play)
