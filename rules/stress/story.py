"""Acts, secret agendas, and characters who turn on the crew."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from rules.common.wording import counted, listed
from rules.engine.command import Command
from rules.engine.entity import Entity, Ref
from rules.engine.events import ALL_SEEING, Audience
from rules.engine.offers import Choice
from rules.engine.play import Play
from rules.engine.prompts import Prompt
from rules.engine.reckoning import Preview
from rules.engine.refusals import NotAllowed, Refusal
from rules.engine.seat import Seat
from rules.engine.shelves import Shelves
from rules.engine.values import Id, Text
from rules.engine.view import View
from rules.engine.world import World
from rules.stress import stakes
from rules.stress.asked import chosen
from rules.stress.clock.clock import StartCountdown
from rules.stress.sheet import MOST_STORY_POINTS, Sheet
from rules.stress.tables.acts import NUMERALS, ActTable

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


def agenda_of(shelves: Shelves, character: str, act: int) -> Agenda | None:
    own = (each for each in shelves.all(Agenda) if each.shows("character"))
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
        audience = _insiders(sheet) if self.act == story.act else ALL_SEEING
        play.tell(f"{sheet.name}'s agenda for Act {NUMERALS[self.act - 1]} changes.", to=audience)


class StartAct(Command):
    """Start the next Act: deal its agendas in secret, and refresh signature items (GM)."""

    type: Literal["start_act"] = "start_act"

    def check(self, view: View) -> None:
        view.require_gm("start an Act")
        story = view.the(Story)
        if story.under_way or story.act == len(NUMERALS):
            raise NotAllowed("There is no Act to start.")

    def run(self, play: Play) -> None:
        story = play.world.the(Story)
        plan = play.world.the(ActTable).rows[story.act]
        story = play.change(story, act=story.act + 1, title=plan.name, under_way=True)
        play.tell(f"{story.reading}.", tone="stress")
        if plan.opening:
            play.tell(plan.opening, kind="say")
        for sheet in chosen(play.world, None):
            play.change(sheet, signature_used=False)
            if sheet.seat and (agenda := agenda_of(play.world, sheet.id, story.act)):
                news = f"{sheet.name}'s secret agenda: {agenda.text}"
                play.tell(news, to=Audience(seats=(sheet.seat,)), kind="secret")
        if plan.countdown:
            StartCountdown(name=plan.countdown, left=plan.turns).run(play)


class EndAct(Command):
    """End the Act, and open the review in which story points are awarded (GM)."""

    type: Literal["end_act"] = "end_act"

    def check(self, view: View) -> None:
        view.require_gm("end an Act")
        if not view.the(Story).under_way:
            raise NotAllowed("No Act is under way.")

    def run(self, play: Play) -> None:
        story = play.change(play.world.the(Story), under_way=False)
        play.tell(f"Act {NUMERALS[story.act - 1]} ends. Each survivor gains 1 experience.")
        choices = []
        for sheet in chosen(play.world, None):
            _learn(play, sheet)
            agenda = agenda_of(play.world, sheet.id, story.act)
            label = f"{sheet.name}: {agenda.text}" if agenda else sheet.name
            choices += [Choice(value=sheet.id, label=label)] if sheet.seat else []
        if choices:
            question = "Who followed their agenda, and earns a story point?"
            play.create(ReviewPrompt, question=question, choices=choices, many=True)


class ReviewPrompt(Prompt):
    topic = "review"

    def resume(self, play: Play, answer: tuple[str, ...]) -> None:
        sheets = [sheet for id in answer if (sheet := play.world.find(Sheet, id))]
        for sheet in sheets:
            points = min(MOST_STORY_POINTS, sheet.story_points + 1)
            _learn(play, play.change(sheet, story_points=points))
            held = counted(points, "story point")
            play.tell(f"{sheet.name} kept to an agenda: {held}, and 1 experience.", tone="good")
        if not sheets:
            play.tell("Nobody earns a story point.")


class RevealAgendas(Command):
    """Let everyone read every agenda, as at the end of the night (GM)."""

    type: Literal["reveal_agendas"] = "reveal_agendas"

    def check(self, view: View) -> None:
        view.require_gm("reveal the agendas")
        if view.the(Story).revealed or not view.all(Agenda):
            raise NotAllowed("There are no agendas to reveal.")

    def preview(self, view: View) -> Preview:
        return Preview(warning="Everyone will read every agenda, of all three Acts.")

    def run(self, play: Play) -> None:
        play.change(play.world.the(Story), revealed=True)
        play.tell("All agendas are revealed. Read them under Story.", tone="stress")


class TurnTraitor(Command):
    """Make one of the party the GM's own. Its player is free to take another character (GM)."""

    type: Literal["turn_traitor"] = "turn_traitor"
    character: str

    def check(self, view: View) -> None:
        sheet = view.get(Sheet, self.character)
        view.require_gm("take a character over")
        if sheet.npc:
            raise NotAllowed(f"{sheet.name} is already the GM's.")

    def preview(self, view: View) -> Preview:
        name = view.get(Sheet, self.character).name
        return Preview(warning=f"Everyone will be told that {name} has turned on the crew.")

    def run(self, play: Play) -> None:
        stakes.close_rolls_of(play, play.get(Sheet, self.character))
        sheet = play.get(Sheet, self.character)
        play.change(sheet, npc=True, seat=None, stress=0, panic=None)
        play.tell(f"{sheet.name} turns on the crew, and is the GM's from now on.", tone="harm")
        free = [each.name for each in chosen(play.world, None) if each.seat is None]
        if sheet.seat:
            others = (
                f"{listed(free)} can be taken" if free else "Make another, or ask the GM for one"
            )
            play.tell(f"You have no character now. {others}.", to=Audience(seats=(sheet.seat,)))


class JoinParty(Command):
    """Make one of the GM's characters free for a player to take (GM)."""

    type: Literal["join_party"] = "join_party"
    character: str

    def check(self, view: View) -> None:
        sheet = view.get(Sheet, self.character)
        view.require_gm("hand a character over")
        if not sheet.npc or sheet.beast:
            raise NotAllowed(f"{sheet.name} cannot join the party.")
        if sheet.dead:
            raise Refusal(f"{sheet.name} is dead.")

    def preview(self, view: View) -> Preview:
        return Preview(warning="Everyone will see this sheet, all but your notes.")

    def run(self, play: Play) -> None:
        sheet = play.change(play.get(Sheet, self.character), npc=False)
        play.tell(f"{sheet.name} joins the party, and is free to take.", tone="good")


def _insiders(sheet: Sheet) -> Audience:
    return ALL_SEEING | Audience(seats=(sheet.seat,) if sheet.seat else ())


def _learn(play: Play, sheet: Sheet) -> None:
    play.change(sheet, experience=min(999, play.get(Sheet, sheet.id).experience + 1))
