"""A snap by a watcher whom the mover's side cannot see.

To halt the move for the question would give the watcher away. So the move is made in full, and the
watcher may fire afterwards, at the place where the mover entered the arc.
"""

from typing import ClassVar

from rules.engine import Play, Real, View, World, open_prompts
from rules.firefight.ground.fog import full_token
from rules.firefight.ground.pieces import Place, Token, fighter_of, sees
from rules.firefight.ground.threats import Threat
from rules.firefight.movement.snaps import FIRE, SnapPrompt, prompt_fields, snap
from rules.firefight.shooting.fire import TO_HIT, fire
from rules.firefight.shooting.shots import Shot


class AmbushPrompt(SnapPrompt):
    """Play goes on while this is open. It lapses when either of the two next acts, or is placed."""

    topic = "ambush"
    bookkeeping: ClassVar[bool] = True
    is_secret: ClassVar[bool] = True

    at: Place
    facing: Real
    actions: int = 0
    """The two tokens' total count of actions when the question was asked."""

    def is_needed(self, world: World) -> bool:
        return self.actions == _actions(world, self.token, self.target) and super().is_needed(world)

    def shot(self, world: World) -> Shot | None:
        mover = full_token(world, self.target).showing_all(at=self.at, facing=self.facing)
        return snap(world, self.token, mover)

    def resume(self, play: Play, answer: tuple[str, ...]) -> None:
        shot, mover = self.shot(play.world), play.get(Token, self.target)
        if shot is None or answer != FIRE:
            watcher = fighter_of(play.world, self.token)
            play.tell(f"{watcher.name} holds fire.", to=watcher.audience)
            return
        play.change(mover, at=self.at)
        fire(play, shot, play.dice.roll(shot.dice, label=TO_HIT))
        if not fighter_of(play.world, mover.id).skin.is_stopped_at(mover.pace):
            play.change(mover, at=mover.at)


def is_ambusher(view: View, id: str, mover: Token) -> bool:
    """Whether a watcher who would have to be asked is unseen by the mover's whole side."""
    watcher = view.get(Token, id)
    friends = (each for each in view.all(Token) if each.side == mover.side and not each.down)
    lookouts = (mover if each.id == mover.id else each for each in friends)
    is_asked = fighter_of(view, id).reactions == "ask"
    return is_asked and not any(sees(view, each, watcher) for each in lookouts)


def offer_ambush(play: Play, threat: Threat, mover: Token) -> None:
    """Ask whether the watcher fires. `mover` is the token as it was on entering the arc."""
    shot = snap(play.world, threat.token, mover)
    is_asked = open_prompts(play.world, AmbushPrompt, token=threat.token, target=mover.id)
    if shot is None or is_asked:
        return
    watcher = full_token(play.world, threat.token)
    play.create(
        AmbushPrompt,
        question=f"{watcher.name}, unseen, has a snap at {mover.name}.",
        token=watcher.id,
        target=mover.id,
        at=mover.at,
        facing=mover.facing,
        actions=_actions(play.world, watcher.id, mover.id),
        **prompt_fields(shot),
    )


def _actions(world: World, *tokens: str) -> int:
    return sum(world.get(Token, id).actions for id in tokens)
