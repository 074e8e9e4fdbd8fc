"""A watcher's snap at someone on the move, and the question of whether to take it."""

from abc import abstractmethod
from collections.abc import Iterator
from contextlib import suppress
from typing import ClassVar, Literal

from rules.engine import (
    AnswerPrompt,
    Choice,
    Malformed,
    Offer,
    Options,
    Play,
    Preview,
    Prompt,
    Refusal,
    RollingCommand,
    View,
    World,
)
from rules.firefight.ground.fog import full_token
from rules.firefight.ground.pieces import Token, TokenRef, fighter_of
from rules.firefight.shooting.shots import Shot, line_up
from rules.firefight.turn.phases import Decision

FIRE = ("fire",)


class SnapPrompt(Decision):
    shown: ClassVar[tuple[str, ...]] = (*Decision.shown, "dice")

    target: TokenRef
    dice: str = ""
    """What to roll, for someone with real dice."""

    @abstractmethod
    def shot(self, world: World) -> Shot | None:
        """The snap as it would be fired now."""

    def is_needed(self, world: World) -> bool:
        return super().is_needed(world) and self.shot(world) is not None

    def offers(self, view: View) -> Iterator[Offer]:
        if view.the(Options).hand_dice:
            yield Offer("Snap with real dice…", TakeSnap(prompt=self.id), asks=True)


class TakeSnap(RollingCommand):
    """Answer the question of a snap at a mover by firing, with `faces` for its to-hit dice."""

    type: Literal["take_snap"] = "take_snap"
    prompt: str

    def check(self, view: View) -> None:
        if not isinstance(view.get(Prompt, self.prompt), SnapPrompt):
            raise Malformed("That question is not about a snap.")

    def preview(self, view: View) -> Preview:
        return Preview(dice=view.get(SnapPrompt, self.prompt).dice)

    def run(self, play: Play) -> None:
        AnswerPrompt(prompt=self.prompt, answer=FIRE).run(play)


def snap(world: World, id: str, mover: Token) -> Shot | None:
    """The snap that a watcher has at a mover, unless they have none or would never take it."""
    watcher = full_token(world, id)
    if not watcher.down and fighter_of(world, id).reactions != "never":
        with suppress(Refusal):
            return line_up(world, watcher, mover, "snap")
    return None


def prompt_fields(shot: Shot) -> dict[str, object]:
    """The prompt's fields that describe this shot."""
    choices = (
        Choice(value=FIRE[0], label=f"Snap · {shot.preview.hint or 'no chance'}"),
        Choice(value="hold", label="Hold fire"),
    )
    return {"choices": choices, "dice": shot.preview.dice}


def refresh_snap_odds(play: Play) -> None:
    """A wound, an edit or a ruling can change a snap while its question is open."""
    for prompt in play.world.all(Prompt):
        if isinstance(prompt, SnapPrompt) and (shot := prompt.shot(play.world)):
            play.change(prompt, **prompt_fields(shot))
