"""Overwatch: whoever is watching may shoot first at an enemy who acts in their sight.

A watcher whom the enemy cannot see shoots just after, since holding the action up would give away
one who then holds fire.
"""

import json
import re
from typing import Annotated

from rules.common.contacts import contact_id
from rules.common.prompts import CharacterPrompt
from rules.common.telling import tell_of
from rules.common.zones.aliases import known_as
from rules.engine import (
    GALLERY,
    Action,
    Choice,
    Id,
    Json,
    Play,
    Ref,
    Refusal,
    Seat,
    SeatRef,
    System,
    View,
    World,
    consequence,
    resume_command,
)
from rules.stress.dice.open_roll import Interruption, OpenRoll
from rules.stress.dice.story_points import ask_for_point
from rules.stress.fight.attacks import Attack
from rules.stress.outcomes import stakes
from rules.stress.scene import budget
from rules.stress.scene.contacts import Contact
from rules.stress.scene.party import set_stance
from rules.stress.sheet import Sheet

HOLD = "hold"
DONE = Interruption(held=None, sender=None)


def _renumber_contacts(data: Json) -> Json:
    """In version 1, a held command named a contact by "at-" and the id of its sheet."""
    if isinstance(held := data.get("held"), str):
        held = re.sub(r'"at-([\w-]+)"', lambda match: f'"{contact_id(match[1])}"', held)
    return {**data, "held": held}


class OverwatchPrompt(CharacterPrompt):
    topic = "overwatch"
    upgrades = (_renumber_contacts,)

    actor: Annotated[Id, Ref("character")]
    held: str | None = None
    """The command that waits, as JSON."""
    sender: SeatRef = None
    asked: tuple[Id, ...]

    def resume(self, play: Play, answer: tuple[str, ...]) -> None:
        watcher, actor = play.get(Sheet, self.character), play.get(Sheet, self.actor)
        shot = _shots(play, watcher, actor).get(answer[0])
        if shot is None:
            tell_of(play, watcher, "holds fire.")
        elif roll := _fire(play, watcher, shot):
            play.change(roll, interrupts=self._interruption)
            return
        self.withdraw(play)

    def dismiss(self, play: Play) -> None:
        self.resume(play, (HOLD,))

    def is_needed(self, world: World) -> bool:
        watcher, actor = world.get(Sheet, self.character), world.get(Sheet, self.actor)
        return watcher.stance.overwatch and not (watcher.why_helpless or actor.dead)

    def withdraw(self, play: Play) -> None:
        _continue_action(play, play.get(Sheet, self.actor), self._interruption)

    @property
    def _interruption(self) -> Interruption:
        return Interruption(held=self.held, sender=self.sender, asked=self.asked)


def interrupt(play: Play, action: Action) -> bool:
    """Put an action on hold if a watcher whom its character can see has a shot."""
    actor, held = play.get(Sheet, action.character), json.dumps(action.command.as_json())
    is_held = _ask(play, actor, Interruption(held=held, sender=play.seat.id))
    if is_held:
        tell_of(play, actor, "starts to act, and is interrupted.")
    return is_held


def shoot_after(play: Play, action: Action) -> None:
    _ask(play, play.get(Sheet, action.character), DONE)


@consequence
def continue_after_shots(play: Play) -> None:
    """An action waits for the shot that interrupts it, and the shot for any story point."""
    for roll in play.before.all(OpenRoll):
        actor = play.world.find(Sheet, roll.target)
        if roll.interrupts and actor and not play.world.find(OpenRoll, roll.id):
            _continue_action(play, actor, roll.interrupts)


def _fire(play: Play, watcher: Sheet, shot: Attack) -> OpenRoll | None:
    """Shoot, with no push. Returns the roll if a story point on either side keeps it open."""
    budget.spend(play, set_stance(play, watcher, overwatch=False), "slow")
    id = shot.carry_out(play, _view_for(play, watcher), final=True)
    if roll := play.world.find(OpenRoll, id):
        if ask_for_point(play, roll):
            play.change(roll, waits=True)
        else:
            stakes.close(play, roll)
    return play.world.find(OpenRoll, id)


def _continue_action(play: Play, actor: Sheet, action: Interruption) -> None:
    if _ask(play, actor, action) or not action.held:
        return
    sender = play.world.find(Seat, action.sender)
    command = System.of(play).parse(json.loads(action.held))
    if sender and not actor.why_helpless and resume_command(play, sender, command):
        _ask(play, actor, DONE.but(asked=action.asked))
    else:
        tell_of(play, actor, "'s action comes to nothing.")


def _ask(play: Play, actor: Sheet, action: Interruption) -> bool:
    """Put the choice to the next watcher who has a shot. True if there was one."""
    for watcher in play.world.all(Sheet):
        if not watcher.stance.overwatch or watcher.npc == actor.npc or watcher.id in action.asked:
            continue
        if action.held and not _is_seen_by(play, actor, watcher):
            continue
        if shots := _shots(play, watcher, actor):
            guns = [Choice(value=id, label=f"Fire {watcher.item(id).name}") for id in shots]
            deed = "is about to act" if action.held else "is in sight"
            play.create(
                OverwatchPrompt,
                question=f"{known_as(play.world, actor)} {deed}. Does {watcher.name} fire?",
                choices=(*guns, Choice(value=HOLD, label="Hold fire")),
                seat=watcher.seat,
                character=watcher.id,
                actor=actor.id,
                **dict(action.but(asked=(*action.asked, watcher.id))),
            )
            return True
    return False


def _shots(play: Play, watcher: Sheet, actor: Sheet) -> dict[str, Attack]:
    """The attacks that a watcher could make now, by gun."""
    shots = {}
    for gun in (item for item in watcher.gear if item.is_gun):
        shot = Attack(character=watcher.id, target=contact_id(actor.id), weapon=gun.id)
        try:
            shot.check(_view_for(play, watcher))
        except Refusal:
            continue
        shots[gun.id] = shot
    return shots


def _is_seen_by(play: Play, actor: Sheet, watcher: Sheet) -> bool:
    """By the actor's player, or by any player if the GM is acting for one of the party."""
    views = () if actor.npc else (_view_for(play, actor), play.view(GALLERY))
    return all(view.find(Contact, contact_id(watcher.id)) for view in views)


def _view_for(play: Play, sheet: Sheet) -> View:
    seats = play.viewpoints()
    own = next((seat for seat in seats if seat.id == sheet.seat), None)
    return play.view(own or next(seat for seat in seats if seat.is_gm))
