"""Shoot to Kill and Close Quarters Combat."""

from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import Field

from rules.engine.entity import Ref
from rules.engine.offers import Choice
from rules.engine.play import Play
from rules.engine.refusals import Refusal
from rules.engine.shelves import Shelves
from rules.engine.values import Id
from rules.engine.view import View
from rules.engine.world import World
from rules.squad.cards import damage_of, roll_damage
from rules.squad.contacts import Contact, tell_of
from rules.squad.gm_moves import ask_for_a_move
from rules.squad.ladder import Blow, Ladder
from rules.squad.moves import Attempt, RolledMove, threat_of
from rules.squad.odds import Result
from rules.squad.positions import Hold, Watch, give_up, position_of
from rules.squad.questions import PlayerQuestion, ask
from rules.squad.sheet import Sheet, Weapon
from rules.squad.wounds import wound


def deal(play: Play, soldier: Sheet, target: Sheet | None, blow: Blow) -> None:
    damage = roll_damage(play, soldier, "Damage dealt", blow)
    if target:
        wound(play, target, damage)


class Strike(RolledMove):
    weapon: str | None = Field(default=None, description="By default, the first that will do.")

    def check(self, view: View) -> None:
        super().check(view)
        if self.target is not None and (contact := view.get(Contact, self.target)).dead:
            raise Refusal(f"{contact.name} is already dead.")

    def tell_attack(self, play: Play, attempt: Attempt, verb: str, weapon: Weapon) -> None:
        people = [attempt.soldier, attempt.target] if attempt.target else [attempt.soldier]
        tell_of(play, people, lambda who, whom="an enemy": f"{who} {verb} {whom} ({weapon.name}).")


class StrikeQuestion(PlayerQuestion):
    """A hit whose damage waits for a choice."""

    mid_exchange: bool = True
    target: Annotated[Id | None, Ref("character")] = None
    blow: Blow

    def land(self, play: Play, steps: int = 0) -> None:
        target = play.world.find(Sheet, self.target)
        deal(play, self.soldier(play.world), target, self.blow.stepped(steps))

    def dismiss(self, play: Play) -> None:
        self.land(play)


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
        self.tell_attack(play, attempt, "fires at", self.gun(attempt.soldier))

    def succeed(self, play: Play, attempt: Attempt, result: Result) -> None:
        soldier, gun = attempt.soldier, self.gun(attempt.soldier)
        blow = Blow(die=gun.damage, steps=attempt.move.steps if result == "success" else 0)
        payable = [cost for cost in attempt.move.costs if cost != "ammo" or gun.ammo]
        if result == "success" or not payable:
            deal(play, soldier, attempt.target, blow)
            return
        full, lesser = damage_of(play, blow), damage_of(play, blow.stepped(-1))
        cover = ", out of cover" if position_of(play.world, Hold, soldier.id) else ""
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


class ShotCost(StrikeQuestion):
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


class CloseQuarters(Strike):
    """Fight an enemy hand to hand, with AIM. Bare hands deal the ladder's lowest die."""

    rule = "close_quarters"

    type: Literal["close_quarters"] = "close_quarters"

    def arm(self, shelves: Shelves) -> Weapon:
        soldier = shelves.get(Sheet, self.character)
        if self.weapon is None:
            hands = Weapon(id="hands", name="bare hands", damage=shelves.the(Ladder).dice[0])
            return next((weapon for weapon in soldier.weapons if weapon.melee), hands)
        weapon = soldier.weapon(self.weapon)
        if not weapon.melee:
            raise Refusal(f"{weapon.name} is not for close quarters.")
        return weapon

    def check(self, view: View) -> None:
        super().check(view)
        self.arm(view)
        contact = view.find(Contact, self.target)
        if contact and self.character not in contact.in_reach_of:
            raise Refusal(f"{contact.name} is out of reach, in another zone.")

    def declare(self, play: Play, attempt: Attempt) -> None:
        self.tell_attack(play, attempt, "goes for", self.arm(play.world))

    def succeed(self, play: Play, attempt: Attempt, result: Result) -> None:
        soldier, blow = attempt.soldier, Blow(die=self.arm(play.world).damage)
        if result == "partial":
            deal(play, soldier, attempt.target, blow)
            _strike_back(play, soldier, attempt.target)
            return
        blow = blow.stepped(attempt.move.steps)
        plain, harder = damage_of(play, blow), damage_of(play, blow.stepped(+1))
        ask(
            play,
            PressTheAttack,
            soldier,
            f"{soldier.name} has the upper hand. Press it?",
            choices=[
                Choice(value="stay_clear", label=f"Strike and stay clear: {plain}"),
                Choice(value="press", label=f"Press, and be open to attack: {harder}"),
            ],
            target=attempt.target.id if attempt.target else None,
            blow=blow,
        )


class PressTheAttack(StrikeQuestion):
    topic = "press_the_attack"

    def resume(self, play: Play, answer: tuple[str, ...]) -> None:
        if answer == ("stay_clear",):
            self.land(play)
            return
        soldier = self.soldier(play.world)
        play.tell(f"{soldier.name} presses the attack, and is open to one.", tone="stress")
        self.land(play, steps=+1)
        _strike_back(play, soldier, play.world.find(Sheet, self.target))


def _strike_back(play: Play, soldier: Sheet, enemy: Sheet | None) -> None:
    """The exchange is simultaneous, so even an enemy that has just died gets its blow in."""
    question = f"{enemy.name if enemy else 'The enemy'} strikes back at {soldier.name}."
    ask_for_a_move(play, soldier, question, enemy, mid_exchange=True)
