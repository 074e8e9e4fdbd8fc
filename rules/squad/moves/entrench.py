"""Entrench: digging in for hold, and naming the ward. Spending hold is part of an attack."""

from collections.abc import Mapping
from typing import Literal

from rules.common.contacts import contact_id
from rules.common.needs import choices_of
from rules.common.telling import tell_of
from rules.common.zones.aliases import known_as
from rules.engine import Blank, Choice, Play, Refusal, World
from rules.squad.contacts import in_sight, npc_for
from rules.squad.fight.positions import OWN_POSITION, Hold, take_up
from rules.squad.moves.rolled_move import Attempt, RolledMove
from rules.squad.rolls.prompts import PlayerPrompt, ask
from rules.squad.sheet import Sheet, npcs, soldiers
from rules.squad.tables.playbook import Result

HERE = Choice(value="here", label="This position")


class Entrench(RolledMove):
    """Dig in, with DEF, for hold that takes the place of any before. A hit asks for the ward."""

    rule = "entrench"

    type: Literal["entrench"] = "entrench"

    def declare(self, play: Play, attempt: Attempt) -> None:
        if old := Hold.of(play.world, attempt.soldier.id):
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
            for each in npcs(play.world)
            if each.civilian and not each.is_dead and in_sight(play.world, soldier, each)
        ]
        ask(
            play,
            Ward,
            soldier,
            f"Who or what does {soldier.name} guard?",
            choices=[
                *choices_of(mates),
                *(Choice(value=contact_id(c.id), label=known_as(play.world, c)) for c in civilians),
                HERE,
            ],
            blank=Blank(label="Or a place or a thing", example="the door"),
            mid_exchange=True,
        )


class Ward(PlayerPrompt):
    topic = "ward"

    def is_needed(self, world: World) -> bool:
        return Hold.of(world, self.character) is not None

    def obstacles(self, world: World) -> Mapping[str, str]:
        """A death that the soldier cannot see is not given away."""
        soldier = self.soldier(world)
        return {
            choice.value: f"{choice.label} is dead."
            for choice in self.choices
            if (ward := _chosen(world, choice.value)) and ward.is_dead
            if not ward.npc or in_sight(world, soldier, ward)
        }

    def resume(self, play: Play, answer: tuple[str, ...]) -> None:
        if ward := _chosen(play.world, *answer):
            play.change(self._hold(play.world), ward=ward.id)
            tell_of(play, self.soldier(play.world), "guards ", ward, ".")
        else:
            self.hear(play, OWN_POSITION)

    def hear(self, play: Play, words: str) -> None:
        play.change(self._hold(play.world), post=words)
        play.tell(f"{self.soldier(play.world).name} guards {words}.")

    def _hold(self, world: World) -> Hold:
        if hold := Hold.of(world, self.character):
            return hold
        raise Refusal(f"{self.soldier(world).name} has no hold left to guard anything with.")


def _chosen(world: World, value: str) -> Sheet | None:
    return world.find(Sheet, value) or npc_for(world, value)
