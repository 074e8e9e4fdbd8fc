"""Civilian-Military Interaction, and the promises that it leaves behind."""

from collections.abc import Iterator
from typing import Literal

from pydantic import Field

from rules.common.telling import tell_of, witnesses
from rules.common.zones.aliases import known_as
from rules.engine import (
    EVERYONE,
    Audience,
    Blank,
    Choice,
    Command,
    Entity,
    Id,
    Line,
    Play,
    Refusal,
    Seat,
    Value,
    View,
    World,
)
from rules.squad.contacts import Contact
from rules.squad.moves.rolled_move import Attempt, RolledMove
from rules.squad.rolls.prompts import ALOUD, PlayerPrompt, SoldierPrompt, ask
from rules.squad.sheet import Sheet
from rules.squad.tables.playbook import Result

State = Literal["open", "kept", "broken"]

ANYONE = "civilians"
REFUSE = Choice(value="refuse", label="No deal")


class Party(Value):
    """The civilians' side of a bargain, whose name only those who met them know."""

    name: str = ANYONE
    met_by: Audience = EVERYONE


class Promise(Entity):
    kind = "promise"

    number: int
    by: str
    to: Party
    what: str
    assurance: str = ""
    state: State = "open"


def shown_promises(world: World, seat: Seat) -> Iterator[Promise]:
    for promise in world.all(Promise):
        met = promise.to.met_by.includes(seat)
        yield promise.showing_all(to=Party(name=promise.to.name) if met else Party())


class PersuadeCivilians(RolledMove):
    """Talk a civilian or, with no target, a group of them round, with WILL. It takes leverage."""

    rule = "civilian_interaction"

    type: Literal["persuade_civilians"] = "persuade_civilians"
    leverage: Line = Field(default="", description="What they need or want.")

    def check(self, view: View) -> None:
        super().check(view)
        contact = view.find(Contact, self.target)
        if contact and not contact.civilian:
            raise Refusal(f"{contact.name} is not a civilian.")
        if contact and contact.dead:
            raise Refusal(f"{contact.name} is dead.")
        if not self.leverage:
            raise Refusal("This takes leverage: say what they need or want.")

    def declare(self, play: Play, attempt: Attempt) -> None:
        tell_of(play, attempt.soldier, "offers ", attempt.target or ANYONE, f": {self.leverage}")

    def succeed(self, play: Play, attempt: Attempt, result: Result) -> None:
        party = Party()
        if civilian := attempt.target:
            party = Party(name=known_as(play.world, civilian), met_by=witnesses(play, civilian))
        ask(
            play,
            Price,
            attempt.soldier,
            f"What must {attempt.soldier.name} promise {party.name}?",
            choices=[Choice(value="leverage", label=f"What was offered: {self.leverage}")],
            blank=Blank(label="Or another price", example="Safe passage."),
            party=party,
            civilian=civilian.id if civilian else None,
            leverage=self.leverage,
            needs_assurance=result == "partial",
        )


class Bargain(SoldierPrompt):
    """A step towards a promise. It is withdrawn if either party dies."""

    party: Party
    civilian: Id | None = None
    """None for a group. It is not a `Ref`, or a deleted civilian would turn into a group."""

    def is_needed(self, world: World) -> bool:
        civilian = world.find(Sheet, self.civilian)
        is_there = self.civilian is None or (civilian is not None and not civilian.is_dead)
        return is_there and super().is_needed(world)


class Price(Bargain):
    topic = "civilians_price"

    leverage: str
    needs_assurance: bool

    def resume(self, play: Play, answer: tuple[str, ...]) -> None:
        self.hear(play, self.leverage)

    def hear(self, play: Play, words: str) -> None:
        soldier = self.soldier(play.world)
        play.tell(f"{soldier.name} is asked for a promise: {words}")
        if self.needs_assurance:
            question = f"They want proof, now, that {soldier.name} can deliver “{words}”"
            agree = ALOUD.but(label="Promise, with proof said aloud")
            blank = Blank(label="Or write the proof down", example="A radio, left with them.")
        else:
            question = f"They will do it if {soldier.name} promises “{words}”"
            agree, blank = Choice(value="promise", label="Promise it"), None
        choices = [agree, REFUSE]
        ask(
            play,
            Pledge,
            soldier,
            question,
            choices=choices,
            blank=blank,
            party=self.party,
            civilian=self.civilian,
            what=words,
        )


class Pledge(Bargain, PlayerPrompt):
    topic = "pledge"

    what: str

    def resume(self, play: Play, answer: tuple[str, ...]) -> None:
        if answer == (REFUSE.value,):
            play.tell(f"{self.soldier(play.world).name} promises nothing, and they do not comply.")
        else:
            self.hear(play, "Given aloud." if answer == (ALOUD.value,) else "")

    def hear(self, play: Play, words: str) -> None:
        name = self.soldier(play.world).name
        number = max((promise.number for promise in play.world.all(Promise)), default=0) + 1
        play.create(Promise, number=number, by=name, to=self.party, what=self.what, assurance=words)
        proof = f" The proof: {words}" if words else ""
        play.tell(f"{name} promises “{self.what}”, and they comply.{proof}", tone="good")


class SettlePromise(Command):
    """Mark a promise as kept or broken, or as open again (GM)."""

    type: Literal["settle_promise"] = "settle_promise"
    promise: str
    state: State

    def check(self, view: View) -> None:
        promise = view.get(Promise, self.promise)
        view.require_gm("settle a promise")
        if promise.state == self.state:
            raise Refusal(f"That promise is already {self.state}.")

    def run(self, play: Play) -> None:
        promise = play.change(play.get(Promise, self.promise), state=self.state)
        play.tell(f"{promise.by}'s promise, “{promise.what}”, is {self.state}.")
