"""The fields that several of this game's offers leave to their sender."""

from rules.common.wording import title_of
from rules.engine import Choice, Need
from rules.stress.stats.skills import ATTRIBUTE_OF

HELP = Need(field="help", label="Helpers", type="number", minimum=0, maximum=3)
SKILL_CHOICES = tuple(Choice(value=skill, label=title_of(skill)) for skill in ATTRIBUTE_OF)
SKILL = Need(field="skill", label="Skill", type="choice", choices=SKILL_CHOICES)
