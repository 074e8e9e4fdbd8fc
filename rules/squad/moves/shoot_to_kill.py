"""Shoot to Kill, and what a 7–9 costs."""

from collections.abc import Mapping
from typing import Literal

from rules.engine import Choice, Id, Play, Refusal, View, World
from rules.squad.fight.positions import Hold, Watch, give_up
from rules.squad.moves.gm_moves import ask_for_a_move
from rules.squad.moves.rolled_move import Attempt, threat_of
from rules.squad.moves.strike import Strike, StrikePrompt, deal
from rules.squad.rolls.cards import damage_of
from rules.squad.rolls.prompts import ask
from rules.squad.sheet import Sheet, Weapon
from rules.squad.tables.ladder import Blow
from rules.squad.tables.playbook import Result


class ShootToKill(Strike):
    """Fire on an enemy at range, with AIM. A 7–9 asks for a cost before the damage is rolled."""

    rule = "shoot_to_kill"

    type: Literal["shoot_to_kill"] = "shoot_to_kill"

    def gun(self, soldier: Sheet) -> Weapon:
        guns = [weapon for weapon in soldier.weapons if not weapon.melee]
        if self.weapon is not None:
            gun = soldier.weapon(self.weapon)
        elif guns:
            gun = next((each for each in guns if each.ammo != 0), guns[0])
        else:
            raise Refusal(f"{soldier.name} has nothing to shoot with.")
        if gun.melee:
            raise Refusal(f"{gun.name} is for close quarters.")
        if gun.ammo == 0:
            raise Refusal(f"{gun.name} is out of ammo.")
        return gun

    def check(self, view: View) -> None:
        super().check(view)
        self.gun(view.get(Sheet, self.character))

    def declare(self, play: Play, attempt: Attempt) -> None:
        self.tell_attack(play, attempt, "fires at", self.gun(attempt.soldier), sound="shot")

    def succeed(self, play: Play, attempt: Attempt, result: Result) -> None:
        soldier, gun = attempt.soldier, self.gun(attempt.soldier)
        blow = Blow(die=gun.damage, steps=attempt.move.steps if result == "success" else 0)
        payable = [cost for cost in attempt.move.costs if cost != "ammo" or gun.ammo]
        if result == "success" or not payable:
            deal(play, soldier, attempt.target, blow)
            return
        full, lesser = damage_of(play, blow), damage_of(play, blow.stepped(-1))
        cover = ", out of cover" if Hold.of(play.world, soldier.id) else ""
        labels = {
            "danger": f"Move into danger{cover}: {full}",
            "downgrade": f"Settle for a worse shot: {lesser}",
            "ammo": f"Spend 1 ammo: {full}",
        }
        ask(
            play,
            ShotCost,
            soldier,
            f"{soldier.name}'s shot will land. What does it cost?",
            choices=[
                Choice(value=cost, label=label)
                for cost, label in labels.items()
                if cost in attempt.move.costs
            ],
            target=attempt.target.id if attempt.target else None,
            blow=blow,
            weapon=gun.id,
        )


class ShotCost(StrikePrompt):
    topic = "shot_cost"

    weapon: Id

    def obstacles(self, world: World) -> Mapping[str, str]:
        soldier = self.soldier(world)
        if any(weapon.id == self.weapon and weapon.ammo for weapon in soldier.weapons):
            return {}
        return {"ammo": f"{soldier.name}'s weapon has no ammo to spend."}

    def resume(self, play: Play, answer: tuple[str, ...]) -> None:
        soldier = self.soldier(play.world)
        if answer == ("ammo",):
            gun = soldier.weapon(self.weapon)
            gun = gun.but(spent=gun.spent + 1)
            play.put(soldier.with_weapon(gun))
            play.tell(f"{soldier.name} keeps firing: {gun.name} has {gun.ammo} ammo left.")
            self.land(play)
        elif answer == ("downgrade",):
            play.tell(f"{soldier.name} settles for a worse shot.")
            self.land(play, steps=-1)
        else:
            play.tell(f"{soldier.name} moves into danger to get the shot.", tone="stress")
            give_up(play, Hold, soldier)
            give_up(play, Watch, soldier)
            self.land(play)
            enemy = threat_of(play, play.world.find(Sheet, self.target))
            ask_for_a_move(play, soldier, f"What danger has {soldier.name} moved into?", enemy)
