"""Forward: a modifier that waits for the next roll that it applies to."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from rules.common.characters.character import require_alive
from rules.common.telling import tell_of
from rules.common.wording import signed
from rules.engine import (
    Command,
    Entities,
    Entity,
    Id,
    Malformed,
    Mark,
    Name,
    NotAllowed,
    Play,
    Ref,
    Refusal,
    Seat,
    View,
    World,
)
from rules.squad.contacts import Contact, npc_for, shown_contact
from rules.squad.sheet import UNSEEN, Sheet, own_soldier
from rules.squad.tables.playbook import Rule

When = Literal["next_roll", "against", "on_answers", "reaction_shot"]

CONDITIONS = {
    "next_roll": "on the next roll",
    "against": "against {}",
    "on_answers": "when acting on the answers",
    "reaction_shot": "on a reaction shot",
}


class Forward(Entity):
    kind = "forward"

    character: Annotated[Id, Ref("character")]
    amount: int
    source: str
    when: When = "next_roll"
    against: Annotated[Id | None, Ref("character")] = None
    """A view gives the contact instead, and only while it is in sight."""
    claimed: bool = False
    """Whether the player says that the next roll acts on the answers."""

    text: Mark[str] = ""

    def applies(self, rule: Rule, target: str | None) -> bool:
        return {
            "next_roll": True,
            "against": target is not None and target == self.against,
            "on_answers": self.claimed,
            "reaction_shot": rule == "shoot_to_kill",
        }[self.when]

    def in_words(self, enemy: str = UNSEEN) -> str:
        return f"{signed(self.amount)} {CONDITIONS[self.when].format(enemy)}, from {self.source}"


def shown_forwards(world: World, seat: Seat) -> Iterator[Forward]:
    for forward in world.all(Forward):
        if enemy := shown_contact(world, seat, forward.against):
            yield forward.showing_all(against=enemy.id, text=forward.in_words(enemy.name))
        else:
            yield forward.showing_all(against=None, text=forward.in_words())


def forwards_of(entities: Entities, character: str) -> list[Forward]:
    return [forward for forward in entities.all(Forward) if forward.character == character]


def forwards_for(view: View, character: str, rule: Rule, target: str | None) -> list[Forward]:
    """What a roll would use up. Different sources add, and a second of the same waits its turn."""
    fitting = (each for each in forwards_of(view, character) if each.applies(rule, target))
    return list({(each.source, each.when, each.amount): each for each in fitting}.values())


def give_forward(
    play: Play, soldier: Sheet, amount: int, source: str, when: When, enemy: Sheet | None = None
) -> None:
    if amount == 0:
        return
    forward = play.create(
        Forward,
        character=soldier.id,
        amount=amount,
        source=source,
        when=when,
        against=enemy.id if enemy else None,
    )
    deed = f"takes {signed(amount)} against " if enemy else f"takes {forward.in_words()}."
    rest = (enemy, f", from {source}.") if enemy else ()
    tell_of(play, soldier, deed, *rest, tone="good" if amount > 0 else "stress")


class GrantForward(Command):
    """Give a soldier a bonus or a penalty on their next roll, or next against one foe (GM)."""

    type: Literal["grant_forward"] = "grant_forward"
    character: str
    amount: Annotated[int, Field(ge=-5, le=5)] = 1
    source: Name = "the GM"
    against: str | None = Field(default=None, description="A contact.")

    def check(self, view: View) -> None:
        view.require_gm("grant forward")
        require_alive(own_soldier(view, self.character))
        if self.amount == 0:
            raise Malformed("Forward is a bonus or a penalty, so it cannot be 0.")
        if self.against is not None:
            view.get(Contact, self.against)

    def run(self, play: Play) -> None:
        soldier, enemy = play.get(Sheet, self.character), npc_for(play.world, self.against)
        when: When = "against" if enemy else "next_roll"
        give_forward(play, soldier, self.amount, self.source, when, enemy)


class ClaimForward(Command):
    """Say whether a soldier's next roll acts on the answers of a Recon, and so takes its bonus."""

    type: Literal["claim_forward"] = "claim_forward"
    forward: str
    claimed: bool = True

    def check(self, view: View) -> None:
        forward = view.get(Forward, self.forward)
        own_soldier(view, forward.character)
        if forward.when != "on_answers":
            raise Refusal("That forward applies by itself, and cannot be declined.")

    def run(self, play: Play) -> None:
        forward = play.change(play.get(Forward, self.forward), claimed=self.claimed)
        deed = "acts on the answers" if self.claimed else "keeps the answers for later"
        play.tell(f"{play.get(Sheet, forward.character).name} {deed}.")


class RemoveForward(Command):
    """Take a forward away unused (GM)."""

    type: Literal["remove_forward"] = "remove_forward"
    forward: str

    def check(self, view: View) -> None:
        view.get(Forward, self.forward)
        if not view.seat.is_gm:
            raise NotAllowed("Forward cannot be declined. Only the GM can take it away.")

    def run(self, play: Play) -> None:
        forward = play.get(Forward, self.forward)
        play.remove(forward)
        name = play.get(Sheet, forward.character).name
        play.tell(f"{name} loses the {signed(forward.amount)} forward from {forward.source}.")
