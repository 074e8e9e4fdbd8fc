"""Overwatch: an alien acts, and those with a line of fire react before it has finished.

The steps are the GM's pick of an action, the GM's word on who has a line of fire, the reactions in
any order, and then the rest of the action.
"""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from rules.boards.zones.paths import shortest_path
from rules.boards.zones.plan import Zone
from rules.common.characters.character import require_alive
from rules.common.contacts import contact_id
from rules.common.needs import among, choices_of
from rules.common.telling import tell_of
from rules.common.wording import listed
from rules.common.zones.aliases import known_as
from rules.common.zones.meeting import meet
from rules.common.zones.moves import MoveToken, move_straight
from rules.common.zones.offers import zone_choices
from rules.common.zones.token import Token, sees
from rules.engine import (
    ALL_SEEING,
    Action,
    Blank,
    Choice,
    Command,
    Id,
    Line,
    Need,
    NotAllowed,
    Offer,
    Play,
    Prompt,
    Ref,
    Refusal,
    RollingCommand,
    View,
    World,
    open_prompts,
)
from rules.squad.characters.alien_action import AlienAction, Post, action_of
from rules.squad.characters.training import version_of
from rules.squad.contacts import name_for
from rules.squad.fight.attacks import attack
from rules.squad.fight.falling import require_fate_chosen
from rules.squad.fight.positions import Hold, Watch, guarded_post, take_up
from rules.squad.moves.close_quarters import CloseQuarters
from rules.squad.moves.rolled_move import Version, ready_soldier
from rules.squad.moves.shoot_to_kill import ShootToKill
from rules.squad.rolls.forward import Forward
from rules.squad.rolls.prompts import PlayerPrompt, SoldierPrompt, ask
from rules.squad.sheet import Sheet, npcs, soldiers


class GoIntoOverwatch(Command):
    """Wait for the enemy, alone or with squadmates who do the same. There is no roll."""

    type: Literal["go_into_overwatch"] = "go_into_overwatch"
    character: str
    move: Version = None

    def check(self, view: View) -> None:
        soldier = ready_soldier(view, self.character)
        version_of(view, soldier, "overwatch", self.move)
        if Watch.of(view, soldier.id):
            raise Refusal(f"{soldier.name} is already in Overwatch.")
        if open_prompts(view, Reaction, character=soldier.id):
            raise Refusal(f"{soldier.name} has yet to react.")

    def run(self, play: Play) -> None:
        soldier = play.get(Sheet, self.character)
        move = version_of(play.world, soldier, "overwatch", self.move)
        take_up(play, Watch, soldier, source=move.name, penalty=move.forward)
        play.tell(f"{soldier.name} goes into Overwatch.", tone="good")


class AlienActs(RollingCommand):
    """Have an alien move, attack, do something else, or all three. Overwatch comes first (GM)."""

    type: Literal["alien_acts"] = "alien_acts"
    alien: str
    to: str | None = Field(default=None, description="The zone that it moves to.")
    target: str | None = Field(
        default=None, description="A character, or the hold that guards a place or a thing."
    )
    deed: Line = Field(default="", description="What those who see it are told.")

    def check(self, view: View) -> None:
        view.require_gm("act for an alien")
        alien = view.get(Sheet, self.alien)
        if not alien.is_alien:
            raise NotAllowed(f"{alien.name} is not an alien.")
        require_alive(alien)
        if any(isinstance(prompt, LineOfFire | Reaction) for prompt in view.all(Prompt)):
            raise Refusal("The squad has yet to react to the last action.")
        if self.to is not None:
            view.get(Zone, self.to)
            if Token.of(view, alien.id) is None:
                raise Refusal(f"{alien.name} is not on the map.")
        hold = view.find(Hold, self.target)
        if self.target is not None and not (hold and hold.post):
            victim = view.get(Sheet, self.target)
            if victim.id == alien.id:
                raise Refusal(f"{alien.name} cannot attack itself.")
            require_alive(victim)
            require_fate_chosen(view, victim)

    def run(self, play: Play) -> None:
        fields = self.model_dump(include={"alien", "to", "target", "deed"})
        action = play.create(AlienAction, post=guarded_post(play.world, self.target), **fields)
        if _watchers(play.world):
            _ask_for_a_line_of_fire(play, action)
        else:
            _complete(play, action)


def _ask_for_a_line_of_fire(play: Play, action: AlienAction) -> None:
    alien = play.get(Sheet, action.alien)
    play.tell(f"{alien.name} starts to act.", to=ALL_SEEING)
    play.create(
        LineOfFire,
        question=f"Who has a line of fire on {alien.name}?",
        choices=choices_of(_watchers(play.world)),
        many=True,
        suggested=_watchers_of(play.world, alien.id, action.to),
        action=action.id,
    )


