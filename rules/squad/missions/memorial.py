"""The memorial, which lists dead soldiers even after their sheets are deleted."""

from typing import Annotated, Literal

from rules.common.characters.character import require_alive
from rules.common.moments import caption
from rules.engine import Command, Entity, Id, Line, Play, Ref, Refusal, View
from rules.squad.characters.training import class_of
from rules.squad.missions.mission import mission_under_way
from rules.squad.sheet import Sheet, own_soldier, soldiers


class Fallen(Entity):
    kind = "fallen"

    number: int
    character: Annotated[Id | None, Ref("character")] = None
    name: str
    soldier_class: str
    mission: str
    cause: str
    epitaph: Line = ""


def die(play: Play, soldier: Sheet, cause: str) -> None:
    mission = mission_under_way(play.world)
    play.change(soldier, condition="dead", threshold=0)
    play.create(
        Fallen,
        number=max((each.number for each in play.world.all(Fallen)), default=0) + 1,
        character=soldier.id,
        name=soldier.name,
        soldier_class=class_of(play.world, soldier).name,
        mission=mission.title if mission else "",
        cause=cause,
    )
    news = f"{soldier.name} is dead. {cause}"
    play.tell(news, tone="harm", concerns=soldier.players, moment=caption("Death"))


def update_memorial(play: Play) -> None:
    """Update the memorial when the GM edits a sheet to or from dead."""
    remembered = {each.character: each for each in play.world.all(Fallen)}
    for soldier in soldiers(play.world):
        if soldier.is_dead and soldier.id not in remembered:
            die(play, soldier, "Killed in action.")
        elif not soldier.is_dead and soldier.id in remembered:
            play.remove(remembered[soldier.id])


class DeclareDead(Command):
    """Say that a dying soldier's time has come, without waiting for the mission's end (GM)."""

    type: Literal["declare_dead"] = "declare_dead"
    character: str

    def check(self, view: View) -> None:
        view.require_gm("declare a death")
        soldier = own_soldier(view, self.character)
        require_alive(soldier)
        if soldier.condition != "dying":
            raise Refusal(f"{soldier.name} is not dying.")

    def run(self, play: Play) -> None:
        die(play, play.get(Sheet, self.character), "Died of wounds.")


class WriteEpitaph(Command):
    """Write a line under a name on the memorial: the GM, or whoever played that soldier."""

    type: Literal["write_epitaph"] = "write_epitaph"
    fallen: str
    text: Line

    def check(self, view: View) -> None:
        soldier = view.find(Sheet, view.get(Fallen, self.fallen).character)
        if not (soldier and soldier.mine):
            view.require_gm("write for someone else's soldier")

    def run(self, play: Play) -> None:
        fallen = play.change(play.get(Fallen, self.fallen), epitaph=self.text)
        play.tell(f"In memory of {fallen.name}: {self.text or 'silence.'}")
