"""How far the story has got, and what each character secretly wants from it."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from rules.engine import (
    ALL_SEEING,
    Command,
    Entities,
    Entity,
    Id,
    NotAllowed,
    Play,
    Ref,
    Seat,
    Text,
    View,
    World,
)
from rules.stress.sheet import Sheet
from rules.stress.tables.acts import NUMERALS

ActNumber = Annotated[int, Field(ge=1, le=len(NUMERALS))]


class Story(Entity):
    kind = "story"

    act: int = 0
    title: str = ""
    under_way: bool = False
    revealed: bool = False

    @property
    def reading(self) -> str:
        if self.act == 0:
            return "Before Act I"
        name = f"Act {NUMERALS[self.act - 1]}"
        return f"{name}: {self.title}" if self.under_way else f"After {name}"


class Agenda(Entity):
    kind = "agenda"

    character: Annotated[Id, Ref("character")]
    act: ActNumber
    text: Text
    holder: str
    """The character's name, for when all is revealed and their sheet is the GM's."""


def shown_agendas(world: World, seat: Seat) -> Iterator[Agenda]:
    """A player reads only the current agenda, and only that of a character whom they now play."""
    story = world.the(Story)
    for agenda in world.all(Agenda):
        is_own = world.get(Sheet, agenda.character).seat == seat.id
        if seat.sees_all or (is_own and agenda.act == story.act):
            yield agenda
        elif story.revealed:
            yield agenda.showing(("act", "text", "holder"))


def agenda_of(entities: Entities, character: str, act: int) -> Agenda | None:
    own = (each for each in entities.all(Agenda) if each.shows("character"))
    return next((each for each in own if (each.character, each.act) == (character, act)), None)


class WriteAgenda(Command):
    """Write what a character secretly wants in one Act. Empty text removes it (GM)."""

    type: Literal["write_agenda"] = "write_agenda"
    character: str
    act: ActNumber
    text: Text

    def check(self, view: View) -> None:
        view.get(Sheet, self.character)
        view.require_gm("write agendas")

    def run(self, play: Play) -> None:
        sheet, story = play.get(Sheet, self.character), play.world.the(Story)
        old = agenda_of(play.world, sheet.id, self.act)
        if old and self.text.strip():
            play.change(old, text=self.text, holder=sheet.name)
        elif old:
            play.remove(old)
        elif self.text.strip():
            play.create(Agenda, character=sheet.id, act=self.act, text=self.text, holder=sheet.name)
        news = f"{sheet.name}'s agenda for Act {NUMERALS[self.act - 1]} changes."
        if self.act == story.act:
            play.tell(news, to=sheet.confidants)
        else:
            play.tell_edit("the story", news, to=ALL_SEEING)


class RevealAgendas(Command):
    """Let everyone read every agenda, as at the end of the night (GM)."""

    type: Literal["reveal_agendas"] = "reveal_agendas"

    def check(self, view: View) -> None:
        view.require_gm("reveal the agendas")
        if view.the(Story).revealed or not view.all(Agenda):
            raise NotAllowed("There are no agendas to reveal.")

    def run(self, play: Play) -> None:
        play.change(play.world.the(Story), revealed=True)
        play.tell("All agendas are revealed. Read them under Story.", tone="stress")
