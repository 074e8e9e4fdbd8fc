"""A mission: planned in secret, begun with a briefing, and kept on record once it is over."""

from collections.abc import Iterator
from typing import ClassVar, Literal

from pydantic import Field, JsonValue

from rules.common.binder.links import HasLinks
from rules.common.moments import open_chapter
from rules.engine import (
    ALL_SEEING,
    Command,
    Entities,
    Entity,
    Malformed,
    Name,
    Play,
    Refusal,
    Seat,
    Text,
    View,
    World,
)

EDITABLE = ("title", "briefing", "notes")


class Mission(Entity, HasLinks):
    kind = "mission"
    linking: ClassVar[tuple[str, ...]] = ("notes",)

    number: int
    title: Name
    state: Literal["planned", "under_way", "over"] = "planned"
    briefing: Text = ""
    notes: Text = Field(default="", title="Notes, which only you see")
    debrief: str = ""


def shown_missions(world: World, seat: Seat) -> Iterator[Mission]:
    for mission in world.all(Mission):
        if seat.sees_all:
            yield mission
        elif mission.state != "planned":
            yield mission.showing(("number", "title", "state", "briefing", "debrief"))


def mission_under_way(entities: Entities) -> Mission | None:
    return next((each for each in entities.all(Mission) if each.state == "under_way"), None)


def brief(play: Play, mission: Mission) -> None:
    heading = f"Mission {mission.number}"
    news = f"{heading} begins: {mission.title}."
    open_chapter(play, news, heading, mission.title, mission.briefing.strip())
    play.note("mission_begins", news, mission.id)


class PlanMission(Command):
    """Draft the next mission, which players do not see until it begins (GM)."""

    type: Literal["plan_mission"] = "plan_mission"
    title: Name
    briefing: Text = ""

    def check(self, view: View) -> None:
        view.require_gm("plan a mission")
        if any(mission.state == "planned" for mission in view.all(Mission)):
            raise Refusal("The next mission is already planned. Edit that one.")

    def run(self, play: Play) -> None:
        number = len(play.world.all(Mission)) + 1
        mission = play.create(Mission, number=number, title=self.title, briefing=self.briefing)
        play.tell_edit(
            "the story", play.actor, f" plans {mission.title}.", to=ALL_SEEING, about=mission.id
        )


class EditMission(Command):
    """Change a mission's `title`, `briefing` or secret `notes` (GM)."""

    type: Literal["edit_mission"] = "edit_mission"
    mission: str
    changes: dict[str, JsonValue]

    def check(self, view: View) -> None:
        view.require_gm("edit a mission")
        for field in self.changes.keys() - EDITABLE:
            raise Malformed(f"A mission has no field {field[:40]!r} that can be edited.")
        view.get(Mission, self.mission).but(**self.changes)

    def run(self, play: Play) -> None:
        mission = play.change(play.get(Mission, self.mission), **self.changes)
        play.tell_edit("the story", play.actor, f" revises {mission.title}.", to=ALL_SEEING)


class BeginMission(Command):
    """Start a planned mission, and read its briefing to the squad (GM)."""

    type: Literal["begin_mission"] = "begin_mission"
    mission: str

    def check(self, view: View) -> None:
        view.require_gm("begin a mission")
        if view.get(Mission, self.mission).state != "planned":
            raise Refusal("That mission has already begun.")
        if current := mission_under_way(view):
            raise Refusal(f"End {current.title} first.")

    def run(self, play: Play) -> None:
        brief(play, play.change(play.get(Mission, self.mission), state="under_way"))
