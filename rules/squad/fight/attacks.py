"""An attack by anyone. Soldiers with hold are asked in turn, and then damage is rolled."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Literal

from pydantic import Field

from rules.common.needs import among, choices_of
from rules.common.telling import tell_of
from rules.engine import (
    Choice,
    Command,
    Entities,
    Id,
    Json,
    Malformed,
    Offer,
    Play,
    Ref,
    Refusal,
    Value,
    View,
    World,
    open_prompts,
)
from rules.squad.characters.alien_action import Post
from rules.squad.contacts import name_for
from rules.squad.fight.positions import Hold
from rules.squad.fight.wounds import wound
from rules.squad.rolls.cards import damage_of, roll_damage
from rules.squad.rolls.forward import give_forward
from rules.squad.rolls.prompts import PlayerPrompt, ask
from rules.squad.sheet import UNSEEN, Sheet, own_soldier, soldiers
from rules.squad.tables.ladder import FLAT, Blow, Ladder

Option = Literal["redirect", "downgrade", "open_up"]

WHY_NOT: Mapping[Option, str] = {
    "redirect": "Only an attack on the ward can be redirected, and only once.",
    "downgrade": "The damage is already as low as it goes.",
    "open_up": "That takes a living enemy, and a squadmate who can still fight.",
}


class Attack(Value):
    attacker: Id
    blow: Blow
    victim: Id
    """A character or, when `post` says what was struck, the soldier who guarded that."""
    post: str = ""
    defenders: tuple[Id, ...] = ()
    """The holders who were attacked, or whose ward was. They are asked even after a redirect."""
    asked: tuple[Id, ...] = ()
    """The holders who have already been asked."""
    redirected: bool = False

    def is_on(self, character: str | None) -> bool:
        return self.victim == character and not self.post

    def concerns(self, hold: Hold) -> bool:
        is_defender = hold.character in self.defenders
        return is_defender or self.is_on(hold.character) or self.is_on(hold.ward)

    def has_a_target(self, world: World) -> bool:
        victim = world.find(Sheet, self.victim)
        return bool(self.post) or (victim is not None and not victim.is_dead)


def attack(play: Play, attacker: Sheet, target: Sheet | Post) -> None:
    blow = Blow(die=attacker.damage)
    if isinstance(target, Sheet):
        tell_of(play, attacker, "attacks ", target, ".", tone="harm")
        hit(play, attacker, target, blow)
        return
    guards = tuple(hold.character for hold in play.world.all(Hold) if hold.guards(target))
    if target.guard in guards:
        guard = play.get(Sheet, target.guard)
        tell_of(play, attacker, f"attacks {target.name}, which ", guard, " guards.", tone="harm")
    else:
        tell_of(play, attacker, f"attacks {target.name}.", tone="harm")
    _ask_next_holder(
        play,
        Attack(
            attacker=attacker.id, blow=blow, victim=target.guard, post=target.name, defenders=guards
        ),
    )


def hit(play: Play, attacker: Sheet, victim: Sheet, blow: Blow) -> None:
    """Deal a blow that has already been logged, after asking each soldier who has hold."""
    attack = Attack(attacker=attacker.id, blow=blow, victim=victim.id)
    defenders = [hold.character for hold in play.world.all(Hold) if attack.concerns(hold)]
    _ask_next_holder(play, attack.but(defenders=defenders))


def _ask_next_holder(play: Play, attack: Attack) -> None:
    if not attack.has_a_target(play.world):
        return
    holds = [
        hold
        for soldier in soldiers(play.world)
        if soldier.is_up and soldier.id not in (attack.attacker, *attack.asked)
        if (hold := Hold.of(play.world, soldier.id)) and attack.concerns(hold)
    ]
    if holds:
        # Guards come first, so that the victim knows whether the attack has been drawn off them.
        hold = min(holds, key=lambda hold: attack.is_on(hold.character))
        _ask_holder(play, hold, attack.but(asked=(*attack.asked, hold.character)))
    else:
        _land(play, attack)


def _land(play: Play, attack: Attack) -> None:
    attacker = play.world.find(Sheet, attack.attacker)
    if attack.post:
        if roller := play.world.find(Sheet, attack.victim) or attacker:
            damage = roll_damage(play, roller, "Damage to the ward", attack.blow)
            play.tell(f"The attack deals {damage} damage to {attack.post}.", tone="harm")
        return
    victim = play.get(Sheet, attack.victim)
    if attacker and not attacker.npc:
        wound(play, victim, roll_damage(play, attacker, "Damage dealt", attack.blow))
    else:
        wound(play, victim, roll_damage(play, victim, "Damage taken", attack.blow))


def _ask_holder(play: Play, hold: Hold, attack: Attack) -> None:
    world = play.world
    holder = world.get(Sheet, hold.character)
    attacker = world.find(Sheet, attack.attacker)
    is_enemy = attacker is not None and attacker.npc and not attacker.is_dead
    allowed = {
        "redirect": not attack.redirected and not attack.is_on(holder.id),
        "downgrade": world.the(Ladder).die_for(attack.blow) != FLAT,
        "open_up": is_enemy and bool(_squadmates(world, holder)),
    }
    if not any(allowed.values()):
        _ask_next_holder(play, attack)
        return
    who = name_for(world, holder, attacker) if attacker else UNSEEN
    who = who.capitalize() if who == UNSEEN else who
    whom = attack.post or name_for(world, holder, world.get(Sheet, attack.victim))
    damage = damage_of(play, attack.blow)
    ask(
        play,
        HoldPrompt,
        holder,
        f"{who} attacks {whom} for {damage}. {holder.name} has {hold.amount} hold.",
        choices=[Choice(value="pass", label="Keep the hold")],
        hold=hold.id,
        attack=attack,
        options=[option for option, is_allowed in allowed.items() if is_allowed],
        mid_exchange=True,
    )


def _squadmates(entities: Entities, holder: Sheet) -> list[Sheet]:
    return [each for each in soldiers(entities) if each.id != holder.id and each.is_up]


def _restore_open_up(data: Json) -> Json:
    """Version 1 removed the `open_up` option once it had been used, so restore it."""
    options = data.get("options")
    if isinstance(options, list) and "open_up" not in options:
        return {**data, "options": [*options, "open_up"]}
    return data


class HoldPrompt(PlayerPrompt):
    topic = "spend_hold"
    upgrades = (*PlayerPrompt.upgrades, _restore_open_up)
    shown = (*PlayerPrompt.shown, "options")

    character: Id
    """Not a `Ref`: an attack on the ward must still land if the guard's sheet is deleted."""
    hold: Annotated[Id | None, Ref("hold")] = None
    """This reference tells an undo of the Entrench that this attack depends on it."""
    attack: Attack
    options: tuple[Option, ...]

    def is_needed(self, world: World) -> bool:
        has_hold = Hold.of(world, self.character) is not None
        return has_hold and self.attack.has_a_target(world)

    def offers(self, view: View) -> Iterator[Offer]:
        holder = self.soldier(view)
        spend = SpendHold(character=holder.id, prompt=self.id, option="redirect")
        yield Offer(f"Redirect it to {holder.name}", spend)
        yield Offer("Downgrade it a step", spend.but(option="downgrade"))
        if mates := _squadmates(view, holder):
            who = among("to", "Who takes forward against the attacker", choices_of(mates))
            opening_up = spend.but(option="open_up", to=mates[0].id)
            yield Offer("Open it up to a squadmate…", opening_up, (who,), asks=True)

    def resume(self, play: Play, answer: tuple[str, ...]) -> None:
        self.dismiss(play)

    def dismiss(self, play: Play) -> None:
        _ask_next_holder(play, self.attack)


