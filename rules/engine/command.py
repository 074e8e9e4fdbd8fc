"""A command is something that a seat asks to happen."""

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Literal, NamedTuple

from pydantic import ConfigDict, Field

from rules.dice.terms import MOST_DICE
from rules.engine.entity import Json
from rules.engine.play import Play
from rules.engine.reckoning import Preview
from rules.engine.values import Text, Value
from rules.engine.view import View

NOTHING_TO_PREVIEW = Preview()

Warns = Literal["of secrets", "of anything", "never"]


def _require_type(schema: dict[str, Any]) -> None:
    """`type` has a default for the convenience of Python, but a sender must always give it."""
    schema["required"] = ["type", *schema.get("required", ())]


class Typed(Value):
    """Which text a command replaces, so that it cannot write over another's edit."""

    field: str = Field(
        pattern=r"^(text|name|changes(\.\w+)+)$",
        max_length=200,
        description="Where the command holds the new text: `text`, `name` or `changes.FIELD`.",
    )
    was: Text = Field(description="The text that the sender began from.")
    unfinished: bool = Field(default=False, description="Refuse it if mere readers would see it.")
    continues: bool = Field(
        default=False, description="Log and undo it as one with the sender's last save of it."
    )


class Action(NamedTuple):
    """What a command is in the game, when it is something that a character does."""

    command: "Command"
    character: str
    """Who acts."""
    cost: str
    """What it takes, in a word that the game's `ActionRules` put a price on, such as "move"."""
    times: int = 1


@dataclass(frozen=True)
class ActionRules:
    """What a game does around every action, from its preview to what follows it."""

    warn: Callable[[View, "Command"], str] = lambda view, command: ""
    """What to add to a command's preview, such as that its actions are over the budget."""
    prevent: Callable[[Play, Action], bool] = lambda play, action: False
    """Settles whatever must come first. True if the action can then no longer be taken."""
    pay: Callable[[Play, Action], None] = lambda play, action: None
    interrupt: Callable[[Play, Action], bool] = lambda play, action: False
    """True if it puts the action on hold, which leaves the game to finish it later."""
    follow: Callable[[Play, Action], None] = lambda play, action: None


class Command(Value):
    """Subclasses fix `type` to one literal, and their docstring becomes the API's description."""

    model_config = ConfigDict(json_schema_extra=_require_type)

    is_talk: ClassVar[bool] = False
    """Talk changes nothing in the game, so spectators may do it and undo passes over it."""
    is_post: ClassVar[bool] = False
    """Its entry holds only what a person typed, so the GM may remove it from the log."""
    edits_post: ClassVar[bool] = False
    """It holds new words for the post at its `seq`, so purging that post erases it too."""
    undoes: ClassVar[bool] = False
    redoes: ClassVar[bool] = False
    """These two mark the entries that it amends as undone, or as standing again."""
    discards: ClassVar[bool] = False
    """Whether it deletes something in one tap, so that its sender is offered an undo."""
    warns: ClassVar[Warns] = "of secrets"
    """When a GM must confirm it: if it would reveal a secret, or anything at all, or never."""
    can_be_prepared: ClassVar[bool] = True
    """Whether it makes sense as a step of a cue, which runs later and is undone as a whole."""
    runs_others: ClassVar[bool] = False
    """Whether it is only a wrapper for others, of which nobody but the GM need know."""

    type: str
    typed: Typed | None = None

    def check(self, view: View) -> None:
        """Raise a refusal if the seat may not do this now.

        It sees only the seat's view, so a refusal cannot give a secret away. Offers are filtered
        by this same check.
        """

    def preview(self, view: View) -> Preview:
        return NOTHING_TO_PREVIEW

    def as_action(self, view: View) -> Action | None:
        """Who acts and what it costs. None if no character acts, as in an edit or a ruling."""
        return None

    def singly(self, view: View) -> "tuple[Command, ...]":
        """The single commands that a command for a group stands for.

        It runs each with `run_command`, so that any rule for one also holds for the group.
        """
        return (self,)

    @abstractmethod
    def run(self, play: Play) -> None:
        """Change the draft of the world, and tell what happened."""

    @property
    def faces_by_hand(self) -> tuple[int, ...] | None:
        return None

    def arguments(self, *left_out: str) -> dict[str, Any]:
        """Its own fields, without those that every command has."""
        return self.model_dump(exclude={*Command.model_fields, *left_out})

    def as_json(self) -> Json:
        return self.model_dump(mode="json", exclude_none=True)

    def __hash__(self) -> int:
        # Some commands hold a dict of changes, which cannot be hashed.
        return hash(tuple(value for value in self.__dict__.values() if isinstance(value, str)))


class RollingCommand(Command):
    faces: Annotated[tuple[int, ...], Field(max_length=MOST_DICE)] | None = Field(
        default=None, description="Faces rolled by hand, in order, where the table allows them."
    )

    @property
    def faces_by_hand(self) -> tuple[int, ...] | None:
        return self.faces

    def has_dice(self, view: View) -> bool:
        """Whether to offer hand-entered dice. A move does so only if it expects to roll."""
        return True
