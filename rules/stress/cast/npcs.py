"""The GM's people: their stat lines, their templates, and what a copy of someone keeps."""

from collections.abc import Mapping, Sequence
from typing import cast

from rules.common.cast import npcs
from rules.common.cast.npcs import NewId, Template
from rules.common.cast.stat_lines import StatLine
from rules.common.cast.vocabulary import Label, Stat, Term, Thing, Vocabulary, equipment, things
from rules.common.characters.character import Character
from rules.common.wording import listed, title_of
from rules.common.zones.placing import NewcomerToZone
from rules.engine import View
from rules.stress.sheet import Sheet
from rules.stress.stats.gear import MOST_GEAR, Gear
from rules.stress.stats.skills import ATTRIBUTE_OF, SKILLS_OF, Attributes
from rules.stress.tables.careers import Career, CareerTable
from rules.stress.tables.gear import GearTable
from rules.stress.tables.talents import TalentTable

MOST_TALENTS = 50
SHORT_NAMES: Mapping[str, tuple[str, ...]] = {
    "strength": ("STR",),
    "agility": ("AGI", "AGL"),
    "wits": ("WIT", "WTS"),
    "empathy": ("EMP",),
    "heavy_machinery": ("Heavy Mach", "Hvy Mach", "Hvy Machinery", "Machinery"),
    "stamina": ("Stam",),
    "close_combat": ("Close Cbt", "Close", "Melee"),
    "mobility": ("Mob",),
    "piloting": ("Pilot",),
    "ranged_combat": ("Ranged Cbt", "Range Combat", "Ranged"),
    "observation": ("Obs",),
    "comtech": ("Commtech",),
    "survival": ("Surv",),
    "manipulation": ("Manip",),
    "medical_aid": ("Med Aid", "Medical"),
    "command": ("Cmd",),
}
TERMS: tuple[Term, ...] = (
    *(Stat(name, title_of(name), 1, 8, SHORT_NAMES[name]) for name in SKILLS_OF),
    *(Stat(name, title_of(name), 0, 5, SHORT_NAMES[name]) for name in ATTRIBUTE_OF),
    Stat("health", "Health", 0, 99, ("HP",)),
    Stat("armor", "Armor", 0, 20, ("Armour", "Armor Rating", "Armour Rating", "AR")),
    Stat("stress", "Stress", 0, 0, ("Stress Level",), unused="the GM's characters have none"),
    Thing("android", "android", "Android", ("Synthetic",)),
    Label("Signature item", "signature_item"),
)

TEMPLATES = (
    Template(
        "marine",
        "Marine",
        "Role: Marine. STR 4, AGI 4, WIT 3, EMP 2. Ranged Combat 3, Close Combat 2, Stamina 2, "
        "Mobility 1. Guard carbine, Rigging knife, Riot shell.",
    ),
    Template(
        "officer",
        "Officer",
        "Role: Officer. STR 3, AGI 3, WIT 3, EMP 4. Command 3, Manipulation 2, Ranged Combat 1, "
        "Piloting 1. Rivet pistol, Loudhailer.",
    ),
    Template(
        "scientist",
        "Scientist",
        "Role: Scientist. STR 2, AGI 2, WIT 5, EMP 3. Observation 3, Comtech 2, Medical Aid 1. "
        "Analyst. Air sniffer.",
    ),
    Template(
        "colonist",
        "Colonist",
        "Role: Colonist. STR 3, AGI 3, WIT 2, EMP 3. Survival 2, Heavy Machinery 1, Stamina 1.",
    ),
)
KEPT_BY_A_COPY = (
    *("role", "career", "attributes", "skills", "talents", "armor", "panic_modifier"),
    *("signature_item", "android", "secret_android", "size", "beast"),
)


