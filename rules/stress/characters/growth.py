"""Making a character, and spending experience on one."""

from typing import Literal, NamedTuple

from rules.common.characters.character import controlled
from rules.common.wording import counted, listed, title_of
from rules.engine import Command, Entities, Malformed, Play, Refusal, View
from rules.stress.gear.carrying import gain, require_room
from rules.stress.sheet import Sheet
from rules.stress.stats.skills import ATTRIBUTE_OF, SKILLS_OF, Skill
from rules.stress.tables.careers import Career, CareerTable
from rules.stress.tables.gear import Article, GearTable
from rules.stress.tables.talents import TalentTable

ATTRIBUTE_POINTS = 14
SKILL_POINTS = 10
COST_OF_A_STEP = 5


class Step(NamedTuple):
    done: bool
    advice: str


class TakeKit(Command):
    """Take whatever of a career's starting gear the character does not have yet."""

    type: Literal["take_kit"] = "take_kit"
    character: str

    def check(self, view: View) -> None:
        sheet = controlled(view, Sheet, self.character)
        missing = missing_kit(view, sheet)
        if not missing:
            raise Refusal("There is no starting gear left to take.")
        require_room(view, sheet, pieces=len(missing))

    def run(self, play: Play) -> None:
        sheet = play.get(Sheet, self.character)
        kit = [each.as_gear(play.outside.new_id()) for each in missing_kit(play.world, sheet)]
        gain(play, sheet, *kit)


class SpendExperience(Command):
    """Spend five experience on one level of a skill, or on a talent."""

    type: Literal["spend_experience"] = "spend_experience"
    character: str
    skill: Skill | None = None
    talent: str | None = None

    def check(self, view: View) -> None:
        sheet = controlled(view, Sheet, self.character)
        if (self.skill is None) == (self.talent is None):
            raise Malformed("Name either a skill or a talent.")
        if sheet.experience < COST_OF_A_STEP:
            raise Refusal(
                f"That takes {COST_OF_A_STEP} experience, and there is {sheet.experience}."
            )
        if self.skill and sheet.level(self.skill) == 5:
            raise Refusal(f"{title_of(self.skill)} is as high as it goes.")
        if self.talent and view.the(TalentTable).row(self.talent).id in sheet.talents:
            raise Refusal(f"{sheet.name} has that talent already.")

    def run(self, play: Play) -> None:
        sheet = play.get(Sheet, self.character)
        sheet = play.change(sheet, experience=sheet.experience - COST_OF_A_STEP)
        if self.skill:
            level = sheet.level(self.skill) + 1
            play.change(sheet, skills=sheet.skills.but(**{self.skill: level}))
            learned = f"{title_of(self.skill)} {level}"
        else:
            play.change(sheet, talents=(*sheet.talents, self.talent))
            learned = play.world.the(TalentTable).row(self.talent or "").name
        play.tell(f"{sheet.name} learns {learned}.", to=sheet.audience, tone="good")


def career_of(entities: Entities, sheet: Sheet) -> Career | None:
    return entities.the(CareerTable).find(sheet.career)


def missing_kit(entities: Entities, sheet: Sheet) -> list[Article]:
    career, owned = career_of(entities, sheet), {item.name for item in sheet.gear}
    kit = (row for row in entities.the(GearTable).rows if career and row.id in career.kit)
    return [row for row in kit if row.name not in owned]


def guidance(entities: Entities, sheet: Sheet) -> tuple[Step, ...]:
    """What is left to do for a new character. It is advice: the GM may allow anything in range."""
    career = career_of(entities, sheet)
    if career is None:
        return (Step(False, "Choose a career, and this list will guide you."),)
    suited = [row.name for row in entities.the(TalentTable).rows if row.id in career.talents]
    return (
        _attributes_step(sheet, career),
        _skills_step(sheet, career),
        Step(bool(sheet.talents), f"Pick a talent, such as {' or '.join(suited) or 'any'}."),
        Step(bool(sheet.gear), "Take the career's kit, or other gear."),
        Step(bool(sheet.signature_item), "Name a signature item."),
    )


def _attributes_step(sheet: Sheet, career: Career) -> Step:
    left = ATTRIBUTE_POINTS - sum(sheet.score(each) for each in SKILLS_OF)
    fits = all(2 <= sheet.score(each) <= 4 + (each == career.attribute) for each in SKILLS_OF)
    limits = f"2 to 4 each, {title_of(career.attribute)} to 5"
    return Step(left == 0 and fits, f"Attributes: {_balance(left)} ({limits}).")


def _skills_step(sheet: Sheet, career: Career) -> Step:
    left = SKILL_POINTS - sum(sheet.level(each) for each in ATTRIBUTE_OF)
    fits = all(sheet.level(each) <= (3 if each in career.skills else 1) for each in ATTRIBUTE_OF)
    limits = f"{listed([title_of(each) for each in career.skills])} to 3, others to 1"
    return Step(left == 0 and fits, f"Skills: {_balance(left)} ({limits}).")


def _balance(left: int) -> str:
    return f"{counted(abs(left), 'point')} {'over' if left < 0 else 'left'}"
