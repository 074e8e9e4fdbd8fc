"""Close Quarters Combat, and the enemy's counterattack."""

from typing import Literal

from rules.engine import Choice, Entities, Play, Refusal, View
from rules.squad.contacts import Contact
from rules.squad.moves.gm_moves import ask_for_a_move
from rules.squad.moves.rolled_move import Attempt
from rules.squad.moves.strike import Strike, StrikePrompt, deal
from rules.squad.rolls.cards import damage_of
from rules.squad.rolls.prompts import ask
from rules.squad.sheet import Sheet, Weapon
from rules.squad.tables.ladder import Blow, Ladder
from rules.squad.tables.playbook import Result


class CloseQuarters(Strike):
    """Fight an enemy hand to hand, with AIM. Bare hands deal the ladder's lowest die."""

    rule = "close_quarters"

    type: Literal["close_quarters"] = "close_quarters"

    def arm(self, entities: Entities) -> Weapon:
        soldier = entities.get(Sheet, self.character)
        if self.weapon is None:
            hands = Weapon(id="hands", name="bare hands", damage=entities.the(Ladder).dice[0])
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


class PressTheAttack(StrikePrompt):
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
