"""Careers, which guide the making of a character."""

from collections.abc import Mapping

from pydantic import Field

from rules.common.tables.table import Row, RuleTable
from rules.common.wording import listed, title_of
from rules.engine import Choice, Id, Text, View
from rules.stress.stats.skills import Attribute, Skill
from rules.stress.tables.gear import GearTable
from rules.stress.tables.talents import TalentTable


class Career(Row):
    text: Text = ""
    attribute: Attribute = Field(title="Key attribute")
    skills: tuple[Skill, ...]
    talents: tuple[Id, ...] = ()
    kit: tuple[Id, ...] = ()

    @property
    def summary(self) -> str:
        skills = listed([title_of(skill) for skill in self.skills])
        return f"{self.text} {title_of(self.attribute)}; {skills}."


class CareerTable(RuleTable[Career]):
    kind = "career_table"
    title = "Careers"

    def column_choices(self, view: View) -> Mapping[str, tuple[Choice, ...]]:
        return {"talents": view.the(TalentTable).choices, "kit": view.the(GearTable).choices}


CAREERS = (
    Career(
        id="chief",
        name="Crew chief",
        text="You sign for the ship, and for everyone on it.",
        attribute="empathy",
        skills=("command", "manipulation", "ranged_combat"),
        talents=("seen-worse", "quarterdeck-voice"),
        kit=("rivet-pistol", "floodlamp"),
    ),
    Career(
        id="rigger",
        name="Rigger",
        text="You cut, weld and carry.",
        attribute="strength",
        skills=("heavy_machinery", "stamina", "close_combat"),
        talents=("dogged", "deckhand"),
        kit=("pry-bar", "arc-cutter", "work-suit"),
    ),
    Career(
        id="medic",
        name="Medic",
        text="The nearest hospital is eight months away.",
        attribute="empathy",
        skills=("medical_aid", "observation", "survival"),
        talents=("steady-hands", "bedside-manner"),
        kit=("trauma-kit", "air-sniffer", "calmative-patch"),
    ),
    Career(
        id="pilot",
        name="Pilot",
        text="You fly it, and you talk to its computer.",
        attribute="wits",
        skills=("piloting", "comtech", "mobility"),
        talents=("reckless", "back-door"),
        kit=("bypass-slate", "grip-boots"),
    ),
    Career(
        id="assayer",
        name="Assayer",
        text="You find out what things are, and what they are worth.",
        attribute="wits",
        skills=("observation", "comtech", "manipulation"),
        talents=("analyst", "second-opinion"),
        kit=("motion-tracker", "company-warrant"),
    ),
    Career(
        id="guard",
        name="Guard",
        text="You are paid to go through the door first.",
        attribute="agility",
        skills=("ranged_combat", "close_combat", "mobility"),
        talents=("range-time", "soft-tread"),
        kit=("guard-carbine", "rigging-knife", "riot-shell"),
    ),
)