class SpendHold(Command):
    """Spend one hold on an attack on the soldier or their ward, before its damage is rolled."""

    type: Literal["spend_hold"] = "spend_hold"
    character: str
    option: Option
    to: str | None = Field(default=None, description="The squadmate to open the attacker up to.")
    prompt: str | None = Field(default=None, description="Which attack, if there are several.")

    def check(self, view: View) -> None:
        holder = own_soldier(view, self.character)
        if Hold.of(view, holder.id) is None:
            raise Refusal(f"{holder.name} has no hold.")
        if self.option not in self._question(view).options:
            raise Refusal(WHY_NOT[self.option])
        if (self.option == "open_up") != (self.to is not None):
            raise Malformed("Name a squadmate to open the attacker up to, and only for that.")
        if self.to is not None:
            mate = view.get(Sheet, self.to)
            if mate.npc or mate.id == holder.id:
                raise Refusal("An attacker can be opened up only to another soldier.")
            if not mate.is_up:
                raise Refusal(f"{mate.name} {mate.why_immobile}.")

    def run(self, play: Play) -> None:
        question = play.get(HoldPrompt, self._question(play.view(play.seat)).id)
        holder, hold = question.soldier(play.world), Hold.of(play.world, self.character)
        assert hold is not None
        hold = play.change(hold, amount=hold.amount - 1)
        attack = self._spend(play, holder, hold, question.attack)
        play.remove(question)
        if hold.amount:
            _ask_holder(play, hold, attack)
        else:
            play.remove(hold)
            _ask_next_holder(play, attack)

    def _spend(self, play: Play, holder: Sheet, hold: Hold, attack: Attack) -> Attack:
        def tell(purpose: str) -> None:
            play.tell(f"{holder.name} spends 1 hold to {purpose}.", tone="good")

        if self.option == "redirect":
            tell("take the attack")
            return attack.but(victim=holder.id, post="", redirected=True)
        if self.option == "downgrade":
            tell("downgrade the damage")
            return attack.but(blow=attack.blow.stepped(-1))
        tell("open the attacker up")
        mate, attacker = play.world.find(Sheet, self.to), play.world.find(Sheet, attack.attacker)
        if mate and attacker:
            give_forward(play, mate, hold.opening, holder.name, "against", attacker)
        return attack

    def _question(self, view: View) -> HoldPrompt:
        for question in open_prompts(view, HoldPrompt, character=self.character):
            if self.prompt in (None, question.id):
                return question
        raise Refusal("Hold is spent only in answer to an attack on the soldier or their ward.")
