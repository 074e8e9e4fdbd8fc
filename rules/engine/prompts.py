"""Prompts: questions that stop an action until somebody answers."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from typing import ClassVar, Literal, TypeVar

from pydantic import Field

from rules.engine.command import Command
from rules.engine.entity import Entity, Mark, Upgrade, adds_field
from rules.engine.events import ALL_SEEING, Audience
from rules.engine.offers import Choice, Need, Offer
from rules.engine.play import Play
from rules.engine.reading import Entities
from rules.engine.refusals import Malformed, NotAllowed, Refusal
from rules.engine.seat import Seat, SeatRef
from rules.engine.values import Text, Value
from rules.engine.view import View
from rules.engine.world import World


class Blank(Value):
    """Room to answer in one's own words, in place of a choice."""

    label: str
    example: str


class Barred(Value):
    """A choice that the rules give, and that cannot be taken as things stand."""

    value: str
    reason: str


class Prompt(Entity):
    """A pending decision, stored whole so that it outlives a restart, an undo or a silent week.

    A game subclasses it for each topic, adding the fields that `resume` needs.
    """

    kind = "prompt"
    upgrades: ClassVar[tuple[Upgrade, ...]] = (adds_field("queue_number", 0),)
    keeps_lens_order = True
    topic: ClassVar[str]
    shown: ClassVar[tuple[str, ...]] = ("question", "many", "exactly", "suggested", "blank", "seat")
    """The fields that whoever is asked may read, besides the choices."""
    is_secret: ClassVar[bool] = False
    """Whether it is hidden from a GM who plays a side, even when no seat is asked."""

    question: str
    choices: tuple[Choice, ...]
    many: bool = False
    """Whether the answer is any number of the choices, rather than exactly one."""
    exactly: int | None = None
    """How many must be picked, where there are many."""
    suggested: tuple[str, ...] = ()
    """The choices that start out ticked, where there are many."""
    blank: Blank | None = None
    seat: SeatRef = None
    """Who is asked. None asks the GM."""
    queue_number: int = 0
    """Higher for a later question. No view shows it, since a gap would give a secret one away."""

    barred: Mark[tuple[Barred, ...]] = ()
    own_request: Mark[bool] = False
    """Whether the seat is its `asker`."""

    @classmethod
    def stored_kind(cls) -> str:
        return f"{cls.kind}:{cls.topic}"

    @abstractmethod
    def resume(self, play: Play, answer: tuple[str, ...]) -> None:
        """Go on with the action that stopped here."""

    def hear(self, play: Play, words: str) -> None:
        """Go on from an answer in words. Only a prompt with a blank gets one."""
        raise Malformed("This question is answered by a choice, not in words.")

    def obstacles(self, world: World) -> Mapping[str, str]:
        """The reason for each choice that cannot be taken now. Whoever is asked can read these."""
        return {}

    def offers(self, view: View) -> Iterable[Offer]:
        """Commands of the game's own that bear on the question, to stand beside its choices."""
        return ()

    def dismiss(self, play: Play) -> None:
        """Finish the action without an answer. Most prompts have nothing to finish."""

    def is_needed(self, world: World) -> bool:
        """Whether its cause still stands. It is asked after every change, and withdrawn if not."""
        return True

    def withdraw(self, play: Play) -> None:
        """Finish the action, now that the question is no longer needed."""
        self.dismiss(play)

    def doer(self, world: World) -> str | None:
        """The character whose action waits for the answer. Deleting them withdraws it first."""
        return None

    def answerer(self, world: World) -> str | None:
        """The seat to ask now, which may change when a character changes hands."""
        return self.seat

    @property
    def asker(self) -> str | None:
        """The seat that asked for permission. It sees the question, but can never answer it."""
        return None

    @property
    def audience(self) -> Audience:
        return ALL_SEEING | Audience(seats=tuple(filter(None, (self.seat, self.asker))))


P = TypeVar("P", bound=Prompt)


def open_prompts(entities: Entities, kind: type[P], **fields: object) -> list[P]:
    """The open questions of one kind, or those of them whose fields have these values."""
    prompts = (each for each in entities.all(Prompt) if isinstance(each, kind))
    return [each for each in prompts if all(getattr(each, k) == v for k, v in fields.items())]


def review_prompts(play: Play) -> None:
    """Withdraw each question that has lost its cause, and put the rest to the right seats."""
    while moot := next((p for p in play.world.all(Prompt) if not p.is_needed(play.world)), None):
        play.remove(moot)
        moot.withdraw(play)
    for prompt in play.world.all(Prompt):
        if (seat := prompt.answerer(play.world)) != prompt.seat:
            play.change(prompt, seat=seat)
    _number_new_prompts(play)


