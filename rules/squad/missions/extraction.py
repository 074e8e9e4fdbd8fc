"""The end of a mission: who gets out, who dies, and what is put back for the next."""

from typing import Literal

from pydantic import Field

from rules.common.wording import listed
from rules.common.zones.token import Token
from rules.engine import Command, Play, Preview, Prompt, Refusal, View, open_prompts
from rules.squad.characters.alien_action import AlienAction
from rules.squad.fight.attacks import HoldPrompt
from rules.squad.fight.falling import require_fate_chosen
from rules.squad.fight.positions import Hold, Watch
from rules.squad.missions.memorial import die
from rules.squad.missions.mission import Mission
from rules.squad.moves.strike import StrikePrompt
from rules.squad.rolls.forward import Forward
from rules.squad.rolls.prompts import SoldierPrompt
from rules.squad.sheet import Sheet, npcs, soldiers

DOOMED = {"last_stand": "Made a last stand.", "dying": "Died of wounds."}


class EndMission(Command):
    """End the mission (GM). The doomed die, and so do the injured who are not extracted.

    The rest recover and reload. Forward, hold, Overwatch and the moves' questions are cleared.
    """

    type: Literal["end_mission"] = "end_mission"
    mission: str
    extracted: tuple[str, ...] = Field(
        description="Of those who need extraction, the ones got out."
    )

    def check(self, view: View) -> None:
        view.require_gm("end a mission")
        if view.get(Mission, self.mission).state != "under_way":
            raise Refusal("That mission is not under way.")
        for id in self.extracted:
            view.get(Sheet, id)
        for soldier in soldiers(view):
            require_fate_chosen(view, soldier)

    def preview(self, view: View) -> Preview:
        lost = [each.name for each in soldiers(view) if self._cause_of_death(each)]
        warning = f"{listed(lost) or 'Nobody'} will die."
        if any(isinstance(each, HoldPrompt | StrikePrompt) for each in view.all(Prompt)):
            warning += " Damage that still waits for an answer will not be dealt."
        return Preview(warning=warning)

    def run(self, play: Play) -> None:
        mission = play.get(Mission, self.mission)
        news = f"Mission {mission.number} ends: {mission.title}."
        play.tell(news, tone="stress")
        play.note("mission_ends", news, mission.id)
        _clear_mission_state(play)
        home = []
        for soldier in soldiers(play.world):
            if cause := self._cause_of_death(soldier):
                die(play, soldier, cause)
            elif not soldier.is_dead:
                _recover(play, soldier)
                home.append(soldier.name)
        for soldier in soldiers(play.world):
            if soldier.is_dead and (token := Token.of(play.world, soldier.id)):
                play.remove(token)
        debrief = f"{listed(home) or 'Nobody'} came home."
        play.change(mission, state="over", debrief=debrief)
        play.tell(debrief, tone="good" if home else "harm")

    def _cause_of_death(self, soldier: Sheet) -> str | None:
        if soldier.condition == "needs_extraction" and soldier.id not in self.extracted:
            return "Was not extracted."
        return DOOMED.get(soldier.condition)


def _recover(play: Play, soldier: Sheet) -> None:
    weapons = [weapon.but(spent=0) for weapon in soldier.weapons]
    play.change(soldier, condition="standing", threshold=soldier.max_threshold, weapons=weapons)


def _clear_mission_state(play: Play) -> None:
    play.remove(*open_prompts(play.world, SoldierPrompt))
    for kind in (AlienAction, Forward, Hold, Watch):
        play.remove(*play.world.all(kind))
    for npc in npcs(play.world):
        play.change(npc, in_scene=False)
