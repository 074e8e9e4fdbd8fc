"""What cues can wait for in Squad Moves, and how its commands read as steps."""

from rules.common.binder.cues.game import By, CueRules, Occasion, or_the_next
from rules.engine import Choice, Entities, Need, View
from rules.squad.missions.mission import Mission, mission_under_way


def _missions(view: View) -> Need:
    missions = sorted(view.all(Mission), key=lambda mission: mission.number)
    choices = (Choice(value=each.id, label=each.title) for each in missions if each.state != "over")
    return or_the_next("Mission", choices)


def _time(entities: Entities) -> str:
    return f"Mission {mission.number}" if (mission := mission_under_way(entities)) else ""


CUE_RULES = CueRules(
    occasions=(
        Occasion("mission_begins", "When a mission begins", "When “{which}” begins", _missions),
        Occasion("mission_ends", "When a mission ends", "When “{which}” ends", _missions),
    ),
    phrases={
        "add_alien": "Add an alien[ in {zone}]: {species}",
        "add_civilian": "{name} joins the cast",
        "alien_acts": "{alien} acts[, going to {to}][, attacking {target}][: {deed}]",
        "set_in_scene": By(
            "in_scene", {True: "The squad sees {character}", False: "{character} leaves the scene"}
        ),
        "suffer_damage": "{character} suffers {amount} damage",
        "grant_forward": "{character} takes {amount} forward[, from {source}]",
        "give_aid": "{character} is given aid",
        "issue_weapon": "{character} is issued {name}",
        "refill_ammo": "{character} gets ammunition for {weapon}",
        "remove_soldier_weapon": "{character} loses {weapon}",
        "plan_mission": "Plan the mission {title}",
        "begin_mission": "The mission {mission} begins",
        "end_mission": "The mission {mission} ends",
    },
    time=_time,
)