def interrupt_alien_move(play: Play, action: Action) -> bool:
    """Moving an alien's token where a watcher would see it is that alien's action.

    The squad reacts to one alien. Any that are moved with it follow once the squad has done so.
    """
    world, move = play.world, action.command
    alien = world.get(Sheet, action.character)
    if not isinstance(move, MoveToken) or not alien.is_alien or alien.is_dead:
        return False
    goal = move.goal(play.view(play.seat), world.get(Token, move.token))
    if own := action_of(world, alien):
        play.change(own, to=goal)
    elif not _watchers_of(world, alien.id, goal):
        return False
    elif world.all(AlienAction):
        play.create(AlienAction, alien=alien.id, to=goal)
    else:
        AlienActs(alien=alien.id, to=goal).run(play)
        return True
    play.tell(f"{alien.name} moves once the squad has reacted.", to=ALL_SEEING)
    return True


def action_offer(view: View, alien: Sheet) -> Offer:
    token = Token.of(view, alien.id)
    elsewhere = [zone for zone in view.recall(zone_choices) if token and zone.value != token.zone]
    needs = (
        among("to", "Moves to", elsewhere, optional=True),
        among("target", "Attacks", view.recall(_targets), optional=True),
        Need(field="deed", label="In words, for those who see it", type="text", optional=True),
    )
    command = AlienActs(alien=alien.id)
    return Offer(f"{alien.name} acts…", command, needs if elsewhere else needs[1:], asks=True)


def _targets(view: View) -> tuple[Choice, ...]:
    people = (each for each in (*soldiers(view), *npcs(view)) if not each.is_alien)
    posts = (hold for hold in view.all(Hold) if hold.post)
    return (
        *choices_of(each for each in people if not each.is_dead),
        *(
            Choice(value=hold.id, label=f"{hold.post} ({view.get(Sheet, hold.character).name})")
            for hold in posts
        ),
    )


class PickAnAction(Prompt):
    topic = "alien_action"

    def offers(self, view: View) -> Iterator[Offer]:
        for alien in npcs(view):
            if alien.is_alien and not alien.is_dead:
                yield action_offer(view, alien)

    def resume(self, play: Play, answer: tuple[str, ...]) -> None:
        self.dismiss(play)

    def dismiss(self, play: Play) -> None:
        _end_overwatch(play)

    def is_needed(self, world: World) -> bool:
        return _awaits_an_action(world)

    def withdraw(self, play: Play) -> None:
        """Unlike `dismiss`, this does nothing: an alien has acted, or nobody is left on watch."""


class LineOfFire(Prompt):
    topic = "line_of_fire"

    action: Annotated[Id, Ref("alien_action")]

    def resume(self, play: Play, answer: tuple[str, ...]) -> None:
        watchers = [each for each in _watchers(play.world) if each.id in answer]
        action = play.get(AlienAction, self.action)
        alien = play.get(Sheet, action.alien)
        if not watchers:
            _end_overwatch(play)
            return
        play.change(action, exposed_to=[each.id for each in watchers])
        if Token.of(play.world, alien.id) is None:
            play.change(alien, in_scene=True)
        meet(play, [alien])
        # With a soldier in the sentence, it also reaches those who cannot see the alien.
        first = watchers[0]
        rest = listed([each.name for each in watchers]).removeprefix(first.name)
        tell_of(play, alien, "comes into the line of fire of ", first, f"{rest}.", tone="stress")
        for soldier in watchers:
            _offer_a_reaction(play, soldier, alien, action)
        play.remove(*play.world.all(Watch))

    def dismiss(self, play: Play) -> None:
        play.remove(*play.world.all(AlienAction))

    def is_needed(self, world: World) -> bool:
        return any(Watch.of(world, choice.value) for choice in self.choices)

    def withdraw(self, play: Play) -> None:
        """Unlike `dismiss`, this does nothing, so the alien finishes its action."""


def _offer_a_reaction(play: Play, soldier: Sheet, alien: Sheet, action: AlienAction) -> None:
    watch = Watch.of(play.world, soldier.id)
    if watch and watch.penalty:
        play.create(
            Forward,
            character=soldier.id,
            amount=watch.penalty,
            source="Overwatch",
            when="reaction_shot",
        )
    target = _target_of(play.world, action)
    if isinstance(target, Sheet):
        doing = f"goes for {name_for(play.world, soldier, target)}"
    else:
        doing = f"goes for {target.name}" if target else "is on the move"
    deed = f" ({action.deed})" if action.deed else ""
    ask(
        play,
        Reaction,
        soldier,
        f"{known_as(play.world, alien)} {doing}{deed}. Does {soldier.name} react first?",
        choices=[Choice(value="pass", label="Hold fire")],
        blank=Blank(label="Or react another way", example="Shouts a warning."),
        action=action.id,
        contact=contact_id(alien.id),
        mid_exchange=True,
    )


