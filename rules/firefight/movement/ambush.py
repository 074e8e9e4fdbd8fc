"""A snap by a watcher whom the mover's side cannot see.

To halt the move for the question would give the watcher away. So the move is made in full, and the
watcher may fire afterwards, at the place where the mover entered the arc.
"""

from contextlib import suppress
from typing import ClassVar

from rules.engine.offers import Choice
from rules.engine.play import Play
from rules.engine.prompts import Prompt
from rules.engine.refusals import Refusal
from rules.engine.values import Real
from rules.engine.view import View
from rules.firefight.fighters.fighter import Fighter
from rules.firefight.ground.fog import truth
from rules.firefight.ground.pieces import Place, Token, TokenRef, sees
from rules.firefight.movement.threats import Aim, Threat
from rules.firefight.shooting.fire import fire
from rules.firefight.shooting.shots import Shot, line_up
from rules.firefight.turn.phases import Decision


class AmbushPrompt(Decision):
    """Play goes on while this is open. It lapses when either of the two next acts."""

    topic = "ambush"
    bookkeeping: ClassVar[bool] = True
    is_secret: ClassVar[bool] = True

    target: TokenRef
    at: Place
    facing: Real

    def lapses_with(self, token: str) -> bool:
        return token in (self.token, self.target)

    def shot(self, view: View) -> Shot | None:
        mover = view.get(Token, self.target).showing_all(at=self.at, facing=self.facing)
        return snap(view, self.token, mover)

    def resume(self, play: Play, answer: tuple[str, ...]) -> None:
        shot, mover = self.shot(truth(play)), play.get(Token, self.target)
        if shot is None or answer != ("fire",):
            watcher = play.get(Fighter, play.get(Token, self.token).character)
            play.tell(f"{watcher.name} holds fire.", to=watcher.audience)
            return
        play.change(mover, at=self.at)
        fire(play, shot)
        skin = play.get(Fighter, mover.character).skin
        if not skin.is_stopped_at(mover.pace):
            play.change(mover, at=mover.at)


def snap(view: View, id: str, mover: Token) -> Shot | None:
    """The snap that a watcher has at a mover, unless they have none or would never take it."""
    watcher = view.get(Token, id)
    if not watcher.down and view.get(Fighter, watcher.character).reactions != "never":
        with suppress(Refusal):
            return line_up(view, watcher, mover, "snap")
    return None


def fire_or_hold(shot: Shot) -> tuple[Choice, Choice]:
    return (
        Choice(value="fire", label=f"Snap · {shot.preview.hint or 'no chance'}"),
        Choice(value="hold", label="Hold fire"),
    )


def price_of(threat: Threat) -> str:
    return " It gives up the aim." if isinstance(threat, Aim) else ""


def lies_in_wait(view: View, id: str, mover: Token) -> bool:
    """Whether a watcher who would have to be asked is unseen by the mover's whole side."""
    watcher = view.get(Token, id)
    friends = (each for each in view.all(Token) if each.side == mover.side and not each.down)
    lookouts = (mover if each.id == mover.id else each for each in friends)
    is_asked = view.get(Fighter, watcher.character).reactions == "ask"
    return is_asked and not any(sees(view, each, watcher) for each in lookouts)


def offer_ambush(play: Play, threat: Threat, mover: Token) -> None:
    """The mover is given as they stood when they entered the arc."""
    shot = snap(truth(play), threat.token, mover)
    if shot is None or any((threat.token, mover.id) == (a.token, a.target) for a in _open(play)):
        return
    watcher = truth(play).get(Token, threat.token)
    play.create(
        AmbushPrompt,
        question=f"{watcher.name}, unseen, has a snap at {mover.name}.{price_of(threat)}",
        choices=fire_or_hold(shot),
        token=watcher.id,
        target=mover.id,
        at=mover.at,
        facing=mover.facing,
    )


def drop_impossible_ambushes(play: Play) -> None:
    for ambush in _open(play):
        if ambush.shot(truth(play)) is None:
            play.remove(ambush)


def _open(play: Play) -> list[AmbushPrompt]:
    return [prompt for prompt in play.world.all(Prompt) if isinstance(prompt, AmbushPrompt)]
