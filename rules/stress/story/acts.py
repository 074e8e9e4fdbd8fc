"""Starting an Act, and ending it with story points and experience."""

from collections.abc import Mapping
from typing import Literal

from rules.common.moments import open_chapter
from rules.common.wording import counted
from rules.engine import Audience, Choice, Command, NotAllowed, Play, Prompt, View, World
from rules.stress.outcomes import stakes
from rules.stress.scene.party import in_play, whole_party
from rules.stress.sheet import MOST_STORY_POINTS, Sheet
from rules.stress.story.agendas import Story, agenda_of
from rules.stress.tables.acts import NUMERALS, ActTable
from rules.stress.time.countdowns import StartCountdown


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
        act = f"Act {NUMERALS[story.act - 1]}"
        open_chapter(play, f"{story.reading}.", act, story.title, plan.opening)
        play.note("act_starts", f"{act} has started.", story.act)
        for sheet in whole_party(play.world):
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
        stakes.close_rolls(play)
        story = play.change(play.world.the(Story), under_way=False)
        play.tell(f"Act {NUMERALS[story.act - 1]} ends. Each survivor gains 1 experience.")
        choices = []
        for sheet in in_play(play.world):
            _gain_experience(play, sheet)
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
            _gain_experience(play, play.change(sheet, story_points=points))
            held = counted(points, "story point")
            play.tell(f"{sheet.name} kept to an agenda: {held}, and 1 experience.", tone="good")
        if not sheets:
            play.tell("Nobody earns a story point.")

    def obstacles(self, world: World) -> Mapping[str, str]:
        party = {sheet.id for sheet in world.all(Sheet) if not sheet.npc}
        gone = (each.value for each in self.choices if each.value not in party)
        return dict.fromkeys(gone, "That character is no longer one of the party.")

    def is_needed(self, world: World) -> bool:
        return len(self.obstacles(world)) < len(self.choices)


def _gain_experience(play: Play, sheet: Sheet) -> None:
    play.change(sheet, experience=min(999, play.get(Sheet, sheet.id).experience + 1))