class Reaction(PlayerPrompt):
    """Any move that the soldier makes now is the reaction."""

    topic = "reaction"
    shown = (*PlayerPrompt.shown, "contact")
    answered_by_a_move = True

    action: Annotated[Id, Ref("alien_action")]
    contact: Id

    def offers(self, view: View) -> Iterator[Offer]:
        for strike in (ShootToKill, CloseQuarters):
            move = version_of(view, self.soldier(view), strike.rule)
            yield Offer(move.name, strike(character=self.character, target=self.contact))

    def is_needed(self, world: World) -> bool:
        return self.soldier(world).is_up

    def resume(self, play: Play, answer: tuple[str, ...]) -> None:
        play.tell(f"{self.soldier(play.world).name} holds fire.")

    def hear(self, play: Play, words: str) -> None:
        play.tell(f"{self.soldier(play.world).name} reacts: {words}")


def advance_overwatch(play: Play) -> None:
    """Move Overwatch on to its next step, whichever command has made that due."""
    for action in play.world.all(AlienAction):
        alien = play.get(Sheet, action.alien)
        if alien.is_dead:
            tell_of(play, alien, "never finishes its action.", tone="good")
            play.remove(action)
    if not _awaits_a_reaction(play.world):
        for action in sorted(play.world.all(AlienAction), key=lambda each: not each.exposed_to):
            if not action.exposed_to and _watchers_of(play.world, action.alien, action.to):
                # The alien that it followed is gone, and the squad is still on watch.
                _ask_for_a_line_of_fire(play, action)
                break
            _complete(play, action)
    reacting = {prompt.character for prompt in open_prompts(play.world, Reaction)}
    for forward in play.world.all(Forward):
        if forward.when == "reaction_shot" and forward.character not in reacting:
            play.remove(forward)
    _ask_for_an_action(play)


def _ask_for_an_action(play: Play) -> None:
    if _awaits_an_action(play.world) and not open_prompts(play.world, PickAnAction):
        question = "The squad is in Overwatch. Which alien acts?"
        nothing = Choice(value="nothing", label="Nothing comes")
        play.create(PickAnAction, question=question, choices=[nothing])


def _awaits_an_action(world: World) -> bool:
    return bool(world.all(Watch)) and not world.all(AlienAction)


def _awaits_a_reaction(world: World) -> bool:
    reacting = {soldier for action in world.all(AlienAction) for soldier in action.exposed_to}
    deciding = {each.character for each in open_prompts(world, SoldierPrompt) if each.mid_exchange}
    return bool(open_prompts(world, LineOfFire) or reacting & deciding)


def _complete(play: Play, action: AlienAction) -> None:
    alien = play.get(Sheet, action.alien)
    token = Token.of(play.world, alien.id)
    target = _target_of(play.world, action)
    if token and action.to:
        move_straight(play, token, action.to)
    if action.deed:
        tell_of(play, alien, f": {action.deed}", tone="stress")
    elif not (action.to or target):
        tell_of(play, alien, "acts.")
    if target:
        attack(play, alien, target)
    play.remove(action)


def _end_overwatch(play: Play) -> None:
    play.remove(*play.world.all(Watch))
    play.tell("Nothing comes into the line of fire. Overwatch ends.")


def _watchers(world: World) -> list[Sheet]:
    return [each for each in soldiers(world) if Watch.of(world, each.id)]


def _target_of(world: World, action: AlienAction) -> Sheet | Post | None:
    victim = world.find(Sheet, action.target)
    if victim and not victim.is_dead:
        return victim
    return guarded_post(world, action.target) or action.post


def _watchers_of(world: World, mover: str, to: str | None) -> list[str]:
    return [each.id for each in _watchers(world) if _would_see(world, each, mover, to)]


def _would_see(world: World, soldier: Sheet, mover: str, to: str | None) -> bool:
    """Whether a soldier sees where the alien starts, where it ends, or the shortest way between."""
    own, alien = Token.of(world, soldier.id), Token.of(world, mover)
    if own is None or alien is None:
        return alien is None
    goal = to or alien.zone
    path = shortest_path(world, alien.zone, goal, through_locks=True) or ()
    on_the_way = (alien.but(zone=zone, peeking=None) for zone in (goal, *(s.zone for s in path)))
    return any(sees(world, own, token) for token in (alien, *on_the_way))
