"""Prompts: questions that stop an action until somebody answers."""

from abc import abstractmethod
from collections.abc import Iterator
from typing import ClassVar, Literal

from rules.engine.command import Command
from rules.engine.entity import Entity
from rules.engine.events import ALL_SEEING, Audience
from rules.engine.offers import Choice, Need, Offer
from rules.engine.play import Play
from rules.engine.refusals import Malformed
from rules.engine.seat import Seat, SeatRef
from rules.engine.view import View
from rules.engine.world import World


class Prompt(Entity):
    """A pending decision, stored whole so that it outlives a restart, an undo or a silent week.

    A game subclasses it for each topic, adding the fields that `resume` needs.
    """

    kind = "prompt"
    topic: ClassVar[str]

    question: str
    choices: tuple[Choice, ...]
    many: bool = False
    """Whether the answer is any number of the choices, rather than exactly one."""
    seat: SeatRef = None
    """Who is asked. None asks the GM."""

    @classmethod
    def stored_kind(cls) -> str:
        return f"{cls.kind}:{cls.topic}"

    @abstractmethod
    def resume(self, play: Play, answer: tuple[str, ...]) -> None:
        """Go on with the action that stopped here."""

    def dismiss(self, play: Play) -> None:
        """Wind the action up without an answer. Most prompts have nothing to wind up."""

    @property
    def audience(self) -> Audience:
        return ALL_SEEING | Audience(seats=(self.seat,) if self.seat else ())


def shown_prompts(world: World, seat: Seat) -> Iterator[Prompt]:
    for prompt in world.all(Prompt):
        if seat.sees_all or prompt.seat == seat.id or (prompt.seat is None and seat.is_gm):
            yield prompt.showing(("question", "choices", "many", "seat"))


class AnswerPrompt(Command):
    """Answer a question put to this seat. The GM can answer any."""

    type: Literal["answer_prompt"] = "answer_prompt"
    prompt: str
    answer: tuple[str, ...] = ()

    def check(self, view: View) -> None:
        prompt = view.get(Prompt, self.prompt)
        if not set(self.answer) <= {choice.value for choice in prompt.choices}:
            raise Malformed("That is not one of the choices.")
        if not prompt.many and len(self.answer) != 1:
            raise Malformed("Pick exactly one of the choices.")

    def run(self, play: Play) -> None:
        prompt = play.get(Prompt, self.prompt)
        play.remove(prompt)
        prompt.resume(play, tuple(dict.fromkeys(self.answer)))


class DismissPrompt(Command):
    """Drop a question without answering it (GM)."""

    type: Literal["dismiss_prompt"] = "dismiss_prompt"
    prompt: str

    def check(self, view: View) -> None:
        view.get(Prompt, self.prompt)
        view.require_gm("dismiss a question")

    def run(self, play: Play) -> None:
        prompt = play.get(Prompt, self.prompt)
        play.remove(prompt)
        play.tell(play.actor, f" dismisses “{prompt.question}”", to=prompt.audience)
        prompt.dismiss(play)


def prompt_offers(view: View, subject: Entity | None) -> Iterator[Offer]:
    for prompt in view.all(Prompt):
        if subject is not None and subject.id != prompt.id:
            continue
        if prompt.many:
            need = Need(
                field="answer", label=prompt.question, type="choices", choices=prompt.choices
            )
            yield Offer("Answer", AnswerPrompt(prompt=prompt.id), (need,), asks=True)
        else:
            for choice in prompt.choices:
                yield Offer(choice.label, AnswerPrompt(prompt=prompt.id, answer=(choice.value,)))
        yield Offer("Dismiss", DismissPrompt(prompt=prompt.id))
