"""Entrench: digging in for hold, and naming the ward. Spending hold is part of an attack."""

from typing import Literal

from rules.common.zones.aliases import known_as
from rules.common.zones.witness import contact_id
from rules.engine.offers import Choice
from rules.engine.play import Play
from rules.engine.prompts import Blank
from rules.squad.contacts import behind, in_sight, tell_of
from rules.squad.fight.positions import Hold, position_of, take_up
from rules.squad.rolls.odds import Result
from rules.squad.rolls.prompts import PlayerPrompt, ask
from rules.squad.rolls.rolled_move import Attempt, RolledMove
from rules.squad.sheet import Sheet, cast, soldiers

HERE = Choice(value="here", label="This position")


class Entrench(RolledMove):
    """Dig in, with DEF, for hold that takes the place of any before. A hit asks for the ward."""

    rule = "entrench"

    type: Literal["entrench"] = "entrench"

    def declare(self, play: Play, attempt: Attempt) -> None:
        if old := position_of(play.world, Hold, attempt.soldier.id):
            play.remove(old)
            play.tell(f"{attempt.soldier.name} gives up {old.amount} hold to dig in afresh.")

    def succeed(self, play: Play, attempt: Attempt, result: Result) -> None:
        soldier, move = attempt.soldier, attempt.move
        if (amount := move.count_for(result)) == 0:
            return
        take_up(play, Hold, soldier, amount=amount, source=move.name, opening=move.forward)
        play.tell(f"{soldier.name} holds {amount}.", tone="good")
        mates = [each for each in soldiers(play.world) if each != soldier and not each.is_dead]
        civilians = [
            each
            for each in cast(play.world)
            if each.civilian and not each.is_dead and in_sight(play.world, soldier, each)
        ]
        ask(
            play,
            Ward,
            soldier,
            f"Who or what does {soldier.name} guard?",
            choices=[
                *(Choice(value=each.id, label=each.name) for each in mates),
                *(Choice(value=contact_id(c.id), label=known_as(play.world, c)) for c in civilians),
                HERE,
            ],
            blank=Blank(label="Or a place or a thing", example="the door"),
        )


class Ward(PlayerPrompt):
    topic = "ward"

    def resume(self, play: Play, answer: tuple[str, ...]) -> None:
        ward = play.world.find(Sheet, *answer) or behind(play.world, *answer)
        hold = position_of(play.world, Hold, self.character)
        if hold and ward:
            play.change(hold, ward=ward.id)
            tell_of(play, [self.soldier(play.world), ward], "{} guards {}.".format)
        else:
            self.hear(play, "the position")

    def hear(self, play: Play, words: str) -> None:
        name = self.soldier(play.world).name
        if hold := position_of(play.world, Hold, self.character):
            play.change(hold, post=words)
            play.tell(f"{name} guards {words}.")
        else:
            play.tell(f"{name} has no hold left to guard anything with.")