def finish_actions_of(play: Play, character: str) -> None:
    """Let a character's waiting actions take effect, before the character is deleted."""
    while owed := next(
        (p for p in play.world.all(Prompt) if p.doer(play.world) == character), None
    ):
        play.remove(owed)
        owed.withdraw(play)


def _number_new_prompts(play: Play) -> None:
    for made in play.created:
        prompt = play.world.find(Prompt, made.id) if isinstance(made, Prompt) else None
        if prompt and not prompt.queue_number:
            last = max(each.queue_number for each in play.world.all(Prompt))
            play.change(prompt, queue_number=last + 1)


def shown_prompts(world: World, seat: Seat) -> Iterator[Prompt]:
    """Oldest first."""
    for prompt in sorted(world.all(Prompt), key=lambda prompt: prompt.queue_number):
        falls_to_the_gm = prompt.seat is None and not prompt.is_secret
        is_asked = prompt.seat == seat.id or (falls_to_the_gm and seat.is_gm)
        if seat.sees_all or is_asked or prompt.asker == seat.id:
            obstacles = prompt.obstacles(world)
            yield prompt.showing(
                prompt.shown,
                choices=tuple(each for each in prompt.choices if each.value not in obstacles),
                barred=tuple(Barred(value=value, reason=why) for value, why in obstacles.items()),
                own_request=prompt.asker == seat.id,
            )


class AnswerPrompt(Command):
    """Answer a question put to this seat. The GM can answer any but their own request."""

    can_be_prepared = False

    type: Literal["answer_prompt"] = "answer_prompt"
    prompt: str
    answer: tuple[str, ...] = ()
    text: Text | None = Field(default=None, description="Words, where the question has a blank.")

    def check(self, view: View) -> None:
        prompt = view.get(Prompt, self.prompt)
        if prompt.own_request:
            raise NotAllowed("You cannot answer your own request.")
        if self.text is None:
            self._check_choices(prompt)
        elif prompt.blank is None:
            raise Malformed("This question is answered by a choice, not in words.")
        elif self.answer:
            raise Malformed("Answer with a choice or in words, not both.")
        elif not self.text.strip():
            raise Malformed("Write an answer first.")

    def _check_choices(self, prompt: Prompt) -> None:
        for barred in prompt.barred:
            if barred.value in self.answer:
                raise Refusal(barred.reason)
        if not set(self.answer) <= {choice.value for choice in prompt.choices}:
            raise Malformed("That is not one of the choices.")
        if not prompt.many and len(self.answer) != 1:
            raise Malformed("Pick exactly one of the choices.")
        if prompt.exactly not in (None, len(set(self.answer))):
            raise Malformed(f"Pick exactly {prompt.exactly} different choices.")

    def run(self, play: Play) -> None:
        prompt = play.get(Prompt, self.prompt)
        play.remove(prompt)
        if self.text is None:
            prompt.resume(play, tuple(dict.fromkeys(self.answer)))
        else:
            prompt.hear(play, self.text.strip())


class DismissPrompt(Command):
    """Drop a question without answering it (GM), or withdraw your own request."""

    can_be_prepared = False

    type: Literal["dismiss_prompt"] = "dismiss_prompt"
    prompt: str

    def check(self, view: View) -> None:
        if not view.get(Prompt, self.prompt).own_request:
            view.require_gm("dismiss a question")

    def run(self, play: Play) -> None:
        prompt = play.get(Prompt, self.prompt)
        play.remove(prompt)
        play.tell(play.actor, f" dismisses “{prompt.question}”", to=prompt.audience)
        prompt.dismiss(play)


def prompt_offers(view: View, subject: Entity | None) -> Iterator[Offer]:
    for prompt in view.all(Prompt):
        if subject is None or subject.id == prompt.id:
            yield from prompt.offers(view)
            yield from _answers(prompt)
            yield Offer(
                "Withdraw" if prompt.own_request else "Dismiss", DismissPrompt(prompt=prompt.id)
            )


def _answers(prompt: Prompt) -> Iterator[Offer]:
    if prompt.many:
        need = Need(
            field="answer",
            label=prompt.question,
            type="choices",
            choices=prompt.choices,
            minimum=prompt.exactly,
            maximum=prompt.exactly,
            usual=prompt.suggested,
        )
        first = tuple(choice.value for choice in prompt.choices[: prompt.exactly or 0])
        answer = AnswerPrompt(prompt=prompt.id, answer=prompt.suggested or first)
        yield Offer("Answer", answer, (need,), asks=True)
    else:
        for choice in prompt.choices:
            yield Offer(choice.label, AnswerPrompt(prompt=prompt.id, answer=(choice.value,)))
    if prompt.blank:
        need = Need(field="text", label=prompt.blank.label, type="text")
        yield Offer(
            "Send", AnswerPrompt(prompt=prompt.id, text=prompt.blank.example), (need,), True
        )
