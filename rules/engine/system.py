"""A game is one record."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, TypeVar, cast

from rules.engine.command import ActionRules, Command
from rules.engine.describers import Describer
from rules.engine.entity import Entity
from rules.engine.events import Audience
from rules.engine.offers import Offer, Proposer
from rules.engine.options import Options, SetOptions
from rules.engine.panels import Focus, Screen
from rules.engine.play import Play, Step
from rules.engine.prompts import (
    AnswerPrompt,
    DismissPrompt,
    Prompt,
    prompt_offers,
    review_prompts,
    shown_prompts,
)
from rules.engine.refusals import Malformed, plain_errors
from rules.engine.seat import Seat
from rules.engine.undo import Redo, Undo
from rules.engine.view import View, in_the_open
from rules.engine.world import Lens, World

T = TypeVar("T")


class Wait(NamedTuple):
    seat: str | None
    """None is the GM."""
    reason: str


@dataclass(frozen=True)
class Part:
    """Rules that belong together. A game is its own part, plus the shared ones it wants."""

    kinds: tuple[type[Entity], ...] = ()
    commands: tuple[type[Command], ...] = ()
    lenses: Mapping[type[Entity], Lens] = field(default_factory=dict)
    offers: tuple[Proposer, ...] = ()
    upkeep: tuple[Step, ...] = ()
    """Run in order after every change to the world. An undo skips each `consequence`."""
    reveals: Mapping[type[Entity], Describer] = field(default_factory=dict)
    """How a reveal warning speaks of each kind. One that is not here goes by its name."""
    waits: tuple[Callable[[View], Iterable[Wait]], ...] = ()
    """Each says whom play is waiting for, as far as one view can tell."""
    earshot: Callable[[World, str], Iterable[str]] | None = None
    """The characters who hear one character speak, in a game that knows where they stand."""
    declares: tuple[object, ...] = ()
    """What a shared part needs to know of this one, such as what its cues can wait for."""


def _open_questions(view: View) -> Iterator[Wait]:
    return (Wait(prompt.seat, prompt.question) for prompt in view.all(Prompt))


def _option_offers(view: View, subject: Entity | None) -> Iterator[Offer]:
    if isinstance(subject, Options):
        label = "Forbid hand-entered dice" if subject.hand_dice else "Allow hand-entered dice"
        yield Offer(label, SetOptions(hand_dice=not subject.hand_dice))


ENGINE = Part(
    kinds=(Options,),
    commands=(Undo, Redo, AnswerPrompt, DismissPrompt, SetOptions),
    lenses={Seat: in_the_open(Seat), Options: in_the_open(Options), Prompt: shown_prompts},
    offers=(prompt_offers, _option_offers),
    waits=(_open_questions,),
)


@dataclass(frozen=True)
class FirstSteps:
    """What a new GM should try, a sentence each, for their checklist."""

    from_nothing: tuple[str, ...] = ()
    in_the_starter: tuple[str, ...] = ()
    has_starter: Callable[[View], bool] = lambda view: False
    """Whether the campaign holds what the starter's steps speak of."""

    def for_view(self, view: View) -> tuple[str, ...]:
        return self.in_the_starter if self.has_starter(view) else self.from_nothing


@dataclass(frozen=True, eq=False)
class System:
    slug: str
    title: str
    parts: tuple[Part, ...]
    screen: Callable[[View, Focus], Screen]
    starter: Step
    """Fills a new campaign with something ready to play."""
    starter_title: str
    first_steps: FirstSteps = field(default_factory=FirstSteps)
    side_title: str = ""
    """What the left column is called on a phone, if that is not a sheet or the party."""
    icons: Mapping[str, str] = field(default_factory=dict)
    """The name of a Lucide icon for each `state` that the game's badges can have."""
    main: bool = False
    """Whether it heads the list of games, and so gives a new host their first campaign."""
    set_up: Step = lambda play: None
    """Gives every new campaign its default tables."""
    seating: Callable[[World, Seat], Seat] = lambda world, seat: seat
    """Puts a seat on a side, or takes away the GM's right to see everything."""
    action_rules: ActionRules | None = None
    """For a game that counts actions, or lets someone interrupt them."""
    witnesses: Callable[[World, Sequence[str]], Audience] | None = None
    """Who sees all of these characters, in a game that does not show them to seats as contacts."""
    odds: Callable[[Mapping[str, str]], Mapping[str, float]] | None = None
    """Answers a question about the dice that needs no campaign."""
    opponent: Callable[[View], Command | None] | None = None
    """The computer's next command, from its seat's view alone, or None while it must wait."""

    @staticmethod
    def of(holder: View | Play) -> "System":
        """The game that a view or a play belongs to."""
        return cast("System", holder.system)

    @cached_property
    def _parts(self) -> tuple[Part, ...]:
        return (ENGINE, *self.parts)

    @cached_property
    def kinds(self) -> tuple[type[Entity], ...]:
        return tuple(kind for part in self._parts for kind in part.kinds)

    @cached_property
    def stored_kinds(self) -> Mapping[str, type[Entity]]:
        return {kind.stored_kind(): kind for kind in self.kinds}

    @cached_property
    def commands(self) -> Mapping[str, type[Command]]:
        listed = (command for part in self._parts for command in part.commands)
        return {command.model_fields["type"].default: command for command in listed}

    @cached_property
    def lenses(self) -> Mapping[str, Lens]:
        return {kind.kind: lens for part in self._parts for kind, lens in part.lenses.items()}

    @cached_property
    def reveals(self) -> Mapping[str, Describer]:
        return {kind.kind: each for part in self._parts for kind, each in part.reveals.items()}

    @cached_property
    def offers(self) -> tuple[Proposer, ...]:
        return tuple(proposer for part in self._parts for proposer in part.offers)

    @cached_property
    def upkeep(self) -> tuple[Step, ...]:
        """Prompts are reviewed first, so that the steps see what follows from withdrawing one,
        and again last, since a step may take a prompt's cause away."""
        steps = (step for part in self._parts for step in part.upkeep)
        return (review_prompts, *steps, review_prompts)

    @cached_property
    def waits(self) -> tuple[Callable[[View], Iterable[Wait]], ...]:
        return tuple(source for part in self._parts for source in part.waits)

    @cached_property
    def earshot(self) -> Callable[[World, str], Iterable[str]] | None:
        return next((part.earshot for part in self._parts if part.earshot), None)

    def declared(self, kind: type[T]) -> list[T]:
        return [each for part in self._parts for each in part.declares if isinstance(each, kind)]

    def command_of(self, entry_type: str) -> type[Command]:
        """For its declarations. An entry that no command wrote has the defaults."""
        return self.commands.get(entry_type, Command)

    def discards(self, command_type: str) -> bool:
        return self.command_of(command_type).discards

    def parse(self, payload: object) -> Command:
        if not isinstance(payload, dict) or not isinstance(payload.get("type"), str):
            raise Malformed("A command is an object with a “type”.")
        command = self.commands.get(payload["type"])
        if command is None:
            raise Malformed(f"{self.title} has no command {payload['type'][:40]!r}.")
        with plain_errors():
            return command.model_validate(payload)