class AddNpc(npcs.AddNpc, NewcomerToZone):
    """Make one of the GM's people from a template or a stat line, in a zone if one is given (GM).

    Whatever is not understood is told to the GM, and kept in the sheet's notes.
    """

    example = "Strength 4, Agility 3, Wits 2, Empathy 3. Skills: Close Combat 2, Command 1"

    @classmethod
    def templates(cls, view: View) -> Sequence[Template]:
        careers = view.the(CareerTable)
        own = (each for each in TEMPLATES if not careers.named(each.name))
        return (*own, *(_template(view, career) for career in careers.rows))

    def vocabulary(self, view: View) -> Vocabulary:
        return Vocabulary(
            *TERMS,
            *things("career", view.the(CareerTable).rows),
            *things("talent", view.the(TalentTable).rows),
            *equipment("gear", view.the(GearTable).rows),
        )

    def sheet_from(self, view: View, line: StatLine, new_id: NewId) -> Sheet:
        numbers, career, gear = line.numbers, _career(view, line), _gear(view, line, new_id)
        attributes = _attributes(line)
        role = line.texts.get("role") or (career.name if career else "")
        worn = max((item.armor for item in gear if item.in_hand), default=0)
        talents = list(dict.fromkeys(line.ids("talent")))
        if len(talents) > MOST_TALENTS:
            line.remarks.append(f"Only the first {MOST_TALENTS} talents fit on a sheet.")
        return Sheet.model_validate(
            {
                "id": new_id(),
                "name": role or "Stranger",
                "npc": True,
                "colour": "red",
                "role": role,
                "career": career.id if career else None,
                "attributes": attributes,
                "skills": {name: numbers[name] for name in ATTRIBUTE_OF if name in numbers},
                "health": _health(line, attributes.strength),
                # A stat line gives the armor in all, and a sheet gives it besides gear.
                "armor": max(0, numbers.get("armor", 0) - worn),
                "android": bool(line.ids("android")),
                "signature_item": line.texts.get("signature_item", ""),
                "talents": talents[:MOST_TALENTS],
                "gear": gear,
            }
        )


class CopyCharacter(npcs.CopyCharacter):
    """Copy anyone as a new character of the GM's, unhurt, with no player and no agendas (GM)."""

    def fresh(self, view: View, original: Character, new_id: NewId) -> dict[str, object]:
        sheet = cast("Sheet", original)
        gear = [item.but(id=new_id(), dropped=False, empty=False) for item in sheet.gear]
        kept = {name: getattr(sheet, name) for name in KEPT_BY_A_COPY}
        return {**kept, "health": sheet.full_health, "gear": gear}


def _template(view: View, career: Career) -> Template:
    """Someone who is good at their job: its attribute, skills, first talent and kit."""
    scores = (f"{name} {4 if name == career.attribute else 3}" for name in SKILLS_OF)
    skills = (f"{skill} {1 if place else 2}" for place, skill in enumerate(career.skills))
    talents = (view.the(TalentTable).find(id) for id in career.talents[:1])
    kit = (view.the(GearTable).find(id) for id in career.kit)
    names = (row.name for row in (*talents, *kit) if row)
    return Template(
        f"career-{career.id}", career.name, ", ".join((*scores, *skills, career.name, *names))
    )


def _career(view: View, line: StatLine) -> Career | None:
    careers = [view.the(CareerTable).row(id) for id in dict.fromkeys(line.ids("career"))]
    for other in careers[1:]:
        line.remarks.append(f"{other.name} is left out, since {careers[0].name} comes before it.")
    return careers[0] if careers else None


def _attributes(line: StatLine) -> Attributes:
    given = {name: value for name, value in line.numbers.items() if name in SKILLS_OF}
    attributes = Attributes.model_validate(given)
    if line.stats and (missing := [title_of(name) for name in SKILLS_OF if name not in given]):
        usual = Attributes().strength
        line.remarks.append(f"Not given, and so {usual}: {listed(missing)}.")
    return attributes


def _health(line: StatLine, strength: int) -> int:
    health = line.numbers.get("health", strength)
    if health > strength:
        line.remarks.append(f"Health cannot be above Strength, so it is {strength}, not {health}.")
    elif health < strength:
        line.remarks.append(f"Health {health} is below Strength {strength}, so they start hurt.")
    return min(health, strength)


def _gear(view: View, line: StatLine, new_id: NewId) -> list[Gear]:
    ids = line.ids("gear")
    if len(ids) > MOST_GEAR:
        line.remarks.append(f"Only the first {MOST_GEAR} pieces of gear fit on a sheet.")
    return [view.the(GearTable).row(id).as_gear(new_id()) for id in ids[:MOST_GEAR]]
