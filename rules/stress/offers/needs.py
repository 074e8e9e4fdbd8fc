"""The fields that several of this game's offers leave to their sender."""

from rules.common.needs import among, number
from rules.common.wording import title_of
from rules.engine import Choice
from rules.stress.stats.skills import ATTRIBUTE_OF

HELP = number("help", "Helpers", 0, 3)
SKILL_CHOICES = tuple(Choice(value=skill, label=title_of(skill)) for skill in ATTRIBUTE_OF)
SKILL = among("skill", "Skill", SKILL_CHOICES)
